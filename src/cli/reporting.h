// The options that `test`, `diff` and `merge` share, and how they tell what they found.
#pragma once

#include "cli/arguments.h"
#include "golden/report/reports.h"

// Call this first. Our reports of an earlier run then say that this one is unfinished.
void reporting_begin(const Arguments *arguments);
// For a run that ends with no results: prints the error, and puts it in any reports that were
// named. If an output was `refused`, only those that are there already.
ExitStatus reporting_abandon(const Arguments *arguments, const Error *error, bool refused);

// `pictures` is the folder that was asked for, or NULL for the report's, if there is one.
bool reporting_read_options(const Arguments *arguments, const char *pictures, Arena *arena,
                            CompareOptions *options, Error *error);
// Failures go to stdout, and the errors of a broken case to stderr.
void reporting_print(const TestCase *test);
// Writes the reports and the summary, and gives the exit status.
ExitStatus reporting_conclude(const Arguments *arguments, const CompareOptions *options,
                              const Results *results);
