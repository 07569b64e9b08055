// Makes a vessel's inside of a shape from a file, and finds where it is open.
#pragma once

#include "scene/read/figure.h"

// The `mouth` key. All zeros is none.
typedef struct MouthSpec {
    const Node *node;
    double height; // a share of the shape's; or if 0:
    Vec2 lips[2];
} MouthSpec;

extern const KeyType KEY_MOUTH;

// Leaves `figure` one line from rim to rim, or reports at `span` why it is no vessel. With a mouth
// given `by_hand`, it is left as one loop for mouth_place.
bool mouth_open(Loader *loader, Span span, Figure *figure, bool closed, bool by_hand);
// Opens such a loop, once it is in the vessel's own frame.
bool mouth_place(Loader *loader, const MouthSpec *mouth, Figure *figure);
