// Whose a stream is.
#pragma once

#include "frame/frame.h"
#include "scene/scene.h"

// The tap, pipe, vessel or tower that it comes from.
static inline uint32_t stream_object(const Scene *scene, const FrameStream *stream) {
    return stream->source == STREAM_TAP    ? scene->taps.items[stream->from].object
           : stream->source == STREAM_PIPE ? scene->pipes.items[stream->from].object
                                           : scene->vessels.items[stream->from].object;
}
