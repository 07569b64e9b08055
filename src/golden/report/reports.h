// The files that tell a run's results: an HTML page, JUnit XML and JSON. However a run ends, none
// of them is left telling of an earlier one.
#pragma once

#include "golden/report/failure_pictures.h"

#define REPORTS_PAGE "index.html"
#define REPORTS_PICTURES "pictures"

// Whether the user named a file that is there and is no report of ours, so may be an input.
bool reports_displace(const CompareOptions *options);
// Only an earlier report may be in the way, or for --junit and --json, an empty file.
bool reports_claim(const CompareOptions *options, Error *error);
// Call this once the inputs are added, and before any work. It refuses outputs that would cost a
// file, removes the scope's earlier pictures, and writes reports that say the run is unfinished.
bool reports_prepare(const CompareOptions *options, const PictureScope *scope, const char *title,
                     Error *error);
// Writes each that was claimed. One that cannot be written is removed.
bool reports_publish(const CompareOptions *options, const Results *results, Error *error);
// Makes our earlier reports tell of the cause, or with none, that the run is unfinished. With
// `create`, it also writes those that are not there.
void reports_retract(const CompareOptions *options, const char *title, const Error *cause,
                     bool create);
