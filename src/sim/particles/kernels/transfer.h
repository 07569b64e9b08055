// APIC's bilinear transfers. Each lane is one cell of a strip, and works through its particles.
//
// For each axis a particle trades with six faces: [i][j] is its cell's back or fore face (i), in
// the row before, its own or the row after (j). A face that lies beyond a wall folds onto the
// cell's own.
#pragma once

// Keeps some weight on every face that a particle reads from, so none of them is undefined.
#define INSET 0.002F
// Calming begins below this fill.
#define THIN 0.8F
#define CALMING 100.0F

static const float lane_numbers[STRIP] = {0, 1, 2, 3, 4, 5, 6, 7};

typedef struct Square {
    Lanes corner[2], scale[2];
} Square;

typedef struct Sums {
    Lanes weight[2][2][3], momentum[2][2][3], fill[3][3];
} Sums;

KERNEL Square square_of(const Mac *mac, size_t strip, size_t lane) {
    const StripKey key = mac->strips.keys[strip];
    Square square = {
        {lanes_load(lane_numbers + lane) + (float)strip_x(key), lanes_of((float)strip_y(key))},
        {lanes_of(1), lanes_of(1)}};
    if (mac->walled[strip]) {
        for (size_t a = 0; a < 2; a++) {
            const Lanes back = lanes_load(mac->stretch[2 * a] + strip * STRIP + lane);
            const Lanes fore = lanes_load(mac->stretch[2 * a + 1] + strip * STRIP + lane);
            square.corner[a] -= back;
            square.scale[a] = 1.0F / (1.0F + back + fore);
        }
    }
    return square;
}

KERNEL Lanes square_share(const Square *square, size_t axis, Lanes at) {
    return lanes_clamp((at - square->corner[axis]) * square->scale[axis], INSET, 1 - INSET);
}

KERNEL void read_pack(const uint32_t *slots, const Motion *motions, Lanes fields[8]) {
    const Motion *from[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) {
        from[i] = motions + slots[i];
    }
    for (size_t i = 0; i < WIDTH; i += 2) {
        __builtin_prefetch(motions + slots[i + SLOTS_AHEAD]);
    }
    lanes_read(from, fields);
}

KERNEL ptrdiff_t face_step(const Steps *steps, size_t a, size_t i, size_t j) {
    return (i ? steps->fore[a] : 0) + (j == 0 ? steps->back[1 - a] : 0) +
           (j == 2 ? steps->fore[1 - a] : 0);
}

KERNEL Mask face_is_open(const Mac *mac, size_t cell, const Steps *steps, size_t a, size_t i) {
    return lanes_load(mac->open[a] + cell + face_step(steps, a, i, 1)) > 0.0F;
}

// For j of 0 or 2.
KERNEL Mask face_is_seen(const Mac *mac, size_t cell, const Steps *steps, size_t a, size_t i,
                         size_t j) {
    return face_is_open(mac, cell, steps, a, i) & face_is_open(mac, cell, steps, 1 - a, j / 2) &
           (lanes_load(mac->open[a] + cell + face_step(steps, a, i, j)) > 0.0F);
}

// Eddy viscosity resists strain, and leaves spin alone.
KERNEL void stir(Lanes fields[8], float eddies) {
    const Lanes stretch = fields[4] - fields[7];
    const Lanes shear = fields[5] + fields[6];
    const Lanes lost =
        lanes_min((0.5F * eddies) * lanes_sqrt(stretch * stretch + shear * shear), lanes_of(0.5F));
    fields[4] -= lost * stretch;
    fields[7] += lost * stretch;
    fields[5] -= lost * shear;
    fields[6] -= lost * shear;
}

KERNEL void add_pack(Sums *sums, const Square *square, const Lanes fields[8], Mask present) {
    Lanes share[2];
    Lanes hat[2][3];
    for (size_t a = 0; a < 2; a++) {
        share[a] = square_share(square, a, fields[a]);
        const Mask low = share[a] < 0.5F;
        hat[a][0] = lanes_keep(low, 0.5F - share[a]);
        hat[a][2] = lanes_select(low, lanes_of(0), share[a] - (0.5F - 0x1p-22F));
        hat[a][1] = 1.0F - hat[a][0] - hat[a][2];
        for (size_t j = 0; j < 3; j++) {
            hat[a][j] = lanes_keep(present, hat[a][j]);
        }
    }
    for (size_t a = 0; a < 2; a++) {
        const Lanes along = fields[4 + 3 * a];
        const Lanes across = fields[5 + a];
        const Lanes back = fields[2 + a] - along * share[a] + across * (0.5F - share[1 - a]);
        for (size_t i = 0; i < 2; i++) {
            const Lanes middle = i ? back + along : back;
            const Lanes values[3] = {middle - across, middle, middle + across};
            for (size_t j = 0; j < 3; j++) {
                const Lanes weight = (i ? share[a] : 1.0F - share[a]) * hat[1 - a][j];
                sums->weight[a][i][j] += weight;
                sums->momentum[a][i][j] += weight * values[j];
            }
        }
    }
    for (size_t row = 0; row < 3; row++) {
        for (size_t j = 0; j < 3; j++) {
            sums->fill[row][j] += hat[1][row] * hat[0][j];
        }
    }
}

