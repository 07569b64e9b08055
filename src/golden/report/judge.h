// What `test` and `diff` share: the pictures kept of a failure, and the reports.
#pragma once

#include "golden/report/failure_pictures.h"
#include "golden/report/reports.h"

// A picture on one side of a comparison: a PNG file, one that was just drawn, or only pixels.
typedef struct Exhibit {
    const char *path;
    const Picture *drawn;
    Picture pixels; // straight; all zeros if there are none
} Exhibit;

typedef struct Judge {
    Tolerance tolerance;
    const char *pictures; // the folder for the pictures of failures, or NULL
    bool unasked;         // it is only the default, so one that cannot be written is no error
    Reports reports;
} Judge;

// Call this once the inputs are added, and before any work. It refuses outputs that would cost a
// file, removes the scope's earlier pictures, and writes reports that say the run is unfinished.
bool judge_prepare(const Judge *judge, const Scope *scope, Results *results, Error *error);
// Keeps the pictures of a failure under the verdict's name.
bool judge_keep(const Judge *judge, const Exhibit *expected, const Exhibit *actual,
                Verdict *verdict, Error *error);
// To a file that was claimed.
bool judge_save_difference(const Judge *judge, const Picture *expected, const Picture *actual,
                           const char *path, Error *error);
