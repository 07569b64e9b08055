// A vessel's glass from above.
#pragma once

#include "draw/shape/above/mould.h"
#include "draw/shape/shaper.h"

GlassAbove glass_above(const Shaper *shaper, const GlassProfile *profile, Pose pose);
// The mould of its inside, with the vessel's origin at this point of the world.
Mould glass_above_mould(GlassAbove glass, Vec2 origin);
// In the picture's plane.
Box glass_above_bounds(GlassAbove glass, Box own);

// A small solid, with the end that faces up. Its areas are interned.
PieceView piece_above(const Shaper *shaper, Cavity solid, Pose pose);
