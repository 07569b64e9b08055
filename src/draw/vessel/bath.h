// The layers in a vessel as they are drawn, ripples included. All is in the level frame: the world,
// turned so that y is against gravity.
#pragma once

#include "draw/vessel/subject.h"

// An impact, in the level frame.
typedef struct Splash {
    const FrameImpact *impact;
    Vec2 at;
    double age;
    double reach; // cm: the size of what it stirs up
    double heap;  // cm: how high a running stream of it piles up before it spreads
} Splash;

typedef struct Bath {
    Subject subject;
    Pose level;  // from the level frame to the world
    Pose pose;   // from the vessel's own frame to the level frame
    Box box;     // of the inside
    double brim; // the y of the lower lip
    ARRAY(Splash) splashes;
    Points *tops; // for each layer, left to right
} Bath;

// Whether this style and size of picture show ripples, bubbles and droplets in a vessel.
bool bath_is_decorated(const Canvas *canvas, const Subject *subject);

// Unless it is `stirred`, it has no splashes and no ripples.
Bath bath_make(const Canvas *canvas, uint32_t vessel, bool stirred);
void bath_free(Bath *bath);

// The y of a layer's top at `x`.
double bath_top(const Bath *bath, uint32_t layer, double x);
// The y of a layer's top and of its bottom at rest.
Vec2 bath_range(const Bath *bath, uint32_t layer);
// Where the level line at `y` first enters the inside and last leaves it; x is the left end.
Vec2 bath_chord(const Bath *bath, double y);
// Adds to the path all that is below a layer's top, or only a strip of `depth` under it.
void bath_path(const Canvas *canvas, const Bath *bath, uint32_t layer, double depth);
