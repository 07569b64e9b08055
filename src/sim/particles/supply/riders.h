// Particles that follow a tap's stream exactly, where the grid would tear it: a thin, an oozing or
// a spreading stream, until it meets something.
#pragma once

#include "sim/particles/state.h"

// For the newest particle.
void riders_add(Particles *particles, Rider rider);
// After the last substep: puts each where its stream has taken it, or leaves it to the grid.
void riders_move(Particles *particles);
