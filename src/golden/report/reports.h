// The files that tell a run's results: an HTML page, JUnit XML and JSON. However a run ends, none
// of them is left telling of an earlier one.
#pragma once

#include "base/error.h"
#include "golden/report/verdict.h"

#define REPORTS_PAGE "index.html"

// Each may be NULL.
typedef struct Reports {
    const char *page; // a folder
    const char *junit;
    const char *json;
} Reports;

// Whether the user named a file that is there and is no report of ours, so may be an input.
bool reports_displace(const Reports *reports);
// Unless `inputs_known`, even a file that the user named must be a report of ours.
bool reports_claim(const Reports *reports, bool inputs_known, Error *error);
// Writes each that was claimed. One that cannot be written is removed.
bool reports_publish(const Reports *reports, const Results *results, Error *error);
// For a run that has claimed nothing: replaces only our own reports, and with `create`, also writes
// those that are not there.
void reports_retract(const Reports *reports, const Results *results, bool create);
