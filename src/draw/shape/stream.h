// Whose a stream is.
#pragma once

#include "frame/frame.h"
#include "scene/scene.h"

// The tap, vessel or tower that it comes from.
uint32_t stream_object(const Scene *scene, const FrameStream *stream);
