// golden.json: which frames a folder of goldens is for, and what drew them. See docs/goldens.md.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "run/program.h"

#define MANIFEST_NAME "golden.json"
// More would make a file too large to read.
enum { MANIFEST_MOST_RECORDS = 50000 };

// Of one golden.
typedef struct Record {
    const char *name;
    uint64_t state, motion, pixels; // hashes
} Record;

// All zeros is that of a folder with no such file.
typedef struct Manifest {
    Arena arena; // owns the strings
    bool exists;
    bool newer;                               // than this program can read
    const char *versions[PROGRAM_PART_COUNT]; // in the order of PROGRAM_PARTS
    const char *scene;                        // from the --golden folder; see manifest_path()
    uint64_t scene_hash;
    const char *options;    // those that shaped the pictures, as typed
    ARRAY(const char *) at; // each as it was typed
    const char *frames;     // likewise, or NULL
    ARRAY(Record) records;
} Manifest;

// A folder with no manifest is no error. Free it whatever the result.
bool manifest_read(const char *folder, Manifest *manifest, Error *error);
bool manifest_write(const char *folder, const Manifest *manifest, Error *error);
void manifest_free(Manifest *manifest);

// A path as `scene` holds it: a file's name may have bytes that JSON cannot, so they become %XX.
const char *manifest_path(Arena *arena, const char *path);
// The record of that name in a manifest that was read, or NULL.
const Record *manifest_find(const Manifest *manifest, const char *name);
