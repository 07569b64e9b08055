// The scene's `background`: a colour, a gradient or a picture.
#pragma once

#include "scene/read/loader.h"

extern const KeyType KEY_BACKGROUND; // Background
extern const KeyTable BACKGROUND_KEYS;
