// Lays the sparse grid around the particles for each substep, and sorts them into its cells.
#pragma once

#include "base/pool.h"
#include "base/vec2.h"
#include "sim/particles/store.h"

// The solver measures in cells, from an origin near the scene's middle.
typedef struct Units {
    Vec2 origin;
    double cell; // cm
} Units;

// A strip that holds particles.
typedef struct Bin {
    StripKey key;
    uint32_t strip;
    uint32_t wanted; // a bit for each cell that is to be in the grid as if it held a particle
    uint32_t counts[STRIP];
} Bin;

typedef struct BinEntry {
    StripKey key;
    uint32_t bin;
} BinEntry;

// What outlives a substep.
typedef struct GridMemory {
    ARRAY(StripKey) keys;
    ARRAY(float) pressure; // STRIP for each key
    ARRAY(uint8_t) wet;    // a bit for each cell
} GridMemory;

typedef struct SparseGrid {
    Mac mac;
    ARRAY(uint32_t) cells;   // of each particle
    ARRAY(uint32_t) orphans; // particles that see no centre; their cell is 0
    ARRAY(StripRange) bands; // of whole rows: the pieces in which threads share the work
    ARRAY(Vec2) wanted;      // points that the next grid is to cover, besides the particles
    GridMemory memory;

    Planes planes;
    ARRAY(Bin) bins;
    ARRAY(BinEntry) table, sorted, spare;
    ARRAY(uint32_t) ranks, first_pack, slots;
    ARRAY(StripKey) widened;
    ARRAY(uint8_t) walled, wet;
} SparseGrid;

static inline Vec2 units_to_cells(Units units, Vec2 world) {
    return vec2_scale(vec2_sub(world, units.origin), 1 / units.cell);
}

static inline Vec2 units_to_world(Units units, Vec2 cells) {
    return vec2_along(units.origin, cells, units.cell);
}

static inline Vec2 vec2_of(const float pair[2]) {
    return vec2(pair[0], pair[1]);
}

static inline void vec2_put(float pair[2], Vec2 value) {
    pair[0] = (float)value.x;
    pair[1] = (float)value.y;
}

static inline double vec2_part(Vec2 value, size_t axis) {
    return axis ? value.y : value.x;
}

static inline Vec2 axis_direction(size_t axis) {
    return axis ? vec2(0, 1) : vec2(1, 0);
}

static inline int32_t cell_floor(float at) {
    const int32_t whole = (int32_t)at;
    return whole - (at < (float)whole);
}

static inline Vec2 cell_center(const Mac *mac, size_t cell) {
    const StripKey key = mac->strips.keys[cell / STRIP];
    return vec2(strip_x(key) + (double)(cell % STRIP) + 0.5, strip_y(key) + 0.5);
}

static inline bool strip_is_occupied(const Mac *mac, size_t strip) {
    return mac->first_pack[strip] < mac->first_pack[strip + 1];
}

// The kth particle of a cell.
static inline uint32_t cell_particle(const Mac *mac, size_t cell, size_t k) {
    return mac->slots[(mac->first_pack[cell / STRIP] + k) * STRIP + cell % STRIP];
}

// Also recalls the last pressure, for a substep of `dt`, and sets every home back to HOME_HERE.
void grid_build(SparseGrid *grid, Store *store, Pool *pool, float dt);
void grid_remember(SparseGrid *grid, float dt);
// Puts the particles in the order of their cells, which leaves the grid's indices stale.
void grid_sort_store(SparseGrid *grid, Store *store);
// The cell that a point is in, or 0 where the grid has none.
uint32_t grid_find(const SparseGrid *grid, Vec2 at);
bool grid_was_wet(const SparseGrid *grid, Vec2 at);
void grid_archive(SparseGrid *grid, Archive *archive);
void grid_free(SparseGrid *grid);
