// The links that solids close, row by row. Unlike the grid, they also cover where no liquid is.
#pragma once

#include "sim/particles/solids/gaskets.h"

// Closed links along one axis. Along x, they are the back faces of the cells `first` to `end` of
// the row, inclusive. Along y, they are the top faces of the cells `first` up to `end`.
typedef struct LinkBarrier {
    int32_t first, end;
    uint32_t collider;
    uint32_t shelf; // twice its row's distance from the layer's top row, plus its axis
} LinkBarrier;

typedef ARRAY(LinkBarrier) BarrierList;

typedef struct BarrierLayer {
    int32_t top, bottom;    // rows; `top` is the lower if there are none
    BarrierList sorted;     // by shelf, and then from the left
    ARRAY(uint32_t) starts; // of each shelf
} BarrierLayer;

// Scratch. What stands still is worked out only when it changes.
typedef struct Barriers {
    BarrierLayer still, moving;
    uint64_t still_hash;
    int32_t top, bottom; // of both
    BarrierList loose, merged[2];
} Barriers;

typedef struct BarrierRow {
    const LinkBarrier *items;
    size_t count;
} BarrierRow;

// For liquid between two rows. Solids that are very far above or below it are left out.
void barriers_lay(Barriers *barriers, const Colliders *colliders, const Gaskets *gaskets,
                  int32_t bottom, int32_t top);
// From the left. They may overlap, and last until the next call for that axis.
BarrierRow barriers_of(Barriers *barriers, int32_t row, size_t axis);
void barriers_free(Barriers *barriers);
