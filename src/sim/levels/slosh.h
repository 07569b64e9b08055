// Standing waves on a level surface: a few damped modes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/vec2.h"

#define SLOSH_MODES 4

// `across` runs from -1 at the left end of the surface to 1 at the right.
typedef struct Slosh {
    double heights[SLOSH_MODES], speeds[SLOSH_MODES];
    double pushes[SLOSH_MODES]; // where streams would hold each mode during this step
    double owed;                // the part of a jolt that was too much for one step
} Slosh;

typedef struct SloshBasin {
    double width, depth;
    bool round;
    double gravity;
    double mobility;  // see liquid_mobility
    double lean;      // the slope at which the vessel's motion would hold the surface
    double freeboard; // from the level up to the lower lip
} SloshBasin;

// A stream presses the surface down by `depth`.
void slosh_press(Slosh *slosh, double across, double depth);
void slosh_step(Slosh *slosh, const SloshBasin *basin, double timestep);
bool slosh_is_calm(const Slosh *slosh);

double slosh_height(const double *heights, double across);
// Of the straight line that fits best, as a rise over half the width.
double slosh_rise(const double *heights);
