// How much foam stands on a vessel's liquid, and its colour.
#pragma once

#include "draw/shape/vessel/contents.h"

typedef struct HeadDepth {
    double head;  // of the liquid
    double depth; // 0 if there is none
    double cover; // 1 if it hides all the surface, down to 0 for a ring round the edge
    Color color, liquid;
} HeadDepth;

// The contents must have a layer.
HeadDepth head_depth(const Shaper *shaper, const Contents *contents);
