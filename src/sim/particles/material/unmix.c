#include "sim/particles/material/unmix.h"
#include "sim/particles/grid/bands.h"
#include "sim/particles/particle.h"

// How strongly weight steers the drift, beside a change from one liquid to the other in one cell.
#define SETTLING 0.3
// A multiple of the speed at which a cell of the lighter liquid would rise.
#define DRIFT 2.0

static void unmix_cell(const Particles *particles, RowBand *band, size_t cell) {
    const Mac *mac = &particles->grid.mac;
    const size_t count = (size_t)mac->count[cell];
    Interval range = {HUGE_VAL, 0};
    double mean = 0;
    for (size_t k = 0; k < count; k++) {
        const double density = particle_substance(particles, cell_particle(mac, cell, k))->density;
        range = (Interval){maths_min(range.low, density), maths_max(range.high, density)};
        mean += density / (double)count;
    }
    if (!interval_is_wide(range)) {
        return;
    }
    const double contrast = range.high - range.low;
    const Steps steps = strips_steps(&mac->strips, cell / STRIP);
    float slope[2];
    for (size_t a = 0; a < 2; a++) {
        const size_t fore = cell + (size_t)steps.fore[a];
        const float *density = particles->now.forcing.densities[a];
        const bool known = mac->weight[a][cell] > 0 && mac->weight[a][fore] > 0;
        slope[a] = known ? (density[fore] - density[cell]) / (float)contrast : 0;
    }
    const Vec2 gravity = vec2_of(particles->now.forcing.gravity);
    const Vec2 way = vec2_along(vec2_of(slope), vec2_unit(gravity), SETTLING);
    const double distance =
        DRIFT * sqrt(vec2_length(gravity) * contrast / range.high) * particles->scene->timestep;
    for (size_t k = 0; k < count; k++) {
        const uint32_t index = cell_particle(mac, cell, k);
        const Substance *substance = particle_substance(particles, index);
        if (substance->material == MATERIAL_FLUID && !substance->mixes) {
            particle_nudge(particles, &band->near, index,
                           vec2_scale(way, distance * (substance->density - mean) / contrast));
        }
    }
}

static void unmix_band(const Particles *particles, RowBand *band) {
    for (size_t cell = band->range.first * STRIP; cell < band->range.end * STRIP; cell++) {
        if (particles->grid.mac.count[cell] > 1) {
            unmix_cell(particles, band, cell);
        }
    }
}

void unmix_liquids(Particles *particles) {
    if (particles->now.forcing.densities[0]) {
        bands_run(particles, unmix_band);
    }
}
