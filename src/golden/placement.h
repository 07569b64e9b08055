// Which set of goldens is whose, although scenes move and can be named by many paths.
#pragma once

#include "golden/shelf.h"
#include "golden/suite.h"

// Renames each scene whose goldens lie, or belong, under another name than it was found by, and
// sets its `owner` and `former`.
void placement_find_goldens(Suite *suite, Shelf *shelf);
// After that. `paths` are those that the scenes were found by.
bool placement_find_orphans(Suite *suite, Shelf *shelf, const char *const *paths, size_t count,
                            Error *error);
