// How two pictures of one size differ. Their pixels are straight here, not premultiplied: undoing
// that would lose levels where alpha is low.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/picture.h"
#include "base/pixel_box.h"

typedef struct Tolerance {
    int32_t levels; // a pixel is changed when a channel, or alpha, is off by more than this
    int32_t pixels; // a picture passes with up to so many changed pixels
    const PixelBox *ignored; // where no pixel counts as changed
    size_t ignored_count;
} Tolerance;

typedef struct Difference {
    size_t unequal; // pixels that differ at all
    size_t changed; // those past the tolerated levels, and not ignored
    // The first pixel, in reading order, that is off by the most and not ignored.
    int32_t levels, x, y;
    uint32_t expected, actual;
} Difference;

Difference pixels_compare(const Picture *expected, const Picture *actual, Tolerance tolerance);

bool pixels_all_ignored(Tolerance tolerance, int32_t width, int32_t height);

// An opaque picture: `expected` in pale grey, changed pixels in red with a frame around each
// cluster of them, tolerated ones in amber, and ignored regions hatched in green.
Picture pixels_highlight(const Picture *expected, const Picture *actual, Tolerance tolerance);
