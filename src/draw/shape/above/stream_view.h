// Streams from above. Each falls in the middle plane, and lands in the middle of a surface.
#pragma once

#include "draw/shape/nappe.h"

// Takes a line from the world to the picture's plane. If it has landed it gets a foot, which flares
// on a liquid, and which the trim that is returned rounds off.
StreamTrim stream_view_project(const Shaper *shaper, JetLine *line, bool landed, bool on_liquid);
// Adds the end of a stream's item again, in front of the far half of the surface that it falls
// into.
void stream_view_add_end(const Shaper *shaper, const FrameStream *stream, DrawItem item,
                         bool on_particles);
// Of the streams that pass through a box of the picture's plane. Interned.
Area stream_view_silhouettes(const Shaper *shaper, Box box);
