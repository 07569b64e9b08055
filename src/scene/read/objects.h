// The scene's `objects`. A new type of object is an ObjectKind, and a row of OBJECT_KINDS.
#pragma once

#include "scene/read/loader.h"

// What refers to other objects is built after them.
typedef enum BuildStage { BUILD_FIRST, BUILD_SECOND, BUILD_LAST } BuildStage;

typedef struct ObjectKind {
    const KeyTable *keys; // named as the type is; they begin with KEYS_OF(..., OBJECT_KEYS)
    ObjectType type;
    size_t spec_size; // of the struct that `keys` fill, which begins with an ObjectSpec
    BuildStage stage;
    // Runs if every key was good. Checks them against one another, adds the object to its array,
    // sets `object.index`, and notes its extent and its times.
    bool (*build)(Loader *loader, ObjectSpec *spec);
    // Optional. Runs once the duration and the particles' spacing are known.
    void (*settle)(Loader *loader, ObjectSpec *spec);
} ObjectKind;

extern const ObjectKind VESSEL_KIND, TOWER_KIND, TAP_KIND, WALL_KIND, PIPE_KIND, BLOB_KIND,
    DRAIN_KIND, BODY_KIND, FIELD_KIND, TEXT_KIND, IMAGE_KIND, CHART_KIND, ARROW_KIND;
extern const ObjectKind *const OBJECT_KINDS[];
extern const size_t OBJECT_KIND_COUNT;
extern const KeyTable OBJECT_KEYS; // of every object

// The first pour of a vessel turns its handle away from the lip, unless the scene gives `handle`.
void vessel_will_tip(Loader *loader, uint32_t index, bool left);

// The name of each item of the list: its own, or its type and a number, as in `vessel2`.
const char **objects_names(Arena *arena, const Node *list);
void objects_read(Loader *loader, const Node *list);
void objects_settle(Loader *loader);
