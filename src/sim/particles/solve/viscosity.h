// What the solve for viscosity works in.
#pragma once

#include "sim/bodies/rigid.h"
#include "sim/particles/kernels/kernels.h"
#include "sim/particles/particles.h"

// Liquid sticks to walls: this ties a face to the wall or the body next to it.
typedef struct Grip {
    uint32_t face, axis;
    uint32_t body; // or SCENE_NONE
    float strength;
    float speed; // of the wall, along the axis
    Triple row;  // how a body's scaled motion adds to that
} Grip;

// A body's part of the vectors of conjugate gradients.
typedef struct BodyUnknown {
    Triple solution, residual, direction, product, diagonal;
} BodyUnknown;

typedef struct Viscous {
    Syrup syrup;
    Planes planes;
    float *solution[2], *residual[2], *direction[2], *product[2], *diagonal[2];
    ARRAY(Grip) grips;
    ARRAY(BodyUnknown) bodies;
    float factor; // of the pass in hand
} Viscous;

bool viscosity_matters(const Particles *particles);
void viscosity_apply(Particles *particles);
