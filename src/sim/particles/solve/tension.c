#include "sim/particles/solve/tension.h"
#include "sim/particles/grid/bands.h"

// The share of its difference from each neighbour that a face at the surface loses while the
// shortest capillary wave turns by a radian, and the most in a substep. Without it, a drop boils.
#define DAMPING 0.3
#define MOST_DAMPING 0.22

void tension_begin(const Particles *particles, StripRange range) {
    particles->kernels->sharpen(&particles->grid.mac, range, &particles->materials.skin,
                                !interval_is_wide(particles->materials.mixture.tension));
}

static void outline_band(const Particles *particles, RowBand *band) {
    particles->kernels->outline(&particles->grid.mac, band->range, &particles->materials.skin);
}

static void bend_band(const Particles *particles, RowBand *band) {
    particles->kernels->bend(&particles->grid.mac, band->range, &particles->materials.skin);
}

static void tighten_band(const Particles *particles, RowBand *band) {
    const Substep *now = &particles->now;
    const double lightness = now->tension / now->forcing.density;
    const Tightening tightening = {
        (float)(now->tension * now->dt), (float)(lightness * now->dt),
        (float)maths_min(DAMPING * sqrt(lightness) * now->dt, MOST_DAMPING)};
    particles->kernels->tighten(&particles->grid.mac, band->range, &particles->materials.skin,
                                tightening);
}

void tension_apply(Particles *particles) {
    if (particles->now.tension > 0) {
        bands_run(particles, outline_band);
        // Blurred twice, since the curvature of what is left of the particles' pattern pins a drop.
        Skin *skin = &particles->materials.skin;
        float *const once = skin->smooth;
        skin->smooth = skin->sharp;
        skin->sharp = once;
        bands_run(particles, outline_band);
        bands_run(particles, bend_band);
        bands_run(particles, tighten_band);
    }
}
