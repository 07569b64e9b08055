// Liquid that runs down a duct faster than a long bubble rises takes the air along. That is how a
// siphon primes itself; a sheet of liquid in two dimensions would fall clear of the walls for ever.
#pragma once

#include "sim/particles/state.h"

// Joins the air across the map's `passes`, but for the lower ends of such ducts.
void ducts_sweep(Particles *particles);
