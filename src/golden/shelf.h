// The sets of goldens in a --golden folder, and the scenes that their manifests name.
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct Shelved {
    const char *name, *folder;
    bool sound;        // its manifest can be read
    const char *scene; // where the manifest says that it is, or NULL
    bool alive;        // it is there
    // `scene` is origin + name + ending. Both are NULL if another --golden folder stored the set.
    const char *origin, *ending;
} Shelved;

// All zeros but for `goldens` is one that has not been filled.
typedef struct Shelf {
    const char *goldens;
    Arena arena;
    bool filled;
    Error error; // why it is not complete
    ARRAY(Shelved) sets;
} Shelf;

// One set, which need not exist. It is not added.
Shelved shelf_look(Shelf *shelf, const char *name);
// Adds every set, the first time that it is called.
void shelf_fill(Shelf *shelf);
void shelf_free(Shelf *shelf);

// If `path` ends in the whole components `tail`, what comes before them; else NULL.
const char *shelf_before(Arena *arena, const char *path, const char *tail);
