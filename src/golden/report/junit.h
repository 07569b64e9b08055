// Results as JUnit XML, which CI services show as a list of tests.
#pragma once

#include "golden/report/verdict.h"

void junit_compose(const Results *results, Text *out);
// Whether the file starts as every version has written it.
bool junit_is_ours(const char *path);
// Whether it is JUnit XML of any tool.
bool junit_is_any(const char *path);
