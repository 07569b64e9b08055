// A body's `hinge`, `motor` and `rope`.
#pragma once

#include "scene/body.h"
#include "scene/read/loader.h"

typedef struct HingeSpec {
    Hinge hinge;
    const Node *to;
} HingeSpec;

typedef struct RopeSpec {
    Rope rope;
    const Node *to;
} RopeSpec;

extern const KeyType KEY_HINGE; // HingeSpec
extern const KeyTable HINGE_KEYS, ROPE_KEYS;

// Gives the measured body its joints. A rope to a point may move where it starts.
bool joints_build(Loader *loader, const Node *node, HingeSpec hinge, RopeSpec rope, Body *body);
// Once every body is built, finds those that it is joined to.
void joints_settle(Loader *loader, const Node *node, Body *body);
