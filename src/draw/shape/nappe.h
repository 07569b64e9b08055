// The nappe of a stream that runs over a lip: it carries the pool's surface on, with no step.
#pragma once

#include "draw/shape/jet.h"
#include "draw/shape/vessel/contents.h"

// The flow where it crosses the lip, in the level frame. Heights are along `over`, from the lip.
typedef struct Crest {
    Vec2 lip, over, back; // `back` leads into the vessel
    Vec2 mouth;           // a unit vector from this lip to the other
    double span;          // and how far that is
    bool faces_up;
    double wet;       // the height to which the mouth is under the surface
    double thickness; // as drawn
} Crest;

// Its own lip and the other of that mouth, in the vessel's own frame.
void nappe_lips(const Shaper *shaper, const FrameStream *stream, Vec2 lips[2]);
Crest nappe_crest(const Shaper *shaper, const Contents *contents, const FrameStream *stream,
                  double width);
// How far beyond the stream's own width its nappe may reach; 0 unless it is attached to a lip.
double nappe_reach(const Shaper *shaper, const FrameStream *stream);
// Fits the start of the line between the lip and the surface, and leads it back into the pool.
void nappe_fit(const Shaper *shaper, const FrameStream *stream, JetLine *line);
