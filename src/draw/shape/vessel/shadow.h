// What a vessel casts around it: a shadow, light that has come through its liquid, and a glow.
#pragma once

#include "draw/shape/shaper.h"

void shadow_shapes(const Shaper *shaper, uint32_t vessel);
// From the side: the shadows of the vessels that stand on a wall, over its face.
void shadow_shapes_on(const Shaper *shaper, Area wall);
// Whether it stands on a wall, or is lifted from one.
bool shadow_is_raised(const Shaper *shaper, uint32_t vessel);
