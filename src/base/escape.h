// Puts a user's text into a file so that it stays text.
#pragma once

#include "base/text.h"

// With its quotes.
void escape_json(Text *out, const char *utf8);
// One cell. What a spreadsheet would take for a formula or a number gets an apostrophe in front.
void escape_csv(Text *out, const char *utf8);
// For XML and HTML, between tags or in an attribute's quotes. What XML cannot hold, such as a
// control character or a byte that is not UTF-8, becomes U+FFFD.
void escape_xml(Text *out, const char *utf8);
// Only replaces what is no character, likewise.
void escape_utf8(Text *out, const char *text);
void escape_base64(Text *out, const uint8_t *bytes, size_t count);
