// Falling liquid.
#pragma once

#include "draw/list.h"

// Adds an item for each of the frame's streams, as part of the tap or vessel that it comes from.
void stream_list(const Canvas *canvas, DrawList *list);
// The tap, vessel or tower that it comes from.
uint32_t stream_object(const Scene *scene, const FrameStream *stream);
