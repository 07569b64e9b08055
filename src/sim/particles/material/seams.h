// Pieces of jelly that touch share the grid, whose pressure would glue them. So where two meet,
// pressure may push but not pull.
#pragma once

#include "sim/particles/state.h"

// Seconds for which jelly from a tap joins what follows it.
#define JELLY_SETTING_TIME 0.05

// After the systems are posed.
void seams_open(const Particles *particles, StripRange range);
// The transfers to the grid and back also drag on pieces that are parting. The first finds that
// drag, before the particles move, and the second gives it back.
void seams_feel_drag(Particles *particles);
void seams_part(Particles *particles);
