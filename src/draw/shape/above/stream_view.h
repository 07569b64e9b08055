// Streams from above. Each falls in the middle plane, and lands in the middle of a surface.
#pragma once

#include "draw/shape/shaper.h"

// Adds the end of a stream's item again, in front of the far half of the surface that it falls
// into.
void stream_view_add_end(const Shaper *shaper, const FrameStream *stream, DrawItem item,
                         bool on_particles);
// Of the streams that pass through a box of the picture's plane, less their soft edges. Interned.
Area stream_view_silhouettes(const Shaper *shaper, Box box);
// The same of just the roots that leave one vessel.
Area stream_view_roots(const Shaper *shaper, uint32_t vessel);
