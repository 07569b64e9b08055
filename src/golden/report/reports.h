// The files that tell a run's results: an HTML page, JUnit XML and JSON. However a run ends, none
// of them is left telling of an earlier one.
#pragma once

#include "base/error.h"
#include "golden/report/verdict.h"

#define REPORTS_PAGE "index.html"
#define REPORTS_PICTURES "pictures"

// Each may be NULL.
typedef struct Reports {
    const char *page; // a folder
    const char *junit;
    const char *json;
} Reports;

// Whether the user named a file that is there and is no report of ours, so may be an input.
bool reports_displace(const Reports *reports);
// Only an earlier report may be in the way, or for --junit and --json, an empty file.
bool reports_claim(const Reports *reports, Error *error);
// Writes each that was claimed. One that cannot be written is removed.
bool reports_publish(const Reports *reports, const Results *results, Error *error);
// For a run that has claimed nothing: replaces only our own reports, and with `create`, also writes
// those that are not there.
void reports_retract(const Reports *reports, const Results *results, bool create);
