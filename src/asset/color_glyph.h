// Glyphs with colours of their own, such as emoji: PNG pictures (the tables CBDT and sbix), or
// layers of outlines (COLR version 0). Any thread may ask for them.
#pragma once

#include <hb.h>

#include "asset/image.h"
#include "base/color.h"

bool color_glyphs_exist(hb_font_t *font);
// Call it once, before the font is shared. The font then keeps the pictures that were asked for.
void color_glyphs_prepare(hb_font_t *font);

// NULL if the glyph is no picture. It fills the glyph's extents.
const Image *color_glyph_picture(hb_font_t *font, uint32_t glyph);

typedef struct GlyphLayer {
    uint32_t glyph;
    Color color;
} GlyphLayer;

// From the bottom; false past the last. Some layers take the text's colour, and all its alpha.
bool color_glyph_layer(hb_font_t *font, uint32_t glyph, uint32_t index, Color text,
                       GlyphLayer *layer);
