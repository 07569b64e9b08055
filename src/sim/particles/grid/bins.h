// Counts the particles in each cell, through a hash table of the strips that have held any. The
// table is kept between substeps, since few strips are new; what else is in it changes no result.
#pragma once

#include "base/pool.h"
#include "base/vec2.h"
#include "sim/particles/store.h"

typedef struct BinEntry {
    StripKey key;
    uint32_t bin;
    uint32_t wanted; // in `occupied`: a bit for each cell that is to be in the grid
} BinEntry;

// Each thread counts a run of the particles. How many runs there are changes no result.
enum { MOST_RUNS = 8 };

typedef struct BinRun {
    Batch batch;
    ARRAY(uint32_t) counts; // of each place; in the end, of the runs before this one
    ARRAY(uint32_t) left;   // particles that it could not place
    char apart[64];         // from the other threads' cache lines
} BinRun;

typedef struct Bins {
    ARRAY(uint32_t) places;   // for each particle: bin * STRIP + lane. Bin 0 is the orphans'.
    ARRAY(uint32_t) ranks;    // and how many before it share that place, less its run's count
    ARRAY(uint32_t) counts;   // of each place
    ARRAY(uint32_t) orphans;  // particles that see no centre
    ARRAY(BinEntry) occupied; // in the order of their keys
    BinRun runs[MOST_RUNS];
    size_t run_count;

    ARRAY(BinEntry) table, sorted, spare;
    ARRAY(uint8_t) wanted; // for each bin
} Bins;

// Also finds bins for the `wanted` points, and sets every home but HOME_NONE back to HOME_HERE.
void bins_count(Bins *bins, Store *store, const Vec2 *wanted, size_t wanted_count, Pool *pool);
void bins_free(Bins *bins);

static inline int32_t cell_floor(float at) {
    return (int32_t)((double)at + STRIP_BIAS) - STRIP_BIAS;
}
