// The decoration of particle liquid. Each piece belongs to one particle, so it moves with the
// liquid, and it grows and shrinks rather than pops. Each `shaper` measures in cells, and adopts
// what is returned.
#pragma once

#include "draw/shape/particles/beads.h"

// Air that churned liquid carries, and the bubbles of fizzy liquid.
Specks sparkle_bubbles(const Cloud *cloud, const Shaper *shaper);
// Froth on the surface, and fine spray beside churned drops.
Specks sparkle_foam(const Cloud *cloud, const Shaper *shaper);
Specks sparkle_grains(const Cloud *cloud, const Shaper *shaper);
// The highlight of each drop.
Specks sparkle_glints(const Cloud *cloud, const Shaper *shaper, const Beads *beads);
