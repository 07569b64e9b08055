// From above, where a stream leaves a tipped vessel. It starts as broad as the liquid shows in the
// mouth, and the surface runs on over it as a tongue.
#pragma once

#include "draw/shape/jet.h"

bool root_is_needed(const Shaper *shaper, const FrameStream *stream);
// Whether any stream has one in that vessel.
bool root_is_in_mouth(const Shaper *shaper, uint32_t vessel);
// Round its root, in the picture's plane.
Box root_bounds(const Shaper *shaper, const FrameStream *stream);
// Replaces the start of a line that is in the picture's plane, and has at least two points.
TongueShape root_fit(const Shaper *shaper, const FrameStream *stream, StreamNode first,
                     JetLine *line);
