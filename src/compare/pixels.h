// How two pictures of one size differ. Their pixels are straight here, not premultiplied: undoing
// that would lose levels where alpha is low.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/picture.h"

typedef struct Tolerance {
    int32_t levels; // a pixel is changed when a channel, or alpha, is off by more than this
    int32_t pixels; // a picture passes with up to so many changed pixels
} Tolerance;

typedef struct Difference {
    size_t unequal; // pixels that differ at all
    size_t changed; // those past the tolerated levels
    // The first pixel, in reading order, that is off by the most.
    int32_t levels, x, y;
    uint32_t expected, actual;
} Difference;

Difference pixels_compare(const Picture *expected, const Picture *actual, int32_t tolerated);

// An opaque picture: `expected` in pale grey, changed pixels in red with a frame around each
// cluster of them, and tolerated ones in amber.
Picture pixels_highlight(const Picture *expected, const Picture *actual, int32_t tolerated);