KERNEL void fold(Lanes three[3], Mask before, Mask after) {
    three[1] += lanes_select(before, lanes_of(0), three[0]);
    three[1] += lanes_select(after, lanes_of(0), three[2]);
    three[0] = lanes_keep(before, three[0]);
    three[2] = lanes_keep(after, three[2]);
}

KERNEL void fold_at_walls(const Mac *mac, size_t cell, const Steps *steps, Sums *sums) {
    for (size_t a = 0; a < 2; a++) {
        for (size_t i = 0; i < 2; i++) {
            const Mask open = face_is_open(mac, cell, steps, a, i);
            const Mask before = face_is_seen(mac, cell, steps, a, i, 0);
            const Mask after = face_is_seen(mac, cell, steps, a, i, 2);
            fold(sums->weight[a][i], before, after);
            fold(sums->momentum[a][i], before, after);
            sums->weight[a][i][1] = lanes_keep(open, sums->weight[a][i][1]);
            sums->momentum[a][i][1] = lanes_keep(open, sums->momentum[a][i][1]);
        }
    }
    for (size_t row = 0; row < 3; row++) {
        fold(sums->fill[row], face_is_open(mac, cell, steps, 0, 0),
             face_is_open(mac, cell, steps, 0, 1));
    }
}

// Adds what the cell to the left passed on, and keeps `passed` for the next lanes.
KERNEL Lanes pass_right(Lanes own, Lanes passed, Lanes *carry) {
    const Lanes sum = own + lanes_shifted(*carry, passed);
    *carry = passed;
    return sum;
}

KERNEL void store_three(float *to, const Lanes three[3], Lanes carry[3]) {
    lanes_store(to, pass_right(three[0], pass_right(three[1], three[2], carry + 2), carry + 1));
}

KERNEL void store_sums(const Mac *mac, size_t cell, const Sums *sums, Sums *carry) {
    for (size_t j = 0; j < 3; j++) {
        lanes_store(
            mac->to_x[j].weight + cell,
            pass_right(sums->weight[0][0][j], sums->weight[0][1][j], &carry->weight[0][1][j]));
        lanes_store(mac->to_x[j].momentum + cell,
                    pass_right(sums->momentum[0][0][j], sums->momentum[0][1][j],
                               &carry->momentum[0][1][j]));
        store_three(mac->to_fill[j] + cell, sums->fill[j], carry->fill[j]);
    }
    for (size_t i = 0; i < 2; i++) {
        store_three(mac->to_y[i].weight + cell, sums->weight[1][i], carry->weight[1][i]);
        store_three(mac->to_y[i].momentum + cell, sums->momentum[1][i], carry->momentum[1][i]);
    }
}

KERNEL void clear_sums(Sums *sums) {
    for (size_t j = 0; j < 3; j++) {
        for (size_t k = 0; k < 4; k++) {
            sums->weight[k / 2][k % 2][j] = sums->momentum[k / 2][k % 2][j] = lanes_of(0);
        }
        sums->fill[0][j] = sums->fill[1][j] = sums->fill[2][j] = lanes_of(0);
    }
}

KERNEL void scatter(const Mac *mac, StripRange range, const Motion *motions, float eddies) {
    Sums carry;
    clear_sums(&carry);
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            const size_t cell = strip * STRIP + lane;
            const Square square = square_of(mac, strip, lane);
            Lanes left = lanes_load(mac->count + cell);
            Sums sums;
            clear_sums(&sums);
            for (size_t pack = mac->first_pack[strip]; pack < mac->first_pack[strip + 1]; pack++) {
                Lanes fields[8];
                read_pack(mac->slots + pack * STRIP + lane, motions, fields);
                stir(fields, eddies);
                add_pack(&sums, &square, fields, left > 0.0F);
                left -= 1.0F;
            }
            if (mac->walled[strip]) {
                fold_at_walls(mac, cell, &steps, &sums);
            }
            store_sums(mac, cell, &sums, &carry);
        }
    }
}

