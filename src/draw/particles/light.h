// How the `glass` style lights particle liquid.
#pragma once

#include "draw/particles/cloud.h"

// Planes on the cloud's lattice, each from 0 to 1.
typedef struct Light {
    float *thin;    // at the free edge, and in threads and drops
    float *deep;    // under liquid
    float *contact; // beside a solid
    float *facing; // from -1 to 1 instead: how far the body, seen as a cushion, slopes to the light
    float *foam;
    float *mottle; // a pattern that moves with glowing liquid; NULL if there is none
} Light;

Light light_find(const Cloud *cloud);
void light_free(Light *light);

// The colour that liquid of this colour shows at a node. `border` rises to 1 where it meets
// another.
Color light_tone(const Light *light, size_t node, const Liquid *liquid, Color color, double border);
// The colour of the band along its free surface.
Color light_band(const Liquid *liquid, Color color);
// How foamy one particle looks, from 0 to 1.
double light_foam(const Cloud *cloud, size_t index);
