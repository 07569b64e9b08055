// Letters as Cairo paths.
#pragma once

#include <cairo.h>
#include <hb.h>

// Adds a glyph's outline to the current path, in the font's units with y up.
void glyph_path(cairo_t *cairo, hb_font_t *font, hb_codepoint_t glyph);
