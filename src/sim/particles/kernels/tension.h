// Surface tension: the curvature of the blurred liquid, and the jump in pressure that it makes.
#pragma once

// Fill is cut off this far from empty and from full, where it tells of crowding and not of shape.
#define FILL_MARGIN 0.125F

// The cells about `cell`, as [row][column]. A wall is a mirror, so liquid meets it at a right
// angle.
KERNEL void read_patch(const Mac *mac, size_t strip, size_t cell, const float *field,
                       Lanes patch[3][3]) {
    const Steps steps = strips_steps(&mac->strips, strip);
    const ptrdiff_t rows[3] = {steps.back[1], 0, steps.fore[1]};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            patch[row][column] = lanes_load(field + cell + rows[row] + column - 1);
        }
    }
    if (!mac->walled[strip]) {
        return;
    }
    for (size_t row = 0; row < 3; row++) {
        for (size_t i = 0; i < 2; i++) {
            patch[row][2 * i] = lanes_select(lanes_load(mac->open[0] + cell + rows[row] + i) > 0.0F,
                                             patch[row][2 * i], patch[row][1]);
        }
    }
    for (size_t i = 0; i < (mac->strips.up[strip] ? 2U : 1U); i++) {
        const Mask open = face_is_open(mac, cell, &steps, 1, i);
        for (size_t column = 0; column < 3; column++) {
            patch[2 * i][column] = lanes_select(open, patch[2 * i][column], patch[1][column]);
        }
    }
}

KERNEL Lanes blurred(const Lanes three[3]) {
    return 0.5F * three[1] + 0.25F * (three[0] + three[2]);
}

KERNEL Lanes patch_mean(Lanes patch[3][3]) {
    const Lanes rows[3] = {blurred(patch[0]), blurred(patch[1]), blurred(patch[2])};
    return blurred(rows);
}

KERNEL void outline(const Mac *mac, StripRange range, const Skin *skin) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            Lanes patch[3][3];
            read_patch(mac, strip, cell, skin->sharp, patch);
            lanes_store(skin->smooth + cell, patch_mean(patch));
        }
    }
}

KERNEL void bend(const Mac *mac, StripRange range, const Skin *skin) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            Lanes s[3][3];
            read_patch(mac, strip, cell, skin->smooth, s);
            const Lanes x = 0.5F * (s[1][2] - s[1][0]);
            const Lanes y = 0.5F * (s[2][1] - s[0][1]);
            const Lanes xx = (s[1][2] - s[1][1]) + (s[1][0] - s[1][1]);
            const Lanes yy = (s[2][1] - s[1][1]) + (s[0][1] - s[1][1]);
            const Lanes xy = 0.5F * ((s[2][2] - s[2][0]) - (s[0][2] - s[0][0]));
            const Lanes slope = x * x + y * y;
            lanes_store(skin->slope + cell, slope);
            lanes_store(skin->bend + cell,
                        (x * y * xy - (xx * y * y + yy * x * x)) / lanes_sqrt(slope + 1e-12F));
        }
    }
}

KERNEL Lanes wet_tension(const Mac *mac, const Skin *skin, size_t cell) {
    return lanes_keep(lanes_load(mac->depth + cell) > 0.0F, lanes_load(skin->tension + cell));
}

// How far the faces about this one, that no wall hides, move faster than it does.
KERNEL Lanes lag(const Mac *mac, size_t cell, const Steps *steps, size_t a) {
    const float *weight = mac->weight[a] + cell;
    const float *carried = mac->carried[a] + cell;
    Lanes sum = lanes_of(0);
    for (size_t side = 0; side < SIDES; side++) {
        const size_t b = side / 2;
        const ptrdiff_t other = side % 2 ? steps->fore[b] : steps->back[b];
        const Lanes shared = lanes_min(lanes_load(weight), lanes_load(weight + other));
        const Lanes pull = shared * (lanes_load(carried + other) - lanes_load(carried));
        sum += b == a ? pull : pull * lanes_load(mac->open[b] + cell + (side % 2 ? other : 0));
    }
    return sum / (lanes_load(weight) + 1e-9F);
}

KERNEL void tighten(const Mac *mac, StripRange range, const Skin *skin, Tightening by) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            for (size_t a = 0; a < 2; a++) {
                const size_t back = cell + (size_t)steps.back[a];
                const Lanes ease = lanes_load(mac->ease[a] + cell);
                const Lanes jump = wet_tension(mac, skin, cell) - wet_tension(mac, skin, back);
                const Lanes slope = lanes_load(skin->slope + cell) + lanes_load(skin->slope + back);
                const Lanes curvature =
                    (lanes_load(skin->bend + cell) + lanes_load(skin->bend + back)) /
                    (slope + 1e-4F);
                lanes_store(mac->change[a] + cell,
                            ease * jump * by.impulse * lanes_clamp(curvature, -1, 1));

                const Lanes rise =
                    lanes_load(skin->smooth + cell) - lanes_load(skin->smooth + back);
                const Lanes drawn = lanes_select(ease > 0.0F, lanes_of(0), rise * by.cohesion);
                const Lanes calmed =
                    by.damping * lanes_min(4.0F * slope, lanes_of(1)) * lag(mac, cell, &steps, a);
                lanes_store(mac->velocity[a] + cell,
                            lanes_load(mac->velocity[a] + cell) +
                                lanes_load(mac->open[a] + cell) * (drawn + calmed));
            }
        }
    }
}

KERNEL void sharpen(const Mac *mac, StripRange range, const Skin *skin, bool uniform) {
    for (size_t cell = range.first * STRIP; cell < range.end * STRIP; cell += WIDTH) {
        const Lanes tension = uniform ? lanes_of(1) : lanes_load(skin->tension + cell);
        const Lanes fill =
            (lanes_load(mac->fill + cell) - FILL_MARGIN) * (1 / (1 - 2 * FILL_MARGIN));
        lanes_store(skin->tension + cell, tension);
        lanes_store(skin->sharp + cell, tension * lanes_clamp(fill, 0, 1));
    }
}
