// Strips that follow the free surface: its light band, its shade and the gloss of jelly.
#pragma once

#include "draw/shape/particles/rim.h"

// Lengths are in cells.
typedef struct SurfaceBand {
    Vec2 light;   // it is widest where the surface faces this way
    double focus; // and gone where the cosine of the angle to that is below this
    double width, least;
    double inset;       // from the edge; with none it also covers the edge's own pixels
    uint32_t materials; // a bit for each Material that has it, or 0 for all
} SurfaceBand;

// It may reach out of the liquid.
Loops band_find(const Cloud *cloud, const Rim *rim, SurfaceBand band);
