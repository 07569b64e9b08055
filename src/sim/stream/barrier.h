// Lines that a parcel of a stream slides along and never crosses.
#pragma once

#include "geom/outline.h"

typedef struct Barrier {
    Outline line;
    bool closed;
    double reach;     // how far from the line a parcel's centre keeps
    const bool *gaps; // for each edge, whether it is left out; or NULL
} Barrier;

// A parcel on its way through one step, in the barrier's frame.
typedef struct Slide {
    Vec2 at, rest; // where it is, and how far it has still to go
    bool touched;  // in the last stride
    Vec2 normal;   // away from the line, where it last touched
} Slide;

// Moves as far as is safe at once. Returns false when there is nothing left to go.
bool barrier_stride(const Barrier *barrier, Slide *slide);
bool barrier_separates(const Barrier *barrier, Vec2 a, Vec2 b);
