// The built-in styles.
#pragma once

#include "scene/style.h"

typedef enum BuiltInStyle {
    STYLE_GLASS,
    STYLE_FLAT,
    STYLE_TOON,
    STYLE_PIXEL,
    STYLE_DIAGRAM,
    STYLE_DEBUG,
    STYLE_COUNT,
} BuiltInStyle;

extern const Style BUILT_IN_STYLES[STYLE_COUNT];

// For text and charts, which big pixels would make unreadable.
const Style *style_for_annotations(void);
