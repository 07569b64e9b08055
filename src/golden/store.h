// Changing a folder of goldens. Only what its manifest lists is ever replaced or removed.
#pragma once

#include "golden/goldens.h"

// Refuses a folder that is another scene's, or that plainly is not for goldens.
bool store_check_folder(const GoldenSet *set, Error *error);
// Whether a file is there that may not be replaced. It can still become a golden, if
// its pixels are right already.
bool store_is_guarded(const GoldenSet *set, const char *path);
// Why that file cannot be replaced. Returns false.
bool store_refuse(const GoldenSet *set, const char *path, Error *error);

// Once the guarded files are known to be right: claims the others, and lists the new names in the
// manifest, so that what an interrupted run wrote is still ours.
bool store_begin(const GoldenSet *set, Error *error);
// Once the pictures are written: removes the stale goldens, and writes `drawn` as the manifest.
bool store_finish(GoldenSet *set, Error *error);

// For goldens whose scene is gone.
bool store_remove_all(const GoldenSet *set, Error *error);
