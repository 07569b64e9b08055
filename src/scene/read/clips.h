// The `clips` key.
#pragma once

#include "scene/read/loader.h"

extern const KeyType KEY_CLIPS; // const Node *
extern const KeyTable CLIP_KEYS;

// `clips` may be NULL.
void clips_read(Loader *loader, const Node *clips);
// Once the video's length is known.
void clips_settle(Loader *loader, const Node *clips);
