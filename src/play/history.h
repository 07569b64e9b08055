// What charts plot: traced values at fixed simulated times, so that a frame's history is the same
// whichever frames came before it.
#pragma once

#include "base/error.h"
#include "frame/frame.h"
#include "scene/scene.h"

typedef bool FrameSource(void *context, double time, Frame *frame, Error *error);

// All zeros is empty.
typedef struct History {
    ARRAY(double) values;
    size_t rows;
} History;

// Fills `frame` from `source`, with its history. It asks for the samples that it lacks on the way,
// earliest first.
bool history_frame(History *history, const Scene *scene, FrameSource *source, void *context,
                   double time, Frame *frame, Error *error);
void history_free(History *history);
