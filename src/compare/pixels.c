#include "compare/pixels.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const uint32_t CHANGED = 0xffff0000, TOLERATED = 0xffffb000, FRAME = 0xff0050ff;

// Squares of the picture, with a spare one on every side.
typedef struct Cells {
    int32_t side, columns, rows;
    bool *near; // to a changed pixel
} Cells;

static int32_t levels_apart(uint32_t a, uint32_t b) {
    int32_t most = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const int32_t gap = abs((int32_t)(a >> shift & 0xff) - (int32_t)(b >> shift & 0xff));
        most = gap > most ? gap : most;
    }
    return most;
}

Difference pixels_compare(const Picture *expected, const Picture *actual, int32_t tolerated) {
    Difference found = {0};
    const size_t width = (size_t)expected->width;
    for (int32_t y = 0; y < expected->height; y++) {
        const uint32_t *a = expected->pixels + (size_t)y * width;
        const uint32_t *b = actual->pixels + (size_t)y * width;
        if (memcmp(a, b, width * sizeof *a) == 0) {
            continue;
        }
        for (size_t x = 0; x < width; x++) {
            if (a[x] == b[x]) {
                continue;
            }
            const int32_t levels = levels_apart(a[x], b[x]);
            found.unequal++;
            found.changed += levels > tolerated;
            if (levels > found.levels) {
                found =
                    (Difference){found.unequal, found.changed, levels, (int32_t)x, y, a[x], b[x]};
            }
        }
    }
    return found;
}

static uint32_t pale(uint32_t pixel) {
    const uint32_t luma =
        (54 * (pixel >> 16 & 0xff) + 183 * (pixel >> 8 & 0xff) + 19 * (pixel & 0xff)) >> 8;
    const uint32_t ink = (255 - luma) * (pixel >> 24) / 1024;
    return 0xff000000 | (255 - ink) * 0x010101;
}

static bool *cell_at(const Cells *cells, int32_t column, int32_t row) {
    return &cells->near[(size_t)(row + 1) * (size_t)(cells->columns + 2) + (size_t)(column + 1)];
}

static void mark_around(const Cells *cells, int32_t x, int32_t y) {
    for (int32_t row = y / cells->side - 1; row <= y / cells->side + 1; row++) {
        memset(cell_at(cells, x / cells->side - 1, row), true, 3 * sizeof(bool));
    }
}

static bool is_near(const Picture *picture, const Cells *cells, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height &&
           *cell_at(cells, x / cells->side, y / cells->side);
}

static void frame_cell(Picture *picture, const Cells *cells, int32_t left, int32_t top) {
    const int32_t reach = (cells->side + 5) / 6;
    for (int32_t y = top; y < top + cells->side && y < picture->height; y++) {
        uint32_t *row = picture->pixels + (size_t)y * (size_t)picture->width;
        for (int32_t x = left; x < left + cells->side && x < picture->width; x++) {
            const bool inside = is_near(picture, cells, x - reach, y - reach) &&
                                is_near(picture, cells, x + reach, y - reach) &&
                                is_near(picture, cells, x - reach, y + reach) &&
                                is_near(picture, cells, x + reach, y + reach);
            if (!inside && row[x] != CHANGED) {
                row[x] = FRAME;
            }
        }
    }
}

Picture pixels_highlight(const Picture *expected, const Picture *actual, int32_t tolerated) {
    const int32_t width = expected->width, height = expected->height;
    // A frame takes the same share of any picture, so it still shows in a thumbnail.
    const int32_t side = 4 + (width > height ? width : height) / 80;
    Cells cells = {side, width / side + 1, height / side + 1, NULL};
    cells.near = mem_alloc((size_t)(cells.columns + 2) * (size_t)(cells.rows + 2), sizeof(bool));
    Picture picture = picture_create(width, height);
    size_t at = 0;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++, at++) {
            const uint32_t a = expected->pixels[at], b = actual->pixels[at];
            if (a == b) {
                picture.pixels[at] = pale(a);
            } else if (levels_apart(a, b) <= tolerated) {
                picture.pixels[at] = TOLERATED;
            } else {
                picture.pixels[at] = CHANGED;
                mark_around(&cells, x, y);
            }
        }
    }
    for (int32_t row = 0; row < cells.rows; row++) {
        for (int32_t column = 0; column < cells.columns; column++) {
            if (*cell_at(&cells, column, row)) {
                frame_cell(&picture, &cells, column * side, row * side);
            }
        }
    }
    mem_free(cells.near);
    return picture;
}
