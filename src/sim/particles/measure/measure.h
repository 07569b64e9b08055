// Reads particle liquid into a frame that already has its particles, vessels and gauges.
#pragma once

#include "sim/particles/state.h"

// The volume, level, height and slope of each vessel of particles.
void measure_vessels(const Particles *particles, Frame *frame);
// Each gauge that is in particles.
void measure_gauges(const Particles *particles, Frame *frame);
// Gives each particle the colour of `color_by`.
void measure_colors(const Particles *particles, Frame *frame);
// In Pa above the open air's, from the cells about a point in the world. With a frame, it leaves
// out those that a wall hides.
double measure_pressure(const Particles *particles, const Frame *frame, Vec2 point);
