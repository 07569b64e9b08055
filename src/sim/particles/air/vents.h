// Which enclosed air need not keep its volume, and where air can reach a wall.
#pragma once

#include "sim/particles/state.h"

// Maps the air, and joins each region that is vented to the one that it trades with. Sets `aired`
// where air comes up through a gap.
void vents_open(Particles *particles);
// In cells.
Box drain_box(const Particles *particles, size_t index);
// The cell of a shore's first wet column.
uint32_t shore_cell(const Particles *particles, const Shore *shore);
