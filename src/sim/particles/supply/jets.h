// Turns what taps and streams deliver into particles.
#pragma once

#include "sim/particles/state.h"

void jets_emit(Particles *particles, double time);
