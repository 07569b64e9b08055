// Gives each frame of a sheet its page and its place.
#pragma once

#include "sheet/sheet.h"

// Where an earlier export put a frame.
typedef struct FrameHome {
    bool known;
    uint32_t page;
    int32_t x, y; // of its top left corner, with y down, from any point of that page
} FrameHome;

static inline bool frame_has_moved(const SheetFrame *frame, FrameHome home) {
    return home.known && home.page != frame->page;
}

// A clip stays on one page if it fits, even if a sprite must then be stored on two. `effort` is the
// packer's, for each page.
void layout_packed(Sheet *sheet, uint64_t effort);
// Lays a packed sheet out again if a frame has left its page, so that only those move for which
// their page has no room. This may split a clip, or leave a page empty.
void layout_keep_pages(Sheet *sheet, const FrameHome *homes, uint64_t effort);
// Frames in order, in rows of equal cells. All must be of one size.
bool layout_grid(Sheet *sheet, Error *error);
