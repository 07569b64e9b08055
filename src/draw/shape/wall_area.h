// The area that a wall or the sides of a pipe cover.
#pragma once

#include "geom/contour.h"
#include "scene/objects.h"

// Appends loops in the wall's own frame, with the material on their left, as if it were
// `thickness` thick. They may overlap, so fill them by the non-zero rule.
void wall_area(const Wall *wall, double thickness, Loops *out);
