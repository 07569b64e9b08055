// JSON and YAML files that the program wrote, as libyaml reads them. For use inside a sandbox test.
#pragma once

#include "keys/node.h"
#include "support/sandbox.h"

// The tree lasts until json_forget().
const Node *json_read(const char *path);
void json_forget(void);
// Follows keys and list indices, as in "frames.3.x". Each fails the test if there is no such node.
const Node *json_at(const Node *node, const char *path);
const char *json_text(const Node *node, const char *path);
double json_number(const Node *node, const char *path);
// A map's keys, joined by spaces.
const char *json_keys(const Node *map);
