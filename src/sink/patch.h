// Rectangles of a picture: most frames differ from the last in only a part.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/picture.h"

typedef struct Patch {
    int32_t x, y, width, height;
} Patch;

Patch patch_whole(const Picture *picture);
// The least that holds every pixel that differs, or the whole without `previous`. Formats cannot
// store nothing, so equal pictures give one pixel.
Patch patch_changed(const Picture *previous, const Picture *picture);
// The same for the pixels that are not transparent.
Patch patch_visible(const Picture *picture);

static inline size_t patch_area(Patch patch) {
    return (size_t)patch.width * (size_t)patch.height;
}

// `row` counts from the patch's top.
static inline uint32_t *patch_row(const Picture *picture, Patch patch, int32_t row) {
    return picture->pixels + (size_t)(patch.y + row) * (size_t)picture->width + (size_t)patch.x;
}

bool patch_is_opaque(const Picture *picture, Patch patch);
// Its pixels, not premultiplied, as a new picture.
Picture patch_straight(const Picture *picture, Patch patch);
// The patch of an opaque picture as a new one, in which the pixels that equal those of `previous`
// are transparent. Laid over that, it gives the same, and it compresses far better.
Picture patch_overlay(const Picture *previous, const Picture *picture, Patch patch);
