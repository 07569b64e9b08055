// Implicit viscosity, by conjugate gradients with a diagonal preconditioner. The unknowns are the
// change in the velocity of each face and each body.
#include "sim/particles/air/pockets.h"
#include "sim/particles/grid/bands.h"
#include "sim/particles/solids/coupling.h"
#include "sim/particles/solve/pressure.h"

// In cells² a step. The transfers to the grid and back damp more than a liquid this thin.
#define NEGLIGIBLE 2e-3
// A wall counts as at least this far from a centre, which bounds the system.
#define LEAST_REACH 0.15F
// Of the pressure's tolerance.
#define TOLERANCE 0.5
enum { MOST_ITERATIONS = 400 };

bool viscosity_matters(const Particles *particles) {
    return particles->materials.mixture.thickest * particles->scene->timestep > NEGLIGIBLE;
}

static void thicken_band(const Particles *particles, RowBand *band) {
    particles->kernels->thicken(&particles->grid.mac, band->range, &particles->now.forcing,
                                &particles->viscous.syrup);
}

static void begin_band(const Particles *particles, RowBand *band) {
    const Mac *mac = &particles->grid.mac;
    const Viscous *viscous = &particles->viscous;
    particles->kernels->stiffness(mac, band->range, &viscous->syrup, viscous->diagonal);
    particles->kernels->resist(mac, band->range, &viscous->syrup, mac->velocity, viscous->product);
    for (size_t a = 0; a < 2; a++) {
        for (size_t cell = band->range.first * STRIP; cell < band->range.end * STRIP; cell++) {
            viscous->residual[a][cell] = viscous->syrup.mass[a][cell] * mac->velocity[a][cell];
            viscous->solution[a][cell] = viscous->direction[a][cell] = 0;
        }
    }
}

static void add_grip(Particles *particles, const WallCut *cut, size_t axis, size_t face,
                     float share) {
    const Mac *mac = &particles->grid.mac;
    Viscous *viscous = &particles->viscous;
    if (!(mac->weight[axis][face] > 0)) {
        return;
    }
    const Collider *collider = &particles->colliders->items.items[cut->collider];
    const Vec2 point = cut_point(mac, cut);
    const double wetness = maths_min(mac->weight[axis][face] / PARTICLES_PER_CELL, 1);
    Grip grip = {(uint32_t)face, (uint32_t)axis, SCENE_NONE,
                 (float)(viscous->syrup.viscosity[cut->cell] * particles->now.dt * share * wetness),
                 .speed = (float)vec2_part(collider_velocity_at(collider, point), axis)};
    if (collider->kind == COLLIDER_BODY) {
        grip.body = collider->index;
        grip.row = rigid_scaled(&particles->bodies->rigids.items[grip.body],
                                lever(collider, point, axis_direction(axis)));
    }
    const float slip = grip.speed - mac->velocity[axis][face];
    viscous->residual[axis][face] += grip.strength * slip;
    viscous->diagonal[axis][face] += grip.strength;
    for (size_t k = 0; grip.body != SCENE_NONE && k < 3; k++) {
        BodyUnknown *body = &viscous->bodies.items[grip.body];
        body->residual.at[k] -= grip.strength * slip * grip.row.at[k];
        body->diagonal.at[k] += grip.strength * grip.row.at[k] * grip.row.at[k];
    }
    ARRAY_PUSH(&viscous->grips, grip);
}

static void grip_wall(Particles *particles, const WallCut *cut) {
    const Steps steps = strips_steps(&particles->grid.mac.strips, cut->cell / STRIP);
    const size_t a = cut->side / 2;
    const float reach = cut->reach > LEAST_REACH ? cut->reach : LEAST_REACH;
    add_grip(particles, cut, 1 - a, cut->cell, 0.5F / reach);
    add_grip(particles, cut, 1 - a, cut->cell + (size_t)steps.fore[1 - a], 0.5F / reach);
    add_grip(particles, cut, a, cut->cell + (size_t)(cut->side % 2 ? 0 : steps.fore[a]),
             2 / (reach + 0.5F));
}

static void begin(Particles *particles) {
    Viscous *viscous = &particles->viscous;
    Syrup *syrup = &viscous->syrup;
    float **const arrays[] = {BOTH(syrup->mass),       BOTH(syrup->stretch),
                              &syrup->shear,           BOTH(viscous->solution),
                              BOTH(viscous->residual), BOTH(viscous->direction),
                              BOTH(viscous->product),  BOTH(viscous->diagonal)};
    planes_fit(&viscous->planes, particles->grid.mac.strips.count, arrays, COUNT_OF(arrays));
    syrup->viscosity = particles->materials.viscosity;
    bands_run(particles, thicken_band);
    bands_run(particles, begin_band);
    viscous->grips.count = viscous->bodies.count = 0;
    for (size_t i = 0; i < particles->bodies->rigids.count; i++) {
        ARRAY_PUSH(&viscous->bodies, (BodyUnknown){.diagonal = {{1, 1, 1}}});
    }
    cuts_visit(particles, grip_wall);
}

