// A page's .meta file as Unity, or an earlier export, left it, and what a new one takes from it.
#pragma once

#include "base/error.h"
#include "keys/names.h"
#include "keys/node.h"

// All zeros stands for a page that has none.
typedef struct UnityMeta {
    const Node *root, *importer;
    const Node *sprites; // a list, or NULL
    NameIndex names;     // of the sprites, each with its place in the list
} UnityMeta;

// The nodes live in the report. Text that is no .meta of Unity's gives all zeros. One that is, but
// is broken, is an error, since writing over it would lose its guid.
bool unity_meta_parse(Report *report, const char *path, const char *bytes, size_t count,
                      UnityMeta *meta, Error *error);
void unity_meta_free(UnityMeta *meta);

// NULL if it lists none of that name.
const Node *unity_meta_sprite(const UnityMeta *meta, const char *name);
// A sprite's x, y, width or height, with y up. 0 if it is missing or no page could have it.
int32_t unity_meta_measure(const Node *sprite, const char *key);
// Whether we wrote its sprites: one has an id of our making. Beside a page of ours, where the ids
// may be Unity's, a name like CLIP_0000 is enough.
bool unity_meta_is_ours(const UnityMeta *meta, bool beside_our_page);

typedef struct UnityUpdate {
    const UnityMeta *fresh;   // what a first export would write
    const UnityMeta *earlier; // of each page
    size_t count, page;
    bool premultiplied;
} UnityUpdate;

// The fresh sprites, with the earlier guid, ids and settings. A new page has the settings of the
// first. NULL if there is nothing to keep.
const Node *unity_meta_update(Arena *arena, const UnityUpdate *update);
