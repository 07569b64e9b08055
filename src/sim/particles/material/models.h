// Constitutive models: the stress that a material has besides pressure, viscosity and tension.
#pragma once

#include "sim/particles/state.h"

// The most cells that a shear wave crosses in a substep.
#define SHEAR_COURANT 0.45

typedef enum ModelStage {
    MODEL_BIRTH, // of the particles from `first_newborn` on, at `now.time`
    MODEL_BEGIN_STEP,
    MODEL_STRESS, // in each substep, before the particles go to the grid
    MODEL_SOLVED, // in each substep, when the grid is solved and the particles have not yet moved
    MODEL_STRAIN, // and after they have come back
    MODEL_END_STEP,
    MODEL_STAGES
} ModelStage;

// Any may be NULL. The stages run once the material has had particles.
typedef struct MaterialModel {
    void (*describe)(Substance *substance, const Liquid *liquid, double cell);
    void (*stages[MODEL_STAGES])(Particles *particles);
} MaterialModel;

void models_describe(Materials *materials, const Scene *scene, Units units);
void models_run(Particles *particles, ModelStage stage);

// A shear modulus over a density, made soft enough for the substep in hand.
static inline double stable_stiffness(const Particles *particles, double stiffness) {
    const double speed = SHEAR_COURANT / particles->now.dt;
    return maths_min(stiffness, speed * speed);
}
