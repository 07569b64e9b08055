// The streams of a frame, part of the way to those of another.
#pragma once

#include "frame/frame.h"

// Adds them to `out`, whose vessels are blended already. A stream that runs from the same source in
// both frames bends from one course to the other; the rest thin out or swell.
void loop_streams_blend(const Frame *a, const Frame *b, double share, Frame *out);
