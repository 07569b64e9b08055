// The particles themselves. Their order changes; their ids do not.
#pragma once

#include "base/archive.h"
#include "base/volume.h"
#include "sim/particles/kernels/kernels.h"

// What the inner loops never need.
typedef struct Traits {
    Volume volume;
    uint32_t id, color, object, liquid;
    float before[2]; // where it was when the step began
    float born;      // seconds
    float foam;
} Traits;

// How a piece of jelly or sand is deformed: the traceless part of its left Cauchy-Green tensor.
typedef struct Strain {
    float stretch, shear;
} Strain;

// A particle belongs to the nearest cell whose centre no wall hides from it. A Home is the way
// there from the cell that it is in: two signed bits for x, and two for y above them.
typedef uint8_t Home;
enum { HOME_HERE = 0, HOME_NONE = 16 };

typedef struct Store {
    ARRAY(Motion) motions;
    ARRAY(Traits) traits;
    ARRAY(Home) homes;
    ARRAY(Strain) strains; // empty unless `strained`
    bool strained;
    uint32_t next_id;
    Volume volume; // the sum of the traits'
} Store;

static inline Home home_make(int32_t dx, int32_t dy) {
    return (Home)((dx & 3) | (dy & 3) << 2);
}

static inline int32_t home_offset(Home home, size_t axis) {
    return ((home >> 2 * axis & 3) ^ 2) - 2;
}

// Gives it the next id.
void store_add(Store *store, Motion motion, Traits traits, Home home);
// Drops the particles whose volume has been set to zero, and counts the volume again.
void store_sweep(Store *store);
// Particle order[i] becomes particle i.
void store_reorder(Store *store, const uint32_t *order);
void store_archive(Store *store, Archive *archive);
void store_free(Store *store);
