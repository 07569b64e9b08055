// Particles of liquids that mix trade colour with the others in their cell.
#pragma once

#include "sim/particles/state.h"

void mixing_blend(Particles *particles);
