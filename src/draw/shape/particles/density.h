// Builds a cloud: picks a frame's particles, and sums them into its density.
#pragma once

#include "draw/shape/particles/cloud.h"

// The part of the world whose particles can change the picture.
Box cloud_seen(const Shaper *shaper);

// Takes the particles near `area` whose objects have the shaper's style. Returns false, with
// nothing to free, if there are none.
bool cloud_build(Cloud *cloud, const Shaper *shaper, Box area);
