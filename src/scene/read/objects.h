// The scene's `objects`. A new type of object is an ObjectKind, and a row of OBJECT_TYPES.
#pragma once

#include "scene/read/loader.h"

// What refers to other objects is built after them.
typedef enum BuildStage { BUILD_FIRST, BUILD_SECOND, BUILD_LAST } BuildStage;

typedef struct ObjectKind {
    const KeyTable *keys; // named as the type is; they begin with KEYS_OF(..., OBJECT_KEYS)
    size_t spec_size;     // of the struct that `keys` fill, which begins with an ObjectSpec
    BuildStage stage;
    // Runs if every key was good. Checks them against one another, calls OBJECT_ADD, and notes its
    // extent and its times.
    bool (*build)(Loader *loader, ObjectSpec *spec);
    // Optional. Runs once the duration and the particles' spacing are known.
    void (*settle)(Loader *loader, ObjectSpec *spec);
    // Optional. Runs once all of BUILD_FIRST is built.
    bool (*join)(Loader *loader, ObjectSpec *spec);
} ObjectKind;

#define DECLARE_KIND(NAME) extern const ObjectKind NAME##_KIND;
OBJECT_TYPES(DECLARE_KIND)
extern const ObjectKind *const OBJECT_KINDS[OBJECT_KIND_COUNT]; // by ObjectType

extern const KeyTable OBJECT_KEYS; // of every object
// Applies the defaults that follow from the other keys of `object`.
bool presence_build(Loader *loader, const Node *object, Presence *presence);

// Adds a built object to the scene's array of that name, and gives it its index.
#define OBJECT_ADD(loader, spec, array, item)                                                      \
    do {                                                                                           \
        (spec)->object.index = (uint32_t)(loader)->scene->array.count;                             \
        SCENE_PUSH((loader)->scene, &(loader)->scene->array, item);                                \
    } while (0)

// The first pour of a vessel turns its handle away from the lip, unless the scene gives `handle`.
void vessel_will_tip(Loader *loader, uint32_t index, bool left);

// The name of each item of the list: its own, or its type and a number, as in `vessel2`.
const char **objects_names(Arena *arena, const Node *list);
void objects_read(Loader *loader, const Node *list);
void objects_settle(Loader *loader);
