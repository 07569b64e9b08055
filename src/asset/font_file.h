// Reads a TrueType, OpenType, WOFF or WOFF2 file.
#pragma once

#include <hb.h>

#include "base/error.h"

// `index` is Fontconfig's: the face of a collection, and in its upper half a variable font's named
// instance. NULL for a font whose glyphs we cannot draw. Any thread may use the font.
hb_font_t *font_file_open(const char *path, uint32_t index, Error *error);
