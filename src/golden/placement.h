// Which set of goldens is whose, although scenes move and can be named by many paths.
#pragma once

#include "golden/suite.h"

// Moves a string from the heap into the suite's arena.
char *placement_keep(Suite *suite, char *text);
// Renames each scene whose goldens lie, or belong, under another name than it was found by, sets
// its `owner` and `former`, sorts the scenes, and finds the orphans. `paths` are as for
// suite_find().
bool placement_settle(Suite *suite, const char *const *paths, size_t count, Error *error);
