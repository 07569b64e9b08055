// The nappe of a stream that runs over a lip: it carries the pool's surface on, with no step.
#pragma once

#include "draw/shape/shaper.h"
#include "geom/ribbon.h"

// A point of a stream's centre line, while it is being shaped.
typedef struct JetPoint {
    RibbonPoint ribbon;
    double born;          // when it left its source
    double pooled, proud; // as in a StreamPoint
} JetPoint;

typedef ARRAY(JetPoint) JetLine;

// How far beyond the stream's own width its nappe may reach; 0 unless it is attached to a lip.
double nappe_reach(const Shaper *shaper, const FrameStream *stream);
// Fits the start of the line between the lip and the surface, and leads it back into the pool.
void nappe_fit(const Shaper *shaper, const FrameStream *stream, JetLine *line);
