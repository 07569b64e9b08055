// The options that `test` and `diff` share, and how they tell what they found.
#pragma once

#include "cli/arguments.h"
#include "run/judge.h"

// `pictures` is the folder that was asked for, or NULL for the report's, if there is one.
bool verdicts_read_options(const Arguments *arguments, const char *pictures, Arena *arena,
                           Judge *judge, Error *error);
// Failures go to stdout, and the errors of a broken case to stderr.
void verdicts_print(const Case *test);
// Writes the reports and the summary, and gives the exit status.
ExitStatus verdicts_conclude(const Arguments *arguments, const Judge *judge,
                             const Results *results);
