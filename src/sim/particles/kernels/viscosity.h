// The system of implicit viscosity. It resists strain, so a blob may fly and spin freely.
#pragma once

// The least share of a cell's mass that a face counts for, which bounds the system.
#define LEAST_MASS 0.02F

KERNEL Lanes face_share(const float *weight) {
    return lanes_min(lanes_load(weight) * (1.0F / PARTICLES_PER_CELL), lanes_of(1));
}

KERNEL void thicken(const Mac *mac, StripRange range, const Forcing *forcing, const Syrup *syrup) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            const Lanes own = lanes_load(syrup->viscosity + cell) * forcing->dt;
            Lanes least = lanes_of(1);
            Lanes sum = lanes_of(0);
            for (size_t a = 0; a < 2; a++) {
                const float *weight = mac->weight[a] + cell;
                const Lanes share = face_share(weight);
                const Lanes fore = face_share(weight + steps.fore[a]);
                const Lanes beside = face_share(weight + steps.back[1 - a]);
                const Lanes density = forcing->densities[a]
                                          ? lanes_load(forcing->densities[a] + cell)
                                          : lanes_of(forcing->density);
                lanes_store(syrup->mass[a] + cell,
                            lanes_keep(share > 0.0F, density * (share + LEAST_MASS)));
                lanes_store(syrup->stretch[a] + cell,
                            lanes_keep(lanes_min(share, fore) > 0.0F, own * (share + fore)));
                least = lanes_min(least, lanes_min(share, beside));
                sum += share + beside;
            }
            const float *below = syrup->viscosity + cell + steps.back[1];
            const Lanes corner =
                (lanes_load(syrup->viscosity + cell) + lanes_load(syrup->viscosity + cell - 1)) +
                (lanes_load(below) + lanes_load(below - 1));
            lanes_store(syrup->shear + cell,
                        lanes_keep(least > 0.0F, corner * sum * (forcing->dt / 16)));
        }
    }
}

KERNEL void stiffness(const Mac *mac, StripRange range, const Syrup *syrup, float *const out[2]) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            for (size_t a = 0; a < 2; a++) {
                lanes_store(out[a] + cell,
                            lanes_load(syrup->mass[a] + cell) +
                                lanes_load(syrup->stretch[a] + cell) +
                                lanes_load(syrup->stretch[a] + cell + steps.back[a]) +
                                lanes_load(syrup->shear + cell) +
                                lanes_load(syrup->shear + cell + steps.fore[1 - a]));
            }
        }
    }
}

KERNEL double resist(const Mac *mac, StripRange range, const Syrup *syrup, float *const x[2],
                     float *const product[2]) {
    Total total = {0};
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            const size_t cell = strip * STRIP + lane;
            for (size_t a = 0; a < 2; a++) {
                const size_t b = 1 - a;
                const float *own = x[a] + cell;
                const float *other = x[b] + cell;
                const Lanes here = lanes_load(own);
                const Lanes shear_back = (here - lanes_load(own + steps.back[b])) +
                                         (lanes_load(other) - lanes_load(other + steps.back[a]));
                const Lanes shear_fore = (lanes_load(own + steps.fore[b]) - here) +
                                         (lanes_load(other + steps.fore[b]) -
                                          lanes_load(other + steps.fore[b] + steps.back[a]));
                const float *stretch = syrup->stretch[a] + cell;
                const Lanes along =
                    lanes_load(stretch) * (here - lanes_load(own + steps.fore[a])) +
                    lanes_load(stretch + steps.back[a]) * (here - lanes_load(own + steps.back[a]));
                const Lanes across = lanes_load(syrup->shear + cell) * shear_back -
                                     lanes_load(syrup->shear + cell + steps.fore[b]) * shear_fore;
                const Lanes value = lanes_load(syrup->mass[a] + cell) * here + (along + across);
                lanes_store(product[a] + cell, value);
                total.groups[lane / WIDTH] += value * here;
            }
        }
    }
    return total_value(&total);
}

KERNEL Residuals weigh(StripRange range, const float *diagonal, const float *residual,
                       float *estimate) {
    Total weighted = {0};
    Total plain = {0};
    for (size_t cell = range.first * STRIP; cell < range.end * STRIP; cell += WIDTH) {
        const Lanes left = lanes_load(residual + cell);
        const Lanes share = left / lanes_max(lanes_load(diagonal + cell), lanes_of(1e-20F));
        lanes_store(estimate + cell, share);
        weighted.groups[cell % STRIP / WIDTH] += left * share;
        plain.groups[cell % STRIP / WIDTH] += left * left;
    }
    return (Residuals){total_value(&weighted), total_value(&plain)};
}
