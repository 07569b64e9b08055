// A picture cut into tiles, numbered row by row, so that what stays the same need not be touched.
#pragma once

#include "base/memory.h"
#include "base/picture.h"

enum { TILE_WIDTH = 32, TILE_HEIGHT = 16, TILE_AREA = TILE_WIDTH * TILE_HEIGHT };

// A hash of what each tile holds: where two are equal, so are the pixels. Empty if it is not known.
typedef ARRAY(uint64_t) TileDigests;

static inline size_t tiles_across(const Picture *picture) {
    return (size_t)(picture->width + TILE_WIDTH - 1) / TILE_WIDTH;
}

static inline size_t tiles_count(const Picture *picture) {
    return tiles_across(picture) * ((size_t)(picture->height + TILE_HEIGHT - 1) / TILE_HEIGHT);
}
