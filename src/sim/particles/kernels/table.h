// Builds the table of kernels from the `Lanes` that the including file has defined.
#pragma once

enum { GROUPS = STRIP / WIDTH };

KERNEL Lanes lanes_keep(Mask mask, Lanes value) {
    return lanes_select(mask, value, lanes_of(0));
}

KERNEL Lanes lanes_clamp(Lanes value, float low, float high) {
    return lanes_min(lanes_max(value, lanes_of(low)), lanes_of(high));
}

#include "sim/particles/kernels/faces.h"
#include "sim/particles/kernels/solve.h"
#include "sim/particles/kernels/transfer.h"

#include "sim/particles/kernels/tension.h"
#include "sim/particles/kernels/viscosity.h"

static const Kernels table = {
    .name = KERNELS_NAME,
    .scatter = scatter,
    .assemble = assemble,
    .force = force,
    .pose = pose,
    .push = push,
    .extend = extend,
    .gather = gather,
    .sharpen = sharpen,
    .outline = outline,
    .bend = bend,
    .tighten = tighten,
    .thicken = thicken,
    .stiffness = stiffness,
    .resist = resist,
    .weigh = weigh,
    .coarsen = coarsen,
    .invert = invert,
    .smooth = smooth,
    .descend = descend,
    .ascend = ascend,
    .multiply = multiply,
    .blend = blend,
    .deduct = deduct,
};
