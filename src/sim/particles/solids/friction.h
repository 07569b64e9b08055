// Sand and jelly rub against walls.
#pragma once

#include "sim/particles/state.h"

void friction_apply(Particles *particles);
