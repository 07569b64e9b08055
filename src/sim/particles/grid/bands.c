#include "sim/particles/grid/bands.h"

typedef struct BandRun {
    Particles *particles;
    BandTask *task;
} BandRun;

static void run_band(void *context, size_t index) {
    const BandRun *run = context;
    run->task(run->particles, &run->particles->bands.items[index]);
}

void bands_run(Particles *particles, BandTask *task) {
    BandRun run = {particles, task};
    pool_run(particles->pool, particles->grid.bands.count, run_band, &run);
}

double bands_sum(const Particles *particles, size_t which) {
    double sum = 0;
    for (size_t i = 0; i < particles->grid.bands.count; i++) {
        sum += particles->bands.items[i].sums[which];
    }
    return sum;
}

void cuts_visit(Particles *particles, CutTask *task) {
    for (size_t band = 0; band < particles->grid.bands.count; band++) {
        const WallCuts *cuts = &particles->bands.items[band].cuts;
        for (size_t i = 0; i < cuts->count; i++) {
            task(particles, &cuts->items[i]);
        }
    }
}
