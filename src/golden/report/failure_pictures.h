// The files that show a failure: NAME.expected.png, NAME.actual.png and NAME.diff.png. Each holds
// its own name in a private chunk, so one that was edited, renamed or moved is no longer ours.
#pragma once

#include "base/folder.h"
#include "golden/report/verdict.h"

// What a run compares, and so which pictures are its to replace.
typedef struct PictureScope {
    const char *sources[2]; // the folders or files of the expected and the actual; one may be NULL
    bool scenes;            // a case is a folder of pictures, not one picture
    bool whole;             // pictures of other cases are stale too
    ARRAY(const char *) cases;
} PictureScope;

// The name of a verdict's picture, below the folder of pictures. The caller frees it.
char *failure_picture_name(const char *verdict_name, View view);
// VIEW_COUNT if it is not named like one.
View failure_picture_view(const char *name);
// Whether that file holds that name.
bool failure_picture_is_marked(const char *path, const void *name);
// Whether it is marked as the difference of two files, or looks as 0.1.0 drew one.
bool failure_picture_is_difference(const char *path, const void *unused);
#define FAILURE_PICTURE_ALONE "-o"
// Whether it is marked, or looks as 0.1.0 wrote it.
bool failure_picture_is_ours(const char *folder, const char *name, const PictureScope *scope);

// Lists the files in `folder` that are named like pictures of the scope.
void failure_pictures_list(const char *folder, const PictureScope *scope, Listing *found);
// Removes those of them that are ours. With `strict`, it first refuses any other that the run might
// have to replace.
bool failure_pictures_clear(const char *folder, const PictureScope *scope, bool strict,
                            Error *error);

// A picture on one side of a comparison: a PNG file, one that was just drawn, or only pixels.
typedef struct ComparedPicture {
    const char *path;
    const Picture *drawn;
    Picture pixels; // straight; all zeros if there are none
} ComparedPicture;

// Keeps the pictures of a failure under the verdict's name.
bool failure_pictures_save(const CompareOptions *options, const ComparedPicture *expected,
                           const ComparedPicture *actual, Verdict *verdict, Error *error);
// To a file that was claimed.
bool failure_picture_save_difference(const CompareOptions *options, const Picture *expected,
                                     const Picture *actual, const char *path, const char *name,
                                     Error *error);
