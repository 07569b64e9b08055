// Short text in the built-in font, with no markup.
#pragma once

#include "typeset/lettering.h"

typedef struct ShortText {
    const char *utf8;
    Vec2 at;
    // The point of the text that lies on `at`: x from 0 (left) to 1 (right), y from 0 (top of
    // capitals) to 1 (baseline).
    Vec2 anchor;
    double size; // of an em
    bool bold;
} ShortText;

// The caller frees them.
Glyphs label_set(ShortText text);
double label_width(const char *utf8, double size);
