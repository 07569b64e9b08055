// Letters as Cairo paths, so that every machine draws the same pixels.
#pragma once

#include <cairo.h>

#include "draw/raster/canvas.h"
#include "typeset/label.h"

// Each adds to the current path, in a user space whose y is up. Glyphs with colours of their own
// are left out.
void glyph_path(cairo_t *cairo, const Glyph *glyphs, size_t count);
void glyph_label_path(cairo_t *cairo, ShortText text);
// Paints those that were left out, as opaque as `color`, the text's. The path must be empty.
void glyph_paint_colored(const Canvas *canvas, const Glyph *glyphs, size_t count, Color color);
