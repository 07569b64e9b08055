// A YAML document as a tree whose nodes know where they were written. Aliases share nodes, so a
// node never changes; an edit makes a copy.
#pragma once

#include "keys/source.h"

enum { NODE_MOST_BYTES = 16 << 20, NODE_MOST_DEPTH = 64 };

typedef enum NodeKind {
    NODE_EMPTY,  // nothing was written
    NODE_NULL,   // `null` or `~`, which asks for the default
    NODE_BROKEN, // its error has been reported; readers fail on it in silence
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef struct Node Node;
typedef ARRAY(const Node *) Nodes;

struct Node {
    NodeKind kind;
    bool quoted;
    uint8_t depth;
    uint32_t weight; // its bytes with every alias written out, up to just past the limit
    uint32_t count;  // of a list's items or a map's entries
    Span span;
    const char *text;         // "" unless it is a scalar
    const Node *const *items; // a map has key, value, key, value, ...
};

// Reads a source from `column` of its first line. Reports why not, and returns NULL.
const Node *node_parse(Report *report, const Source *source, uint32_t column);

Node *node_scalar(Arena *arena, Span span, const char *text);
const Node *node_blank(Arena *arena, NodeKind kind, Span span);
// Copies `items` into a list or a map.
const Node *node_collection(Arena *arena, NodeKind kind, Span span, const Nodes *items);
// Reports a node that is too large or too deep.
bool node_within_limits(Report *report, const Node *node);

static inline const Node *node_key(const Node *map, size_t index) {
    return map->items[2 * index];
}

static inline const Node *node_value(const Node *map, size_t index) {
    return map->items[2 * index + 1];
}

// The value of a key, or NULL if it is missing or null, or if `map` is NULL or no map.
const Node *node_get(const Node *map, const char *key);
// Where a key, or its value, was written; where the map was, if it lacks the key.
Span node_key_span(const Node *map, const char *key);
Span node_value_span(const Node *map, const char *key);
// The entries of `under`, replaced and followed by those of `over`.
const Node *node_merge(Arena *arena, const Node *under, const Node *over);

// The same map with its keys in order.
const Node *node_sorted(Arena *arena, const Node *map);

// For values that may be one thing or a list of them. NULL is a list of none.
size_t node_item_count(const Node *node);
const Node *node_item(const Node *node, size_t index);

// For keys and names. One of our own words, such as `end`, may be in any letter case.
bool node_is(const Node *node, const char *text);
bool node_is_word(const Node *node, const char *word);
