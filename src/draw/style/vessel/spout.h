// What an opaque pot's spout needs to read as one from above. User space is that of its view.
#pragma once

#include "draw/shape/shapes.h"

// One mouth. Its centre line is a loop that runs clockwise if the mouth is seen into: the far
// half from left to right, and then the near half, with as many points.
typedef struct WareLip {
    Points line;
    double width;
    bool spout;
} WareLip;

// The nth of its view's rims. A spout's is thin, and is cut on a slant so that it always shows.
WareLip spout_lip(const GlassShape *glass, size_t mouth);
void spout_lip_free(WareLip *lip);
// The silhouette of its bowl, with no kink where the underside of a spout leaves the belly.
Loops spout_faired_bowl(const GlassShape *glass);
