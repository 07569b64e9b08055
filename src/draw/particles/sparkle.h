// The decoration of particle liquid. Each piece belongs to one particle, so it moves with the
// liquid, and it grows and shrinks rather than pops. Each `canvas` is in cells.
#pragma once

#include "draw/particles/beads.h"

// Air that churned liquid carries, and the bubbles of fizzy liquid.
void sparkle_bubbles(const Cloud *cloud, const Canvas *canvas);
// Froth on the surface, and fine spray beside churned drops.
void sparkle_foam(const Cloud *cloud, const Canvas *canvas);
void sparkle_grains(const Cloud *cloud, const Canvas *canvas);
void sparkle_drops(const Cloud *cloud, const Canvas *canvas, const Beads *beads);