// Leaves the preconditioned residual in `product`.
static void step_band(const Particles *particles, RowBand *band) {
    const Viscous *viscous = &particles->viscous;
    const Kernels *kernels = particles->kernels;
    band->sums[0] = band->sums[1] = 0;
    for (size_t a = 0; a < 2; a++) {
        kernels->blend(band->range, 1, viscous->solution[a], viscous->factor,
                       viscous->direction[a]);
        kernels->blend(band->range, 1, viscous->residual[a], -viscous->factor, viscous->product[a]);
        const Residuals left = kernels->weigh(band->range, viscous->diagonal[a],
                                              viscous->residual[a], viscous->product[a]);
        band->sums[0] += left.weighted;
        band->sums[1] += left.plain;
    }
}

static Residuals step(Particles *particles, double length) {
    particles->viscous.factor = (float)length;
    bands_run(particles, step_band);
    Residuals left = {bands_sum(particles, 0), bands_sum(particles, 1)};
    for (size_t i = 0; i < particles->viscous.bodies.count; i++) {
        BodyUnknown *body = &particles->viscous.bodies.items[i];
        body->solution = triple_along(body->solution, body->direction, length);
        body->residual = triple_along(body->residual, body->product, -length);
        for (size_t k = 0; k < 3; k++) {
            body->product.at[k] = body->residual.at[k] / body->diagonal.at[k];
        }
        left.weighted += triple_dot(body->residual, body->product);
        left.plain += triple_dot(body->residual, body->residual);
    }
    return left;
}

static void turn_band(const Particles *particles, RowBand *band) {
    const Viscous *viscous = &particles->viscous;
    for (size_t a = 0; a < 2; a++) {
        particles->kernels->blend(band->range, viscous->factor, viscous->direction[a], 1,
                                  viscous->product[a]);
    }
}

static void resist_band(const Particles *particles, RowBand *band) {
    const Viscous *viscous = &particles->viscous;
    band->sums[0] = particles->kernels->resist(&particles->grid.mac, band->range, &viscous->syrup,
                                               viscous->direction, viscous->product);
}

// Finds the next direction and the matrix times it. Returns the product of those two.
static double turn(Particles *particles, double keep) {
    Viscous *viscous = &particles->viscous;
    viscous->factor = (float)keep;
    bands_run(particles, turn_band);
    bands_run(particles, resist_band);
    double energy = bands_sum(particles, 0);
    for (size_t i = 0; i < viscous->bodies.count; i++) {
        BodyUnknown *body = &viscous->bodies.items[i];
        body->product = body->direction = triple_along(body->product, body->direction, keep);
        energy += triple_dot(body->direction, body->direction);
    }
    for (size_t i = 0; i < viscous->grips.count; i++) {
        const Grip *grip = &viscous->grips.items[i];
        double slip = viscous->direction[grip->axis][grip->face];
        if (grip->body != SCENE_NONE) {
            BodyUnknown *body = &viscous->bodies.items[grip->body];
            slip -= triple_dot(grip->row, body->direction);
            body->product = triple_along(body->product, grip->row, -grip->strength * slip);
        }
        viscous->product[grip->axis][grip->face] += (float)(grip->strength * slip);
        energy += grip->strength * slip * slip;
    }
    return energy;
}

// Applies the change, and poses the divergence that it made for a second solve of pressure.
static void finish_band(const Particles *particles, RowBand *band) {
    const Mac *mac = &particles->grid.mac;
    float *const *change = particles->viscous.solution;
    for (size_t strip = band->range.first; strip < band->range.end; strip++) {
        const ptrdiff_t up = strips_steps(&mac->strips, strip).fore[1];
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell++) {
            const float inflow = (change[0][cell] - change[0][cell + 1]) +
                                 (change[1][cell] - change[1][cell + (size_t)up]);
            mac->inflow[cell] = mac->depth[cell] > 0 ? inflow : 0;
            mac->velocity[0][cell] += change[0][cell];
            mac->velocity[1][cell] += change[1][cell];
            mac->change[0][cell] = mac->change[1][cell] = 0;
        }
    }
}

void viscosity_apply(Particles *particles) {
    const double tolerance =
        TOLERANCE * pressure_tolerance(particles) * particles->now.forcing.density;
    const double enough =
        tolerance * tolerance * (double)particles->store.motions.count / PARTICLES_PER_CELL;
    begin(particles);
    Residuals left = step(particles, 1);
    double before = HUGE_VAL;
    // One iteration is always made, or a thin liquid would not be slowed at all.
    for (uint32_t i = 0; i < MOST_ITERATIONS && (i == 0 || left.plain > enough); i++) {
        const double stiffness = turn(particles, left.weighted / before);
        if (!(left.weighted > 1e-30 && stiffness > 1e-30)) {
            break;
        }
        before = left.weighted;
        left = step(particles, left.weighted / stiffness);
    }
    bands_run(particles, finish_band);
    pockets_add_flow(particles, particles->viscous.solution);
    for (uint32_t i = 0; i < particles->viscous.bodies.count; i++) {
        coupling_push(particles, i, particles->viscous.bodies.items[i].solution);
    }
    pressure_correct(particles);
}
