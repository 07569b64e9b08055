// From the particles' sums to the pressure system, and from its solution back to the faces.
#pragma once

// The surface is taken to be at least this far from a wet centre, which bounds the matrix.
#define LEAST_DEPTH 0.02F
// A face with more weight than this has more than a lone drop on it.
#define CROWD 1.2F

KERNEL void store_mean(const Gathered *out, size_t a, size_t cell, Lanes weight, Lanes momentum) {
    lanes_store(out->weight[a] + cell, weight);
    lanes_store(out->mean[a] + cell, momentum / lanes_max(weight, lanes_of(1e-20F)));
}

KERNEL void assemble_fill(const Mac *mac, size_t strip, size_t cell, const Steps *steps,
                          const Gathered *out) {
    float *const *to = mac->to_fill;
    const size_t here = cell + 1;
    Lanes from_below = lanes_load(to[2] + here + steps->back[1]);
    Lanes from_above = lanes_load(to[0] + here + steps->fore[1]);
    Lanes capacity = lanes_of(PARTICLES_PER_CELL);
    if (mac->walled[strip]) {
        from_below = lanes_select(lanes_load(mac->open[1] + cell) > 0.0F, from_below,
                                  lanes_load(to[0] + here));
        from_above = lanes_select(lanes_load(mac->open[1] + cell + steps->fore[1]) > 0.0F,
                                  from_above, lanes_load(to[2] + here));
        for (size_t a = 0; a < 2; a++) {
            capacity *= 1.0F + lanes_load(mac->stretch[2 * a] + cell) +
                        lanes_load(mac->stretch[2 * a + 1] + cell);
        }
    }
    const Lanes fill = (lanes_load(to[1] + here) + from_below + from_above) / capacity;
    // The inverse of what the bilinear kernel makes of a flat surface.
    const Lanes lesser = lanes_max(lanes_min(fill, 1.0F - fill), lanes_of(0));
    const Lanes distance = 1.0F - lanes_sqrt(lesser + lesser);
    const float threshold = mac->strips.up[strip] ? 0.5F : 1e30F; // a wet cell needs all its faces
    lanes_store(out->fill + cell, fill);
    const Lanes depth = lanes_select(fill > threshold, distance, 0.0F - distance);
    lanes_store(out->depth + cell, depth);
    mac->wet[strip] =
        (uint8_t)((cell % STRIP ? mac->wet[strip] : 0U) | lanes_bits(depth > 0.0F) << cell % STRIP);
}

KERNEL void assemble(const Mac *mac, StripRange range, const Gathered *out) {
    const FaceSums *x = mac->to_x;
    const FaceSums *y = mac->to_y;
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            const size_t down = cell + (size_t)steps.back[1];
            const size_t up = cell + (size_t)steps.fore[1];
            store_mean(out, 0, cell,
                       lanes_load(x[1].weight + cell) + lanes_load(x[0].weight + up) +
                           lanes_load(x[2].weight + down),
                       lanes_load(x[1].momentum + cell) + lanes_load(x[0].momentum + up) +
                           lanes_load(x[2].momentum + down));
            store_mean(out, 1, cell,
                       lanes_load(y[0].weight + cell + 1) + lanes_load(y[1].weight + down + 1),
                       lanes_load(y[0].momentum + cell + 1) + lanes_load(y[1].momentum + down + 1));
            if (out->fill) {
                assemble_fill(mac, strip, cell, &steps, out);
            }
        }
    }
}

// A wet cell may have a face that no particle reaches, which takes after the next ones along.
KERNEL Lanes face_mean(const float *weight, const float *mean, const Steps *steps, size_t a) {
    const Lanes back = lanes_load(weight + steps->back[a]);
    const Lanes fore = lanes_load(weight + steps->fore[a]);
    const Lanes others = lanes_select(back > fore, lanes_load(mean + steps->back[a]),
                                      lanes_load(mean + steps->fore[a]));
    return lanes_select(lanes_load(weight) > 0.0F, lanes_load(mean), others);
}

