// golden.json: which frames a folder of goldens is for, and what drew them. See docs/goldens.md.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "play/build_id.h"

#define MANIFEST_NAME "golden.json"
// More would make a file too large to read.
enum { MANIFEST_MOST_RECORDS = 50000 };

// Of one golden.
typedef struct GoldenRecord {
    const char *name;
    const char *path;               // only of one that is to be drawn
    uint64_t state, motion, pixels; // hashes; all 0 if the update that announced it never ended
} GoldenRecord;

// All zeros is that of a folder with no such file.
typedef struct Manifest {
    Arena arena; // owns the strings
    bool exists;
    bool damaged; // it is ours but cannot be parsed; `scene` and the records' names were salvaged
    const char *versions[BUILD_PART_COUNT]; // in the order of BUILD_PARTS
    const char *scene;                      // from the --golden folder; see manifest_path()
    uint64_t scene_hash;
    const char *fonts; // those taken from the machine, or NULL; see digest_of_fonts()
    uint64_t fonts_hash;
    const char *options;    // those that shaped the pictures, as typed, or NULL
    ARRAY(const char *) at; // each as it was typed
    const char *frames;     // likewise, or NULL
    ARRAY(GoldenRecord) records;
    // Only in the record of a failed run: the scene's name, and manifest_digest() of its goldens.
    const char *failed;
    uint64_t against;
} Manifest;

// A file that is not there is no error. Free the manifest whatever the result.
bool manifest_read_file(const char *path, Manifest *manifest, Error *error);
bool manifest_write_file(const char *path, const Manifest *manifest, Error *error);
void manifest_free(Manifest *manifest);

// A path as `scene` holds it: a file's name may have bytes that JSON cannot, so they become %XX.
const char *manifest_path(Arena *arena, const char *path);
const char *manifest_path_decoded(Arena *arena, const char *text);
// Of the records that have hashes, in any order.
uint64_t manifest_digest(const Manifest *manifest);
bool manifest_same_options(const Manifest *a, const Manifest *b);
// The record of that name in a manifest that was read, or NULL.
const GoldenRecord *manifest_find(const Manifest *manifest, const char *name);