// The faces about a cell as its particles see them.
KERNEL void read_faces(const Mac *mac, size_t strip, size_t cell, Lanes faces[2][2][3],
                       Lanes shifts[2][2]) {
    const Steps steps = strips_steps(&mac->strips, strip);
    for (size_t a = 0; a < 2; a++) {
        for (size_t i = 0; i < 2; i++) {
            Lanes *three = faces[a][i];
            shifts[a][i] = lanes_load(mac->shift[a] + cell + face_step(&steps, a, i, 1));
            for (size_t j = 0; j < 3; j++) {
                three[j] = lanes_load(mac->velocity[a] + cell + face_step(&steps, a, i, j));
            }
            if (mac->walled[strip]) {
                three[1] = lanes_select(face_is_open(mac, cell, &steps, a, i), three[1],
                                        lanes_load(mac->ghost[2 * a + i] + cell));
                three[0] =
                    lanes_select(face_is_seen(mac, cell, &steps, a, i, 0), three[0], three[1]);
                three[2] =
                    lanes_select(face_is_seen(mac, cell, &steps, a, i, 2), three[2], three[1]);
            }
        }
    }
}

KERNEL void sample(Lanes faces[2][2][3], Lanes shifts[2][2], const Square *square, float dt,
                   Lanes fields[8]) {
    const Lanes share[2] = {square_share(square, 0, fields[0]), square_share(square, 1, fields[1])};
    for (size_t a = 0; a < 2; a++) {
        const Mask low = share[1 - a] < 0.5F;
        Lanes slopes[2];
        Lanes values[2];
        for (size_t i = 0; i < 2; i++) {
            const Lanes *three = faces[a][i];
            slopes[i] = lanes_select(low, three[1] - three[0], three[2] - three[1]);
            values[i] = three[1] + slopes[i] * (share[1 - a] - 0.5F);
        }
        const Lanes along = values[1] - values[0];
        fields[2 + a] = values[0] + along * share[a];
        fields[4 + 3 * a] = along;
        fields[5 + a] = slopes[0] + (slopes[1] - slopes[0]) * share[a];
        fields[a] += fields[2 + a] * dt + (shifts[a][0] + (shifts[a][1] - shifts[a][0]) * share[a]);
    }
}

// A film thinner than a cell turns wet and dry by chance, and the kicks of pressure would scatter
// it. So there, a gradient that is steep for the substep is flattened.
KERNEL void calm(Lanes fields[8], Lanes thinness) {
    const Lanes steepness = (fields[4] * fields[4] + fields[5] * fields[5]) +
                            (fields[6] * fields[6] + fields[7] * fields[7]);
    const Lanes kept = lanes_max(1.0F - thinness * steepness, lanes_of(0));
    for (size_t k = 4; k < 8; k++) {
        fields[k] *= kept;
    }
}

KERNEL void write_pack(const uint32_t *slots, Motion *motions, const Lanes fields[8]) {
    Motion *to[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) {
        to[i] = motions + slots[i];
    }
    lanes_write(to, fields);
}

KERNEL size_t gather(const Mac *mac, size_t strip, const float room[STRIP], float dt,
                     Motion *motions, Stray *strays) {
    const StripKey key = mac->strips.keys[strip];
    Square squares[GROUPS];
    Lanes faces[GROUPS][2][2][3];
    Lanes shifts[GROUPS][2][2];
    Lanes thinness[GROUPS];
    for (size_t group = 0; group < GROUPS; group++) {
        squares[group] = square_of(mac, strip, group * WIDTH);
        const Lanes fill = lanes_load(mac->fill + strip * STRIP + group * WIDTH);
        thinness[group] = lanes_clamp(2.0F * (THIN - fill), 0, 1) * (CALMING * dt * dt);
        read_faces(mac, strip, strip * STRIP + group * WIDTH, faces[group], shifts[group]);
    }
    size_t count = 0;
    float rank = 0;
    for (size_t pack = mac->first_pack[strip]; pack < mac->first_pack[strip + 1]; pack++) {
        for (size_t group = 0, lane = 0; group < GROUPS; group++, lane += WIDTH) {
            const uint32_t *slots = mac->slots + pack * STRIP + lane;
            Lanes fields[8];
            float from[2][WIDTH];
            read_pack(slots, motions, fields);
            lanes_store(from[0], fields[0]);
            lanes_store(from[1], fields[1]);
            sample(faces[group], shifts[group], &squares[group], dt, fields);
            calm(fields, thinness[group]);
            write_pack(slots, motions, fields);

            const Lanes x =
                fields[0] - (lanes_load(lane_numbers + lane) + ((float)strip_x(key) + 0.5F));
            const Lanes y = fields[1] - ((float)strip_y(key) + 0.5F);
            const Lanes limit = lanes_load(room + lane);
            uint32_t bits = lanes_bits(lanes_load(mac->count + strip * STRIP + lane) > rank) &
                            ~lanes_bits(x * x + y * y < limit * limit);
            for (; bits; bits &= bits - 1) {
                const uint32_t i = (uint32_t)__builtin_ctz(bits);
                strays[count++] = (Stray){slots[i], (uint32_t)lane + i, {from[0][i], from[1][i]}};
            }
        }
        rank += 1;
    }
    return count;
}
