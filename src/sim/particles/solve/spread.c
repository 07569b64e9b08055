#include <string.h>

#include "sim/particles/grid/bands.h"
#include "sim/particles/particle.h"
#include "sim/particles/solve/spread.h"

typedef struct SpreadTask {
    Particles *particles;
    Vec2 (*read)(const Particles *particles, size_t index); // one value for each axis's faces
} SpreadTask;

static Vec2 read_density(const Particles *particles, size_t index) {
    const double density = particle_substance(particles, index)->density;
    return vec2(density, density);
}

static Vec2 read_viscosity_and_tension(const Particles *particles, size_t index) {
    const Substance *substance = particle_substance(particles, index);
    const double greatest = particles->materials.mixture.tension.high;
    return vec2(substance->viscosity, greatest > 0 ? substance->tension / greatest : 0);
}

static void load_carriers(void *context, size_t task) {
    const SpreadTask *spread = context;
    const Particles *particles = spread->particles;
    const Batch batch = store_batch(&particles->store, task);
    for (size_t i = batch.first; i < batch.end; i++) {
        const float *at = particles->store.motions.items[i].at;
        Motion *carrier = &particles->materials.carriers.items[i];
        *carrier = (Motion){.at = {at[0], at[1]}};
        vec2_put(carrier->velocity, spread->read(particles, i));
    }
}

static void scatter_band(const Particles *particles, RowBand *band) {
    particles->kernels->scatter(&particles->grid.mac, band->range,
                                particles->materials.carriers.items, 0);
}

static void assemble_band(const Particles *particles, RowBand *band) {
    const Mac *mac = &particles->grid.mac;
    float *const *faces = particles->materials.faces;
    const Gathered out = {{mac->weight[0], mac->weight[1]}, {faces[0], faces[1]}, NULL, NULL};
    particles->kernels->assemble(mac, band->range, &out);
}

// Leaves the means in `faces`, whose old arrays go to `to` in exchange.
static void spread(Particles *particles, Vec2 (*read)(const Particles *, size_t), float *to[2]) {
    SpreadTask task = {particles, read};
    const size_t count = particles->store.motions.count;
    const size_t dummies = particles->grid.bands.count * DUMMIES;
    ARRAY_RESIZE(&particles->materials.carriers, count + dummies + 1);
    memset(particles->materials.carriers.items + count, 0, dummies * sizeof(Motion));
    pool_run(particles->pool, store_batch_count(&particles->store), load_carriers, &task);
    bands_run(particles, scatter_band);
    bands_run(particles, assemble_band);
    for (size_t a = 0; to && a < 2; a++) {
        float *spare = to[a];
        to[a] = particles->materials.faces[a];
        particles->materials.faces[a] = spare;
    }
}

// A cell takes the mean of its two faces along each property's axis.
static void center_band(const Particles *particles, RowBand *band) {
    const Mac *mac = &particles->grid.mac;
    const Materials *materials = &particles->materials;
    float *const cells[2] = {materials->viscosity, materials->skin.tension};
    for (size_t strip = band->range.first; strip < band->range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t a = 0; a < 2; a++) {
            const float *weight = mac->weight[a];
            const float *mean = materials->faces[a];
            for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell++) {
                const size_t fore = cell + (size_t)steps.fore[a];
                cells[a][cell] = (weight[cell] * mean[cell] + weight[fore] * mean[fore]) /
                                 (weight[cell] + weight[fore] + 1e-20F);
            }
        }
    }
}

static void fill_band(const Particles *particles, RowBand *band) {
    const float viscosity = (float)particles->materials.mixture.viscosity.high;
    for (size_t cell = band->range.first * STRIP; cell < band->range.end * STRIP; cell++) {
        particles->materials.viscosity[cell] = viscosity;
    }
}

void spread_properties(Particles *particles) {
    Materials *materials = &particles->materials;
    const Mixture *mixture = &materials->mixture;
    Forcing *forcing = &particles->now.forcing;
    Skin *skin = &materials->skin;
    float **const arrays[] = {&skin->tension,
                              &skin->sharp,
                              &skin->smooth,
                              &skin->slope,
                              &skin->bend,
                              &materials->viscosity,
                              BOTH(materials->faces),
                              BOTH(materials->densities),
                              BOTH(materials->gravities)};
    planes_fit(&materials->planes, particles->grid.mac.strips.count, arrays, COUNT_OF(arrays));
    if (interval_is_wide(mixture->density)) {
        spread(particles, read_density, materials->densities);
        forcing->densities[0] = materials->densities[0];
        forcing->densities[1] = materials->densities[1];
    }
    if (interval_is_wide(mixture->gravity) || materials->draughts.count > 0) {
        spread(particles, particle_acceleration, materials->gravities);
        forcing->gravities[0] = materials->gravities[0];
        forcing->gravities[1] = materials->gravities[1];
    }
    const bool thick = viscosity_matters(particles);
    if (interval_is_wide(mixture->tension) || (thick && interval_is_wide(mixture->viscosity))) {
        spread(particles, read_viscosity_and_tension, NULL);
        bands_run(particles, center_band);
    } else if (thick) {
        bands_run(particles, fill_band);
    }
}
