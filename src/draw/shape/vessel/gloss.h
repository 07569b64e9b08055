// Finds where highlights belong on any outline: along its longest convex walls.
#pragma once

#include "draw/shape/shapes.h"

// Sets the profile's gloss, sheen and spark from its shape, hand and size.
void gloss_lay_out(Arena *arena, GlassProfile *profile);
