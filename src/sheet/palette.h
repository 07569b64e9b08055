// One palette with alpha for all the pages of a sheet, chosen by libimagequant. There is no dither,
// which would shimmer from frame to frame.
#pragma once

#include "sheet/sheet.h"

enum { SHEET_PALETTE_LEAST = 2, SHEET_PALETTE_MOST = 256 };

typedef struct SheetPalette {
    uint32_t colors[SHEET_PALETTE_MOST]; // as the pages store them
    uint32_t count;
    uint32_t clear; // the first so many are transparent, and carry the colours that bleed
    bool premultiplied;
} SheetPalette;

// Keeps the sprites' colours exactly if there are few enough.
SheetPalette sheet_palette_choose(const Sheet *sheet);
// An index for each texel; the caller frees them.
uint8_t *sheet_palette_map(const SheetPalette *palette, const Picture *texels);
