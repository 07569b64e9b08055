// Surface tension. Between two liquids it is the difference of theirs (Antonoff's rule).
#pragma once

#include "sim/particles/state.h"

// The first for each band, and then the second.
void tension_begin(const Particles *particles, StripRange range);
void tension_apply(Particles *particles);
