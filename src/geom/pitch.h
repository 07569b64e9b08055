// The view from above. It is orthographic, and z runs from the plane of the scene to the viewer.
// What it gives lies in the picture's plane, which from the side is the world itself.
#pragma once

#include "geom/box.h"

typedef struct Pitch {
    double cosine, sine;
} Pitch;

static inline Pitch pitch_make(double degrees) {
    Pitch pitch = {1, 0};
    maths_sincos_degrees(degrees, &pitch.sine, &pitch.cosine);
    return pitch;
}

static inline Vec2 pitch_project(Pitch pitch, Vec2 at, double z) {
    return vec2(at.x, at.y * pitch.cosine - z * pitch.sine);
}

// The point at depth `z` that shows at `seen`.
static inline Vec2 pitch_unproject(Pitch pitch, Vec2 seen, double z) {
    return vec2(seen.x, (seen.y + z * pitch.sine) / pitch.cosine);
}

// Around a box that reaches `half_depth` to the front and to the back.
static inline Box pitch_bounds(Pitch pitch, Box box, double half_depth) {
    return (Box){pitch_project(pitch, box.low, half_depth),
                 pitch_project(pitch, box.high, -half_depth)};
}
