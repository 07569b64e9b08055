// The scenes that `test` was given, each with its place among the goldens.
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct Subject {
    const char *name;   // its path below the folder that it was found in, without the extension
    const char *folder; // of its goldens
    const char *path;   // NULL for goldens whose scene is gone
    const char *source; // for its manifest's `scene`
} Subject;

typedef struct Suite {
    Arena arena;
    const char *goldens;
    ARRAY(Subject) scenes;  // by name
    ARRAY(Subject) orphans; // whose scenes were in one of the folders that were given
} Suite;

// Each path is a scene or a folder. Free the suite whatever the result.
bool suite_find(Suite *suite, const char *goldens, const char *const *paths, size_t count,
                Error *error);
void suite_free(Suite *suite);
