// Builds the table of kernels from the `Lanes` that the including file has defined.
#pragma once

enum { GROUPS = STRIP / WIDTH };

KERNEL Lanes lanes_keep(Mask mask, Lanes value) {
    return lanes_select(mask, value, lanes_of(0));
}

KERNEL Lanes lanes_clamp(Lanes value, float low, float high) {
    return lanes_min(lanes_max(value, lanes_of(low)), lanes_of(high));
}

KERNEL uint8_t positive(const float *strip) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
        bits |= lanes_bits(lanes_load(strip + lane) > 0.0F) << lane;
    }
    return (uint8_t)bits;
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
    .rub = rub,
    .pose = pose,
    .push = push,
    .extend = extend,
    .gather = gather,
    .positive = positive,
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
