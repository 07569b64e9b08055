// Sand, by MLS-MPM: each grain remembers a shear stress, which rides to the grid in its affine
// velocity. Pressure keeps its volume, as it does a liquid's.
#include "sim/particles/material/models.h"

// As a share of its friction on itself.
#define WALL_FRICTION 0.75
// The inverse of the mean second moment of the bilinear weights.
#define INVERSE_MOMENT 6.0F
// Sand is this many times as stiff as its mean pressure, which keeps its elastic strain unseen.
#define SAND_STIFFNESS 12.0
// In cells of depth: the weight that grains on the surface bear.
#define SAND_OVERBURDEN 0.35
// The share of the way to its cell's pressure that a grain's goes in a substep.
#define PRESSURE_FOLLOW 0.1F

static void press_batch(void *context, size_t task) {
    const Particles *particles = context;
    const Batch batch = store_batch(&particles->store, task);
    const float scale = INVERSE_MOMENT * particles->now.forcing.dt;
    for (size_t i = batch.first; i < batch.end; i++) {
        const Stress *stress = &particles->store.stresses.items[i];
        float(*gradient)[2] = particles->store.motions.items[i].gradient;
        gradient[0][0] -= scale * stress->stretch;
        gradient[1][1] += scale * stress->stretch;
        gradient[0][1] -= scale * stress->shear;
        gradient[1][0] -= scale * stress->shear;
    }
}

static void sand_press(Particles *particles) {
    pool_run(particles->pool, store_batch_count(&particles->store), press_batch, particles);
}

// Mohr-Coulomb: the stress turns with the grain and grows with strain, up to a share of the
// pressure.
static void strain_sand(const Particles *particles, size_t index, const Substance *substance) {
    const Substep *now = &particles->now;
    Stress *stress = &particles->store.stresses.items[index];
    const Motion *motion = &particles->store.motions.items[index];
    const float head = particles->grid.mac.pressure[grid_cell_of(&particles->grid, index)] /
                       (now->forcing.dt * substance->density);
    stress->head += (head - stress->head) * PRESSURE_FOLLOW;
    const Vec2 old = {stress->stretch, stress->shear};
    const Vec2 rate = {motion->gradient[0][0] - motion->gradient[1][1],
                       motion->gradient[0][1] + motion->gradient[1][0]};
    const Vec2 turned = vec2_along(old, vec2_left(old),
                                   (motion->gradient[1][0] - motion->gradient[0][1]) * now->dt);
    const double borne = maths_max(stress->head + SAND_OVERBURDEN * now->pull, 0);
    const Vec2 trial =
        vec2_along(turned, rate, stable_stiffness(particles, particles->sand_stiffness) * now->dt);
    const double size = vec2_length(trial);
    const double kept = size > substance->strength * borne ? substance->strength * borne / size : 1;
    stress->stretch = (float)(trial.x * kept);
    stress->shear = (float)(trial.y * kept);
}

static void strain_batch(void *context, size_t task) {
    const Particles *particles = context;
    const Batch batch = store_batch(&particles->store, task);
    for (size_t i = batch.first; i < batch.end; i++) {
        const Substance *substance = particle_substance(particles, i);
        if (substance->material == MATERIAL_SAND) {
            strain_sand(particles, i, substance);
        }
    }
}

static void sand_strain(Particles *particles) {
    pool_run(particles->pool, store_batch_count(&particles->store), strain_batch, particles);
}

static void sand_stiffen(Particles *particles) {
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < particles->store.stresses.count; i++) {
        const double head = maths_max(particles->store.stresses.items[i].head, 0);
        sum += head * head;
        count += head;
    }
    // Weighted by pressure, so that grains in the air do not soften the heap.
    const double head = maths_max(count > 0 ? sum / count : 0, particles->now.pull);
    particles->sand_stiffness = maths_lerp(particles->sand_stiffness, SAND_STIFFNESS * head,
                                           maths_min(10 * particles->scene->timestep, 1));
}

static void describe(Substance *substance, const Liquid *liquid, double cell) {
    (void)cell;
    const Pose slope = pose_make(vec2(0, 0), liquid->friction);
    substance->strength = (float)slope.sine;
    substance->friction = (float)(WALL_FRICTION * slope.sine / slope.cosine);
    substance->stressed = true;
}

const MaterialModel SAND_MODEL = {
    describe,
    {[MODEL_BEGIN_STEP] = sand_stiffen, [MODEL_STRESS] = sand_press, [MODEL_STRAIN] = sand_strain}};
