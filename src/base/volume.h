// Amounts of liquid are whole nanolitres, so that moving them about loses nothing.
#pragma once

#include <math.h>
#include <stdint.h>

typedef int64_t Volume;

#define VOLUME_PER_ML 1000000
#define VOLUME_UNLIMITED INT64_MAX

static inline Volume volume_from_ml(double ml) {
    return (Volume)round(ml * VOLUME_PER_ML);
}

static inline double volume_ml(Volume volume) {
    return (double)volume / VOLUME_PER_ML;
}

static inline Volume volume_min(Volume a, Volume b) {
    return a < b ? a : b;
}

static inline Volume volume_max(Volume a, Volume b) {
    return a > b ? a : b;
}
