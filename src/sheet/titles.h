// Which of the files beside a sheet are its own. -o names the first page and its lists of frames.
// Any other file is ours only if its content says so.
#pragma once

#include "sheet/bundle.h"

// Without -o, nothing is `named`.
bool titles_claim(const Bundle *bundle, bool named, Error *error);

// What an earlier export wrote, and this one does not write again. All zeros is empty.
typedef struct Leftovers {
    Arena arena;
    ARRAY(const char *) dead; // further pages that are gone and files that refer to them, unedited
} Leftovers;

// Before the bundle is written, while the earlier pages are there to be recognised.
Leftovers leftovers_find(const Bundle *bundle, Text *warnings);
bool leftovers_remove(const Leftovers *leftovers, Error *error);
void leftovers_free(Leftovers *leftovers);
