// A style's `marks`: each layer's amount, the level, and the angle.
#pragma once

#include "draw/shape/shaper.h"

// `glass` is the box round the vessel.
void measures_shapes(const Shaper *shaper, uint32_t vessel, Box glass);
