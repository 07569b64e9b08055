// A scene file as one tree: its includes merged in, its variables replaced, and edits made to it.
#pragma once

#include "keys/node.h"

typedef ARRAY(const char *) Paths;

// Returns a map, or NULL after an error that leaves nothing to check. Appends each file that it
// read to `files`, `path` first.
const Node *document_parse(Report *report, const char *path, const char *bytes, size_t count,
                           Paths *files);

// A --set, which is a list of the KEY's parts and a value.
typedef struct Edit {
    const Node *path, *value;
} Edit;

// `folder` anchors the files that the value names.
bool edit_parse(Report *report, const char *setting, const char *folder, Edit *edit);
// A copy of `node` with the value at the path from part `first` on. Maps are made where none are.
// After an error, returns `node`.
const Node *edit_apply(Report *report, const Node *node, Edit edit, size_t first);

// Replaces each `$name` in `root` and in the edits' values by its entry in `root`'s `vars`, after
// making the edits that are to `vars`. Returns NULL past a limit.
const Node *vars_expand(Report *report, const Node *root, Edit *edits, size_t edit_count);
