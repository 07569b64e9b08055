// json-c's trees, with its failures to allocate turned into ours.
#pragma once

#include <json.h>

#include "base/archive.h"
#include "base/error.h"
#include "base/text.h"

// To a map, with no key to a list, and with no parent to nothing. Returns the value.
json_object *dom_put(json_object *parent, const char *key, json_object *value);
// Nothing, for NULL.
void dom_put_text(json_object *parent, const char *key, const char *text);
// Appends the tree, with a member to a line, and frees it.
void dom_print(json_object *root, Text *out);
// Of what file_read() gave. NULL if it is not strict JSON.
json_object *dom_parse(const char *path, const Bytes *file, Error *error);
