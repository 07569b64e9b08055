// The scene's `captions`, `caption_style`, `narration` and `language`.
#pragma once

#include "scene/read/loader.h"

typedef struct SpeechSpec {
    const Node *captions, *style, *narration, *language;
} SpeechSpec;

// Rows of the scene's own table.
extern const KeyTable SPEECH_KEYS;

// Burnt-in captions become the labels of one last object, named `captions`.
void captions_read(Loader *loader, const SpeechSpec *spec);
// Once the video's length is known.
void captions_settle(Loader *loader, const SpeechSpec *spec);
