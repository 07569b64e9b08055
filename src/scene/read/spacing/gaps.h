// Finds where particles have least room to pass.
#pragma once

#include "scene/scene.h"

typedef struct WallGap {
    double width;    // HUGE_VAL for none
    Vec2 at;         // its middle
    uint32_t object; // on one side of it
} WallGap;

// The narrowest whose width is within `widths`: between fixed walls, or in a vessel of particles.
WallGap gaps_find(const Scene *scene, Interval widths);
