// The built-in styles, and the keys that choose one.
#pragma once

#include "keys/table.h"
#include "scene/style.h"

// Each has the one row `style`, which stores a `const Style *`.
extern const KeyTable SCENE_STYLE_KEYS, OBJECT_STYLE_KEYS;

// For text and charts, which big pixels would make unreadable.
const Style *style_for_annotations(void);
