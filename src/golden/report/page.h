// Results as one HTML page that needs no other file.
#pragma once

#include "golden/report/verdict.h"

// Reads the verdicts' views, and shows as many as a browser can bear. Every failure is named.
void page_compose(const Results *results, Text *out);
// Whether the file starts as every version has written it.
bool page_is_ours(const char *path);
