// The root of a stream that runs over a lip: it carries the pool's surface on, with no step.
#pragma once

#include "draw/canvas.h"
#include "draw/ribbon.h"

// A point of a stream as it is drawn.
typedef struct JetPoint {
    RibbonPoint ribbon;
    double born;   // when it left its source
    double pooled; // 1 while it is part of the pool, easing to 0 as it falls free
    double proud;  // how much of its width stands above the pool's surface
} JetPoint;

typedef ARRAY(JetPoint) JetLine;

// How far beyond the stream's own width its root may reach; 0 unless it is attached to a lip.
double tongue_reach(const Canvas *canvas, const FrameStream *stream);
// Fits the start of the line between the lip and the surface, and leads it back into the pool.
void tongue_shape(const Canvas *canvas, const FrameStream *stream, JetLine *line);
