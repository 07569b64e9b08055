// A frame's measures as annotations read them: to the six decimals of the trace.
#pragma once

#include "draw/shape/shaper.h"
#include "scene/annotation/stage.h"

// With no view yet.
Stage reading_stage(const Scene *scene, const Frame *frame);
Stage reading_of(const Shaper *shaper);
// The simulated time of a row of the history.
double reading_sample_time(const Scene *scene, size_t row);
