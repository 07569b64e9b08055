// What folders hold.
#pragma once

#include "base/error.h"
#include "base/memory.h"

// Paths of files, relative to their folder and in the order of their bytes.
typedef struct Listing {
    Arena arena;
    ARRAY(const char *) names;
} Listing;

// What follows the last slash.
const char *folder_file_name(const char *path);

bool folder_exists(const char *path);
// Adds the files whose names end in `ending`, in either case, and with `deep` those in the folders
// below. Whatever is hidden is left out, and links are followed.
bool folder_list(const char *folder, const char *ending, bool deep, Listing *listing, Error *error);
// For names that were added by hand.
void listing_sort(Listing *listing);
bool listing_has(const Listing *listing, const char *name);
void listing_free(Listing *listing);

// The caller frees each of these. The paths need not exist yet.
char *folder_join(const char *folder, const char *name);
// The absolute path that a file of this name has, or would have, with every link followed.
char *folder_resolve(const char *path);
// The way from one folder to another: "", or ending in a slash.
char *folder_route(const char *from, const char *to);
// Whether `path` is `folder`, or lies in it.
bool folder_holds(const char *folder, const char *path);
