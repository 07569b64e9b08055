// One scene against its folder of goldens.
#pragma once

#include "base/folder.h"
#include "golden/manifest.h"
#include "golden/report/judge.h"
#include "play/pipeline.h"

typedef struct Trial {
    const Job *job; // its moments are sorted; NULL for goldens whose scene is gone
    const Judge *judge;
    bool checks_state; // a picture fails if its state hash differs
    const char *folder;
    const char *owner; // as in Subject
    Manifest stored;
    Manifest drawn;     // the caller fills in all but the records
    Moments remembered; // besides the job's, those whose goldens are not stale
} Trial;

const char *trial_golden_name(Arena *arena, Moment moment);
// Gives `drawn` a record for each of the job's moments, with no hashes yet. It comes first.
void trial_name_records(Trial *trial);
// Sets the record's hashes, and returns the straight pixels for the caller to free.
Picture trial_record(Record *record, const SinkInput *input);
// Whether it is a PNG file of the record's pixels.
bool trial_file_shows(const char *path, const Record *record);
// The goldens that are for no moment: of the PNG files that the manifest lists, or with no
// manifest, of all. The case gets a note of those that it does not list.
bool trial_list_stale(const Trial *trial, Listing *stale, Case *test, Error *error);

// Gives the case a verdict for each moment and each stale golden, and notes on what changed.
bool trial_check(Trial *trial, Case *test, Error *error);
bool trial_check_orphan(const Trial *trial, Case *test, Error *error);
