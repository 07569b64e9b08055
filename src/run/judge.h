// What `test` and `diff` share: the pictures kept of a failure, and the reports.
#pragma once

#include "base/error.h"
#include "compare/verdict.h"

#define JUDGE_PAGE "index.html"

// A picture on one side of a comparison: a PNG file, one that was just drawn, or only pixels.
typedef struct Exhibit {
    const char *path;
    const Picture *drawn;
    Picture pixels; // straight; all zeros if there are none
} Exhibit;

// Each path may be NULL.
typedef struct Judge {
    Tolerance tolerance;
    const char *pictures; // the folder for the pictures of failures
    bool unasked;         // it is only the default, so one that cannot be written is no error
    const char *report;   // a folder
    const char *junit;
} Judge;

// Keeps the pictures of a failure under the verdict's name, and removes those of an earlier one.
bool judge_keep(const Judge *judge, const Exhibit *expected, const Exhibit *actual,
                Verdict *verdict, Error *error);
bool judge_save_difference(const Judge *judge, const Picture *expected, const Picture *actual,
                           const char *path, Error *error);
// Whether a file that was found under `folder` is among the pictures of failures.
bool judge_wrote(const Judge *judge, const char *folder, const char *name);
// Writes the page and the XML that were asked for.
bool judge_publish(const Judge *judge, const Results *results, Error *error);
