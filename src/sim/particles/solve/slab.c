#include "sim/particles/solve/slab.h"

// In cm²/s. Thicker liquid loses at least what water does, and viscosity takes the rest.
#define WATER_VISCOSITY 0.01
// Between two plates, the stress on each is ρu²/2 times this over Re^¼ (Dean, 1978).
#define CHANNEL_FRICTION 0.073
// Smagorinsky's mixing length over the cube root of a cell's volume (Lilly, 1967).
#define SMAGORINSKY 0.17
// The variance of the transfers' kernel is 1/6. So taking a share of the particles' strain away in
// a substep is a viscosity of that share over this, in cells² a substep.
#define STRAIN_PER_VISCOSITY 12

void slab_begin(Particles *particles) {
    Substep *now = &particles->now;
    const double cell = particles->units.size;
    const double depth = particles->scene->depth / cell;
    const double viscosity = WATER_VISCOSITY / (cell * cell);
    const double length = SMAGORINSKY * maths_pow(depth, 1.0 / 3);
    const double friction = CHANNEL_FRICTION * sqrt(sqrt(viscosity / depth));
    // Jelly and sand need their strain whole.
    const bool eddies = particles->materials.mixture.present == 1U << MATERIAL_FLUID;
    now->slab =
        (Slab){.rubbing = (float)(friction / depth * now->dt),
               .walls = (float)(friction / 2 * now->dt),
               .rocking = (float)(sqrt(2 * viscosity) / depth * now->dt),
               .weight = (float)(now->pull * now->dt * now->forcing.density),
               .pull = (float)now->pull,
               .eddies = eddies ? (float)(STRAIN_PER_VISCOSITY * length * length * now->dt) : 0};
    particles->holders.count = 0;
    const Colliders *colliders = particles->colliders;
    for (size_t i = 0; i < colliders->items.count; i++) {
        const Collider *collider = &colliders->items.items[i];
        if (collider->kind != COLLIDER_BODY && collider_top_speed(collider) > 0) {
            Holder holder = {collider, box_empty()};
            for (size_t k = collider->first; k < collider->end; k++) {
                holder.box = box_include(box_include(holder.box, colliders->own.items[k].a),
                                         colliders->own.items[k].b);
            }
            ARRAY_PUSH(&particles->holders, holder);
        }
    }
}

void slab_drag(const Particles *particles, StripRange range) {
    const Mac *mac = &particles->grid.mac;
    for (size_t strip = range.first; strip < range.end; strip++) {
        if (!mac->wet[strip]) {
            continue;
        }
        float faces[2][STRIP] = {{0}};
        for (size_t i = 0; i < particles->holders.count; i++) {
            const Holder *holder = &particles->holders.items[i];
            for (size_t lane = 0; lane < STRIP; lane++) {
                const Vec2 at = cell_center(mac, strip * STRIP + lane);
                if (box_contains(holder->box, pose_to_own(holder->collider->pose, at))) {
                    const Vec2 velocity = collider_velocity_at(holder->collider, at);
                    faces[0][lane] = (float)velocity.x;
                    faces[1][lane] = (float)velocity.y;
                }
            }
        }
        particles->kernels->rub(mac, strip, &particles->now.slab, faces[0], faces[1]);
    }
}
