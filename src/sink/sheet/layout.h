// Gives each frame of a sheet its page and its place.
#pragma once

#include "sink/sheet/sheet.h"

// A clip stays on one page if it fits, even if a sprite must then be stored on two. `effort` is the
// packer's, for each page.
void layout_packed(Sheet *sheet, uint64_t effort);
// Frames in order, in rows of equal cells. All must be of one size.
bool layout_grid(Sheet *sheet, Error *error);
