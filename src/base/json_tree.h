// Builds JSON with json-c. Each function adds to a map, or with no key to a list, and one that
// returns the new value does not pass on its ownership. Free the root with json_object_put().
#pragma once

#include <json.h>
#include <stdbool.h>

#include "base/archive.h"
#include "base/error.h"
#include "base/text.h"

// With no parent, these three make a root.
json_object *tree_put(json_object *parent, const char *key, json_object *value);
json_object *tree_map(json_object *parent, const char *key);
json_object *tree_list(json_object *parent, const char *key);
// Nothing, for NULL.
void tree_text(json_object *parent, const char *key, const char *text);
void tree_bool(json_object *parent, const char *key, bool value);
// Written as by "%.9g".
void tree_number(json_object *parent, const char *key, double value);

// Keeps a finished value on one line of an indented file.
void tree_one_line(json_object *value);
// Appends a root, indented and with a final newline, and frees it.
void tree_finish(json_object *root, Text *out);
// Of what file_read() gave. NULL if it is not strict JSON.
json_object *tree_parse(const char *path, const Bytes *file, Error *error);
