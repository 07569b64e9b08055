// Fills areas with particles: blobs, and the liquid that particle vessels start with.
#pragma once

#include "sim/particles/state.h"

void seed_fills(Particles *particles, Transfers *out);
// Those that appear after `from`, and no later than `to`.
void seed_blobs(Particles *particles, double from, double to, Transfers *out);
