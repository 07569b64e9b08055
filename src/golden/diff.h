// Compares two PNG or APNG files, or two folders of them.
#pragma once

#include "golden/report/reports.h"

typedef struct Diff {
    const char *paths[2]; // the expected, and the actual
    const CompareOptions *options;
    const char *picture; // where the difference of two files goes, or NULL
    uint32_t threads;
} Diff;

// Adds a case for each pair. One that cannot be read is broken, and does not stop the others.
bool diff_run(const Diff *diff, Results *results, Error *error);
