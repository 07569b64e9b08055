// The scenes that `test` was given, each with its place among the goldens.
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct SuiteEntry {
    const char *name;   // its goldens' path below the --golden folder
    const char *folder; // of its goldens
    const char *path;   // NULL for goldens whose scene is gone
    const char *source; // for its manifest's `scene`
    const char *stem;   // its absolute path, without the extension
    const char *owner;  // another scene that exists, and whose goldens are in `folder`; or NULL
    const char *former; // the folder that its goldens name, if it has moved from there; or NULL
    bool maybe_moved;   // its scene may have moved to a folder that was not given
} SuiteEntry;

typedef ARRAY(SuiteEntry) SuiteEntries;

typedef struct Suite {
    Arena arena;
    const char *goldens;
    SuiteEntries scenes;  // by name
    SuiteEntries orphans; // goldens whose scenes are gone; looked for only if a folder was given
} Suite;

// Each path is a scene or a folder. Free the suite whatever the result.
bool suite_find(Suite *suite, const char *goldens, const char *const *paths, size_t count,
                Error *error);
// Keeps the names that hold one of the patterns, or match one that has wildcards. A pattern that
// keeps none is an error.
bool suite_filter(Suite *suite, const char *const *patterns, size_t count, Error *error);
void suite_free(Suite *suite);
