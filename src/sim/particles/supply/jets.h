// Turns what taps and streams deliver into particles.
#pragma once

#include "sim/particles/state.h"

void jets_emit(Particles *particles, double time, Transfers *out);
// After the last substep: finds which jets have no room.
void jets_feel_room(Particles *particles);