KERNEL void force(const Mac *mac, StripRange range, const Forcing *forcing) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            for (size_t a = 0; a < 2; a++) {
                const float *weight = mac->weight[a] + cell;
                const Mask open = lanes_load(mac->open[a] + cell) > 0.0F;
                Lanes gravity = lanes_of(forcing->gravity[a]);
                Lanes density = lanes_of(forcing->density);
                if (forcing->gravities[a]) {
                    gravity = face_mean(weight, forcing->gravities[a] + cell, &steps, a);
                }
                if (forcing->densities[a]) {
                    const Lanes mean = face_mean(weight, forcing->densities[a] + cell, &steps, a);
                    density = lanes_select(mean > 0.0F, mean, density);
                }
                const Lanes carried = face_mean(weight, mac->carried[a] + cell, &steps, a);
                lanes_store(mac->velocity[a] + cell,
                            lanes_keep(open, carried + gravity * forcing->dt));

                // The ghost fluid method: pressure falls to zero over the wet share of the link.
                const Lanes here = lanes_load(mac->depth + cell);
                const Lanes back = lanes_load(mac->depth + cell + steps.back[a]);
                const Lanes deep = lanes_max(here, back);
                const Lanes span = deep - lanes_min(lanes_min(here, back), lanes_of(0));
                const Lanes wet = lanes_max(deep, span * LEAST_DEPTH + 1e-20F);
                lanes_store(mac->ease[a] + cell,
                            lanes_keep(open & (deep > 0.0F), span / (wet * density)));
                lanes_store(mac->change[a] + cell, lanes_of(0));
            }
        }
    }
}

// Liquid in free flight has no pressure, and does not touch the faces. Turbulent friction rules in
// fast liquid, and in slow liquid the Stokes layer of a wave as long as it is deep.
KERNEL void rub(const Mac *mac, size_t strip, const Slab *slab, const float *x, const float *y) {
    for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
        const size_t cell = strip * STRIP + lane;
        const Lanes slip[2] = {
            lanes_keep(lanes_load(mac->weight[0] + cell) > 0.0F,
                       lanes_load(mac->carried[0] + cell) - lanes_load(x + lane)),
            lanes_keep(lanes_load(mac->weight[1] + cell) > 0.0F,
                       lanes_load(mac->carried[1] + cell) - lanes_load(y + lane))};
        const Lanes root = lanes_sqrt(lanes_sqrt(slip[0] * slip[0] + slip[1] * slip[1]));
        const Lanes head = lanes_load(mac->pressure + cell) / (slab->weight + 1e-20F);
        const Lanes frequency = lanes_sqrt(slab->pull / lanes_max(head, lanes_of(1)));
        const Lanes rate =
            slab->rubbing * root * lanes_sqrt(root) + slab->rocking * lanes_sqrt(frequency);
        const Lanes lost =
            lanes_clamp(4.0F * lanes_max(head, 0.0F - head), 0, 1) * rate / (1.0F + rate);
        for (size_t a = 0; a < 2; a++) {
            lanes_store(mac->velocity[a] + cell,
                        lanes_load(mac->velocity[a] + cell) - lost * slip[a]);
        }
    }
}

