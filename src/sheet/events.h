// What happens in a clip, for a game to hang its sounds and effects on.
#pragma once

#include "sheet/data.h"

// Adds those since the frame before. An event belongs to the first frame that shows it has
// happened.
void events_note(ClipData *data, const Frame *frame);

// The tap or the vessel that a stream comes from.
const char *events_source_name(const Scene *scene, const FrameStream *stream);
