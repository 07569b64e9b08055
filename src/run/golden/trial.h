// One scene against its folder of goldens.
#pragma once

#include "run/golden/manifest.h"
#include "run/judge.h"
#include "run/pipeline.h"

// Counts of goldens.
typedef struct Changes {
    size_t stored, unchanged, removed;
} Changes;

typedef struct Trial {
    const Job *job; // its moments are sorted
    const Judge *judge;
    const char *folder;
    Manifest stored;
    Manifest drawn;     // the caller fills in all but the records
    Moments remembered; // besides the job's, those whose goldens are not stale
} Trial;

// Gives the case a verdict for each moment and each stale golden, and notes on what went wrong.
bool trial_check(Trial *trial, Case *test, Error *error);
// Leaves the folder with the job's moments and no others. A golden whose pixels are right already
// keeps its bytes.
bool trial_update(Trial *trial, Changes *changes, Error *error);

// The same two for a folder whose scene is gone, and which needs no job.
bool trial_check_orphan(const Judge *judge, const char *folder, Case *test, Error *error);
bool trial_remove_orphan(const char *folder, Changes *changes, Error *error);
