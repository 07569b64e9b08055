// Curves cut into short straight pieces, appended to `out`.
#pragma once

#include "geom/outline.h"

// Part of an upright ellipse, both ends included. Angles are in degrees.
void curve_arc(Points *out, Vec2 center, Vec2 radii, double from, double to, uint32_t pieces);
// A cubic Bézier from the last point of `out`.
void curve_cubic(Points *out, Vec2 control1, Vec2 control2, Vec2 end, uint32_t pieces);

// The turn, in degrees, of each straight piece of a swing.
#define CURVE_STEP 7.5
// The arc that the end of `spoke` draws as it turns by `turn` degrees about `center`.
void curve_swing(Points *out, Vec2 center, Vec2 spoke, double turn);
