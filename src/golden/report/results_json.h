// Results as JSON, for scripts and for `merge`. docs/reports.md lists the fields.
#pragma once

#include "base/error.h"
#include "golden/report/verdict.h"

// `path` is where the text will be written, since pictures are named from there.
void results_json_compose(const Results *results, const char *path, Text *out);
bool results_json_is_ours(const char *path);
// Free the results whatever the outcome. Errors are ERROR_INPUT.
bool results_json_read(const char *path, Results *results, Error *error);
