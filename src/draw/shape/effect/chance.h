// Randomness and timing for what is drawn: each a pure function, so any frame can be drawn alone.
#pragma once

#include "base/hash.h"
#include "base/maths.h"

// The `n`th random number of a seed, between two bounds.
static inline double chance(uint64_t seed, uint64_t n, double low, double high) {
    return maths_lerp(low, high, hash_unit(hash_mix(seed, n)));
}

static inline double cycle_of(double x) {
    return x - floor(x);
}

// From 0 up to 1. Those of successive `n` never crowd together, as random numbers would.
static inline double chance_spaced(uint64_t seed, uint64_t n) {
    return cycle_of(hash_unit(hash_mix(seed, UINT64_MAX)) + 0.6180339887 * (double)n);
}

// Smooth noise from -1 to 1, with a bump about every 1, that repeats after `cycles`, a whole
// number.
static inline double chance_noise(uint64_t seed, double position, double cycles) {
    double values[2];
    for (int32_t i = 0; i < 2; i++) {
        const double cell = floor(position) + i;
        values[i] = hash_unit(hash_mix(seed, (uint64_t)(cell - cycles * floor(cell / cycles))));
    }
    return 2 * maths_lerp(values[0], values[1], maths_smoothstep(0, 1, cycle_of(position))) - 1;
}

// Grows quickly from nothing and shrinks back, as `life` goes from 0 to 1.
static inline double life_swell(double life, double rise, double fall) {
    return maths_smoothstep(0, rise, life) * maths_smoothstep(1, 1 - fall, life);
}

// From 0 at `from` to 1 at `to`, evenly.
static inline double life_between(double from, double to, double x) {
    return maths_clamp((x - from) / (to - from), 0, 1);
}

// From 1 at `from` to 0 at `to`, ever faster, so that what shrinks by it does not linger as a
// speck.
static inline double life_left(double from, double to, double x) {
    const double gone = life_between(from, to, x);
    return 1 - gone * gone;
}

// From 0 to 1 with `life`, as what is thrown and slowed by `drag`, which is above 0.
static inline double life_thrown(double life, double drag) {
    return (1 - maths_exp(-drag * life)) / (1 - maths_exp(-drag));
}
