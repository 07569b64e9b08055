// Puts a user's text into a file so that it stays text.
#pragma once

#include "base/text.h"

// With its quotes.
void escape_json(Text *out, const char *utf8);
// One cell. What a spreadsheet would take for a formula or a number gets an apostrophe in front.
void escape_csv(Text *out, const char *utf8);
