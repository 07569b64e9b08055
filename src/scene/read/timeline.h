// The scene's `timeline`: pauses, slow motion and replays.
#pragma once

#include "scene/read/loader.h"

extern const KeyTable PASSAGE_KEYS;

// Returns the latest simulated time that it names, or -1.
double timeline_read(Loader *loader, const Node *list);
// Once the duration is known.
void timeline_settle(Loader *loader, const Node *list);
