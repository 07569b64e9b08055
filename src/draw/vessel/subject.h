// One vessel in one frame, gathered for drawing.
#pragma once

#include "draw/vessel/look.h"

typedef struct Subject {
    uint32_t index;
    const Vessel *vessel;
    const Shape *shape;
    const Look *look;
    Pose pose;
    const FrameLayer *layers; // bottom first
    uint32_t layer_count;
} Subject;

Subject subject_of(const Canvas *canvas, uint32_t vessel);
// The vessel's own colour for its glass, or else `usual`.
Color subject_glass_color(const Canvas *canvas, const Subject *subject, Color usual);
// A layer's colour, which is grey while it is hidden.
Color subject_layer_color(const FrameLayer *layer);
// In the `pixel` style, shifts the world so that the vessel sits on whole pixels: its two sides
// then match, and keep their shape as it moves.
void subject_snap(const Canvas *canvas, const Subject *subject);
