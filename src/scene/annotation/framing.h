// Works out what the scene leaves unsaid of its camera: it fits the objects and their labels into
// the room that titles, charts and captions leave on the screen.
#pragma once

#include "scene/read/loader.h"

// It also warns of text that is too large or too small to read.
void framing_apply(Loader *loader);
