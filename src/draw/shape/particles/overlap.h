// Blends the liquid of two frames, where a loop's end leads into its start.
#pragma once

#include "draw/shape/particles/cloud.h"

// Takes a cloud whose density is the weighted mean of the two frames', and makes its edge travel
// from one frame's to the other's as the weights change. Fills `parts`.
void overlap_morph(Cloud *cloud);
