// Nodes back to YAML, for a file of another program's that we edit.
#pragma once

#include "keys/node.h"

// Appends a document. What was written in brackets or in quotes is written so again; comments and
// anchors are gone. Fails on text that YAML cannot hold.
bool node_emit(const Node *root, Text *out);
