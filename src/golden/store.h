// Changing a folder of goldens. Only what its manifest lists is ever replaced or removed.
#pragma once

#include "golden/trial.h"

// Counts of goldens.
typedef struct Changes {
    size_t stored, unchanged, removed;
} Changes;

// Refuses a folder that is another scene's, or that plainly is not for goldens.
bool store_check_folder(const Trial *trial, Error *error);
// Whether a file of this name is there that may not be replaced. It can still become a golden, if
// its pixels are right already.
bool store_is_guarded(const Trial *trial, const char *name);
// Why that file cannot be replaced. Returns false.
bool store_refuse(const Trial *trial, const char *name, Error *error);

// Once the guarded files are known to be right: claims the others, and lists the new names in the
// manifest, so that what an interrupted run wrote is still ours.
bool store_begin(const Trial *trial, Error *error);
// Once the pictures are written: removes the stale goldens, and writes `drawn` as the manifest.
bool store_finish(Trial *trial, Changes *changes, Case *test, Error *error);

// For goldens whose scene is gone.
bool store_remove_all(const Trial *trial, Changes *changes, Case *test, Error *error);
