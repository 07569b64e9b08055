// The line along which a stream is drawn, in the picture's plane.
#pragma once

#include "draw/shape/jet.h"

typedef struct DrawnJet {
    JetLine line;
    const StreamNode *landing; // as from landing_of()
    double dip;                // how far it is carried on under a surface
    StreamTrim trim;           // from above
    TongueShape tongue;        // with no layers if it has none
} DrawnJet;

// The shaper is set for the stream's object. Free the line.
DrawnJet jet_draw(const Shaper *shaper, const FrameStream *stream);
// Round all that jet_draw() can give.
Box jet_bounds(const Shaper *shaper, const FrameStream *stream);
// One of its nodes. A steady flow wavers by a nanolitre, which must not count as a change.
StreamNode jet_node(const Shaper *shaper, const FrameStream *stream, uint32_t index);
// Smooth noise from -1 to 1 that travels with the liquid, and repeats with a loop.
double jet_noise(const Shaper *shaper, const FrameStream *stream, double born, double period);
