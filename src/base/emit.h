// Appends JSON to a text, piece by piece, and puts in the commas. A key is NULL within a list.
// json-c cannot space its output as traces and sheet data are, and its tree is too large for them.
#pragma once

#include "base/text.h"

// `json` is a number, true or false, or what these functions wrote into another text.
void emit_value(Text *out, const char *key, const char *json);
void emit_string(Text *out, const char *key, const char *utf8);
void emit_open(Text *out, const char *key, char bracket);
void emit_close(Text *out, char bracket);
// Puts the next member, or the closing bracket, on a line of its own.
void emit_line(Text *out, int32_t indent);
void emit_close_line(Text *out, int32_t indent, char bracket);