KERNEL void pose(const Mac *mac, StripRange range, float rate) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            const Mask wet = lanes_load(mac->depth + cell) > 0.0F;
            Lanes anchor = lanes_of(0);
            Lanes inflow = lanes_of(0);
            for (size_t a = 0; a < 2; a++) {
                const size_t fore = cell + (size_t)steps.fore[a];
                const Mask wet_back = lanes_load(mac->depth + cell + steps.back[a]) > 0.0F;
                const Mask wet_fore = lanes_load(mac->depth + fore) > 0.0F;
                const Lanes ease = lanes_load(mac->ease[a] + cell);
                lanes_store(mac->link[a] + cell, lanes_keep(wet & wet_back, ease));
                anchor += lanes_select(wet_back, lanes_of(0), ease) +
                          lanes_select(wet_fore, lanes_of(0), lanes_load(mac->ease[a] + fore));
                inflow +=
                    (lanes_load(mac->velocity[a] + cell) + lanes_load(mac->change[a] + cell)) -
                    (lanes_load(mac->velocity[a] + fore) + lanes_load(mac->change[a] + fore));
            }
            // At the surface a cell is meant to be less than full.
            const Lanes least = lanes_select(anchor > 0.0F, lanes_of(0), lanes_of(-0.5F));
            const Lanes excess =
                lanes_clamp(lanes_max(lanes_load(mac->fill + cell) - 1.0F, least), -1, 1);
            lanes_store(mac->anchor + cell, lanes_keep(wet, anchor));
            lanes_store(mac->inflow + cell, lanes_keep(wet, inflow));
            lanes_store(mac->excess + cell, lanes_keep(wet, excess * rate));
            lanes_store(mac->pressure + cell, lanes_keep(wet, lanes_load(mac->pressure + cell)));
        }
    }
}

KERNEL void push(const Mac *mac, StripRange range) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            for (size_t a = 0; a < 2; a++) {
                const ptrdiff_t back = (ptrdiff_t)cell + steps.back[a];
                const Lanes ease = lanes_load(mac->ease[a] + cell);
                const Lanes drop =
                    lanes_load(mac->pressure + back) - lanes_load(mac->pressure + cell);
                const Lanes slope = lanes_load(mac->swell + back) - lanes_load(mac->swell + cell);
                lanes_store(mac->change[a] + cell, lanes_load(mac->change[a] + cell) + ease * drop);
                lanes_store(mac->shift[a] + cell, lanes_clamp(ease * slope, -0.5F, 0.5F));
            }
        }
    }
}

// The mean change on the faces about this one that pressure reached, and no wall hides.
KERNEL Lanes change_nearby(const Mac *mac, size_t cell, const Steps *steps, size_t a) {
    const size_t b = 1 - a;
    const ptrdiff_t others[4] = {steps->back[a], steps->fore[a], steps->back[b], steps->fore[b]};
    const float *across = mac->open[b] + cell;
    const Lanes seen[4] = {lanes_of(1), lanes_of(1), lanes_load(across),
                           lanes_load(across + steps->fore[b])};
    Lanes sum = lanes_of(0);
    Lanes count = lanes_of(0);
    for (size_t i = 0; i < 4; i++) {
        const Lanes counts =
            lanes_keep(lanes_load(mac->ease[a] + cell + others[i]) > 0.0F, seen[i]);
        sum += counts * lanes_load(mac->change[a] + cell + others[i]);
        count += counts;
    }
    return sum / lanes_max(count, lanes_of(1));
}

KERNEL float extend(const Mac *mac, StripRange range) {
    Lanes top = lanes_of(0);
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            for (size_t a = 0; a < 2; a++) {
                const Lanes dry =
                    lanes_load(mac->open[a] + cell) * change_nearby(mac, cell, &steps, a);
                const Lanes velocity = lanes_load(mac->velocity[a] + cell) +
                                       lanes_select(lanes_load(mac->ease[a] + cell) > 0.0F,
                                                    lanes_load(mac->change[a] + cell), dry);
                lanes_store(mac->velocity[a] + cell, velocity);
                const Lanes speed = lanes_max(velocity, 0.0F - velocity);
                top = lanes_max(lanes_keep(lanes_load(mac->weight[a] + cell) > CROWD, speed), top);
            }
        }
    }
    float speeds[WIDTH];
    float fastest = 0;
    lanes_store(speeds, top);
    for (size_t i = 0; i < WIDTH; i++) {
        fastest = speeds[i] > fastest ? speeds[i] : fastest;
    }
    return fastest;
}
