// The options that `test`, `diff` and `merge` share, and how they tell what they found.
#pragma once

#include "cli/arguments.h"
#include "golden/report/judge.h"

Reports verdicts_reports(const Arguments *arguments);
// Call this first. Our reports of an earlier run then say that this one is unfinished.
void verdicts_begin(const Arguments *arguments);
// For a run that ends with no results: prints the error, and puts it in any reports that were
// named.
// If an output was `refused`, only those that are there already.
ExitStatus verdicts_abandon(const Arguments *arguments, const Error *error, bool refused);

// `pictures` is the folder that was asked for, or NULL for the report's, if there is one.
bool verdicts_read_options(const Arguments *arguments, const char *pictures, Arena *arena,
                           Judge *judge, Error *error);
// Failures go to stdout, and the errors of a broken case to stderr.
void verdicts_print(const Case *test);
// Writes the reports and the summary, and gives the exit status.
ExitStatus verdicts_conclude(const Arguments *arguments, const Judge *judge,
                             const Results *results);
