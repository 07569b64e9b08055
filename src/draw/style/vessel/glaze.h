// The light on china, clay and metal.
#pragma once

#include "draw/style/shape_paints.h"
#include "draw/style/vessel/bulge.h"

typedef struct Glaze {
    Ware ware; // glass stands for a matt stopper
    Color color;
    Vec2 light;   // towards it, in user space
    double shade; // by which all of it is darker, and has less shine
    double foot;  // by which its lowest part is darker still
} Glaze;

// Sets the source.
void glaze_use(const Canvas *canvas, const Bulge *bulge, Glaze glaze);
// Fills an area in a style with no gradients. With cel shading, what is within `reach` of its edge
// is in shade where that faces away from the light.
void glaze_fill_tones(const Canvas *canvas, Area area, Glaze glaze, Vec2 reach);
