// Liquids share one velocity, so once they are stirred together finer than a cell nothing would
// part them. Here the particles of such a cell drift to their own kind, and the heavy ones down.
#pragma once

#include "sim/particles/state.h"

void unmix_liquids(Particles *particles);
