// The files that a scene names, to read or to write.
#pragma once

#include "keys/node.h"

// The path of a local, ordinary file, named relative to the source of `name`. Reports why there is
// none, and returns NULL.
const char *paths_input(Report *report, const Node *name);
// The path of an output, which must lie in the tree under `folder`; likewise.
const char *paths_output(Report *report, const Node *name, const char *folder);
