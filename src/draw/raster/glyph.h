// Letters as Cairo paths, so that every machine draws the same pixels.
#pragma once

#include <cairo.h>

#include "typeset/label.h"

// Each adds to the current path, in a user space whose y is up.
void glyph_path(cairo_t *cairo, const Glyph *glyphs, size_t count);
void glyph_label_path(cairo_t *cairo, ShortText text);
