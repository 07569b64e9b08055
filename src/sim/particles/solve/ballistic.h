// On a grid, surface tension does not quite cancel around a drop, and would pin it to the cells.
// So each piece of liquid that is clear of walls is given back the momentum that it had.
#pragma once

#include "sim/particles/state.h"

void ballistic_mend(Particles *particles);
