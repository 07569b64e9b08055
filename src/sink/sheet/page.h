// The pixels of a sheet's pages, and their PNG files.
#pragma once

#include "sink/sheet/palette.h"

// Its pixels are as they are stored: straight, with colour bled into the transparent ones, unless
// `premultiplied`. `used` gets how many of them belong to sprites and their extrusion.
Picture sheet_page_compose(const Sheet *sheet, uint32_t page, bool premultiplied, size_t *used);

// Appends a whole file, which bears the page's number. `palette` may be NULL.
void sheet_page_encode(const Picture *texels, uint32_t page, const SheetPalette *palette,
                       Bytes *out);
// Whether a file is one that sheet_page_encode() made for a page of this number.
bool sheet_page_is_ours(const char *path, uint32_t page);
