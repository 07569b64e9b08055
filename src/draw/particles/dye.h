// Which colour particle liquid has where. Liquids that do not mix meet along a sharp line.
#pragma once

#include "draw/particles/light.h"
#include "geom/contour.h"

// One liquid, or all those that mix.
typedef struct Dye {
    const Liquid *liquid;
    Color color;        // of its first particle
    float *channels[4]; // red, green, blue and alpha; NULL if all its particles have one colour
    float *mass;        // its own part of the cloud's; NULL if it is the only dye
    Loops region;       // where it covers the dyes before it
    Loops droplets;     // its particles that are scattered through another dye
} Dye;

typedef ARRAY(Dye) Dyes;

// What a style makes of a liquid's colour.
typedef Color Tone(const Liquid *liquid, Color color);

Dyes dyes_find(const Cloud *cloud);
void dyes_free(Dyes *dyes);

// Sets a source that is right wherever there is liquid, so that one fill draws them all without
// a seam. `canvas` is in cells. `tone` and `light` may be NULL.
void dyes_set_source(const Dyes *dyes, const Cloud *cloud, const Canvas *canvas, Tone *tone,
                     const Light *light);
