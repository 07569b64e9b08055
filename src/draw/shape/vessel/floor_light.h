// From above: a vessel's shadow on the floor, and the light of its liquid within that.
#pragma once

#include "draw/shape/shaper.h"

// `side` is its shadow from the side, and `belly` its half-width and half-depth.
void floor_light_shapes(const Shaper *shaper, uint32_t vessel, const PatchShape *side, Vec2 belly);
