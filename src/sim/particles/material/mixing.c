#include "sim/particles/material/mixing.h"
#include "base/hash.h"
#include "sim/particles/grid/bands.h"

// Seconds in which two neighbours lose all but a third of their difference.
#define MIXING_TIME 0.04

// One gains exactly what the other loses. Rounding at random lets small differences fade too.
static void trade(uint32_t *first, uint32_t *second, uint32_t share, uint64_t chance) {
    for (uint32_t shift = 0; shift < 32; shift += 8, chance >>= 16) {
        const uint32_t a = *first >> shift & 255;
        const uint32_t b = *second >> shift & 255;
        const uint32_t amount =
            ((a > b ? a - b : b - a) * share + (uint32_t)(chance & 65535)) >> 16 << shift;
        *(a > b ? first : second) -= amount;
        *(a > b ? second : first) += amount;
    }
}

static void mix_band(const Particles *particles, RowBand *band) {
    const Mac *mac = &particles->grid.mac;
    const uint32_t share =
        (uint32_t)(32768 * (1 - maths_exp(-particles->scene->timestep / MIXING_TIME)));
    for (size_t cell = band->range.first * STRIP; cell < band->range.end * STRIP; cell++) {
        Traits *last = NULL;
        for (size_t k = 0; k < (size_t)mac->count[cell]; k++) {
            const uint32_t index = cell_particle(mac, cell, k);
            Traits *traits = &particles->store.traits.items[index];
            if (!particle_substance(particles, index)->mixes) {
                continue;
            }
            if (last && last->color != traits->color) {
                trade(&last->color, &traits->color, share, hash_mix(particles->steps, traits->id));
            }
            last = traits;
        }
    }
}

void mixing_blend(Particles *particles) {
    if (particles->materials.mixture.mixes) {
        bands_run(particles, mix_band);
    }
}
