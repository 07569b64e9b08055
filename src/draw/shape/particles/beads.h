// Liquid too thin to show in the density, as one oval for each particle. An oval has the area and
// the lie of the particles that travel with it, so those of a thread overlap into a line of the
// thread's true width, and that of a lone particle is a drop.
#pragma once

#include "draw/shape/particles/cloud.h"

typedef struct Bead {
    Vec2 center;
    Vec2 axis;            // a unit vector; a drop's head is at this end
    double length, width; // from the centre
    double alone;         // 1 for a drop, 0 in a thread
    uint32_t point;       // in the cloud
} Bead;

typedef ARRAY(Bead) Beads;

Beads beads_find(const Cloud *cloud);
// Appends its outline, counter-clockwise and `grow` larger all round, cut off at solids.
void bead_outline(const Cloud *cloud, const Bead *bead, double grow, Points *out);
