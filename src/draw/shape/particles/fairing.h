// Takes the grain of the particles out of a traced line, and leaves its real shape.
#pragma once

#include "geom/outline.h"

// Appends the line, with points about `step` apart. Lengths are in cells. Smoothing goes as far
// along the line as a parabola fits it to within the grain, so a calm surface comes out straight
// and a crest stays sharp. `calm` false leaves all but the shortest wiggles.
void fairing_apply(Outline line, bool closed, double step, bool calm, Points *out);
