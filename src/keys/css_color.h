// Colours as CSS writes them.
#pragma once

#include "base/color.h"
#include "keys/names.h"

// A name, `transparent`, #rgb[a], #rrggbb[aa], rgb(), hsl(), hwb(), lab(), lch(), oklab() or
// oklch().
bool css_color_parse(const char *text, Color *color);
NameList css_color_names(void);
