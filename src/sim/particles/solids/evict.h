// A particle that was squeezed into a body, or born in one, is let out by the nearest free way.
#pragma once

#include "sim/particles/state.h"

void evict_from_bodies(Particles *particles);
