// Moments as --at and --frames name them, and as golden.json remembers them.
#pragma once

#include "play/moments.h"

// Each adds to the list, or refuses and adds nothing.
bool selection_add_time(Moments *moments, const Scene *scene, const char *text, Error *error);
// A-B, A- or A, or NULL for all. They are the clip's frames, unless that is NULL.
bool selection_add_frames(Moments *moments, const Scene *scene, const Clip *clip, const char *range,
                          Error *error);
