// The pixels of a sheet's pages, and their PNG files.
#pragma once

#include "sheet/palette.h"

// Its pixels are as they are stored: straight, with colour bled into the transparent ones, unless
// `premultiplied`. `used` gets how many of them belong to sprites and their extrusion.
Picture sheet_page_compose(const Sheet *sheet, uint32_t page, bool premultiplied, size_t *used);

// Appends a whole file, which bears the page's number and the sheet's suffix. `palette` may be
// NULL.
void sheet_page_encode(const Sheet *sheet, uint32_t page, const Picture *texels,
                       const SheetPalette *palette, Bytes *out);
// Whether the file that has this page's name bears its mark.
bool sheet_page_is_ours(const Sheet *sheet, uint32_t page);
// Release 0.1.0 wrote it, and kept no digests.
bool sheet_page_is_unrecorded(const Sheet *sheet, uint32_t page);
// Whether there is such a file, and it does not.
bool sheet_page_is_foreign(const Sheet *sheet, uint32_t page);
