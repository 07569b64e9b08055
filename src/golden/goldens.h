// One scene against its folder of goldens.
#pragma once

#include "base/folder.h"
#include "golden/manifest.h"
#include "golden/report/reports.h"
#include "play/pipeline.h"

// Counts of goldens.
typedef struct Changes {
    size_t stored, unchanged, removed;
} Changes;

typedef struct GoldenSet {
    const Job *job; // its moments are sorted; NULL for goldens whose scene is gone
    CompareOptions options;
    bool checks_state; // a picture fails if its state hash differs
    const char *folder, *manifest_path;
    const char *owner; // as in SuiteEntry
    Manifest stored;
    Manifest drawn;     // the caller fills in all but the records
    Moments remembered; // besides the job's, those whose goldens are not stale
    TestCase *test;     // gets the verdicts and the notes
    Changes *changes;
} GoldenSet;

// Gives `drawn` a record for each of the job's moments, with no hashes yet. It comes first.
void goldens_name_records(GoldenSet *set);
// Sets the record's hashes, and returns the straight pixels for the caller to free.
Picture goldens_record(GoldenRecord *record, const SinkInput *input);
// Whether it is a PNG file of the record's pixels.
bool goldens_file_shows(const char *path, const GoldenRecord *record);
// The goldens that are for no moment: of the PNG files that the manifest lists, or with no
// manifest, of all. The case gets a note of those that it does not list.
bool goldens_list_stale(const GoldenSet *set, Listing *stale, Error *error);
// Gives the case a verdict for each moment and each stale golden.
bool goldens_check(GoldenSet *set, Error *error);
