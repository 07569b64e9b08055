// Sets marked-up text in lines: fonts, direction, shaping, wrapping and alignment.
#pragma once

#include "typeset/markup.h"

// ALIGN_START is left, or right in a paragraph of Arabic or Hebrew.
typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_START } Align;

typedef struct Setting {
    const Typeface *typeface;
    const char *const *values; // what each live value reads now
    double width;              // ems, at which lines wrap; 0 for never
    double spacing;            // ems from one baseline to the next
    Align align;
} Setting;

// Its height is that of capitals, and its depth reaches the last baseline, unless a formula needs
// more.
Lettering paragraph_set(Markup markup, const Setting *setting);
