// A sparse grid, as strips of eight cells in a row, sorted by row and then by column.
//
// Cell `strip * STRIP + lane` has its left and right neighbours beside it in memory, so stencils
// are plain vector loads. Strips count from 1; strip 0 stands for every missing one and holds
// zeros.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { STRIP = 8, STRIP_BIAS = 1 << 24 };

// The row above the strip's column, each made positive by a bias.
typedef uint64_t StripKey;
#define STRIP_ROW ((StripKey)1 << 32)

typedef struct Strips {
    StripKey *keys;
    uint32_t *up, *down;
    size_t count, capacity;
} Strips;

// Strips `first` up to, but not including, `end`.
typedef struct StripRange {
    size_t first, end;
} StripRange;

// What to add to a cell's index to reach the next cell along each axis. Steps along x and y add up.
typedef struct Steps {
    ptrdiff_t back[2], fore[2];
} Steps;

// The memory behind a set of arrays that have one float for each cell.
typedef struct Planes {
    float *block;
    size_t capacity;
} Planes;

static inline StripKey strip_key(int32_t x, int32_t y) {
    return (StripKey)(uint32_t)(y + STRIP_BIAS) << 32 | (uint32_t)(x + STRIP_BIAS) / STRIP;
}

// Of its first cell.
static inline int32_t strip_x(StripKey key) {
    return (int32_t)((uint32_t)key * STRIP) - STRIP_BIAS;
}

static inline int32_t strip_y(StripKey key) {
    return (int32_t)(key >> 32) - STRIP_BIAS;
}

static inline Steps strips_steps(const Strips *strips, size_t strip) {
    const ptrdiff_t here = (ptrdiff_t)strip;
    return (Steps){{-1, (strips->down[strip] - here) * STRIP},
                   {1, (strips->up[strip] - here) * STRIP}};
}

// Empties the list and makes room for `count` strips.
void strips_begin(Strips *strips, size_t count);
// Keys must rise.
static inline uint32_t strips_add(Strips *strips, StripKey key) {
    strips->keys[++strips->count] = key;
    return (uint32_t)strips->count;
}
// Finds each strip's neighbours.
void strips_finish(Strips *strips);
void strips_free(Strips *strips);

// Points each of `count` arrays at room for `strips` strips, with zeros before and after them.
// What they hold in between is not defined.
void planes_fit(Planes *planes, size_t strips, float **const arrays[], size_t count);
#define BOTH(pair) &(pair)[0], &(pair)[1]
void planes_free(Planes *planes);
