// The passes of multigrid and of conjugate gradients.
#pragma once

// A sum that keeps each lane of the strip apart until the end, whatever the width of a vector.
typedef struct Total {
    Lanes groups[GROUPS];
} Total;

KERNEL double total_value(const Total *total) {
    float lanes[STRIP];
    for (size_t group = 0; group < GROUPS; group++) {
        lanes_store(lanes + group * WIDTH, total->groups[group]);
    }
    double sum = 0;
    for (size_t lane = 0; lane < STRIP; lane++) {
        sum += lanes[lane];
    }
    return sum;
}

// The matrix times x. Taking differences first keeps the precision in deep liquid.
KERNEL Lanes product_at(const Matrix *matrix, size_t strip, size_t lane, const float *x) {
    const size_t cell = strip * STRIP + lane;
    const size_t up = (size_t)matrix->strips.up[strip] * STRIP + lane;
    const size_t down = (size_t)matrix->strips.down[strip] * STRIP + lane;
    const Lanes here = lanes_load(x + cell);
    const Lanes sideways =
        lanes_load(matrix->link[0] + cell) * (here - lanes_load(x + cell - 1)) +
        lanes_load(matrix->link[0] + cell + 1) * (here - lanes_load(x + cell + 1));
    const Lanes upright = lanes_load(matrix->link[1] + cell) * (here - lanes_load(x + down)) +
                          lanes_load(matrix->link[1] + up) * (here - lanes_load(x + up));
    return lanes_load(matrix->anchor + cell) * here + (sideways + upright);
}

// Where vector `part` (0 to 3) of the fine cells under some coarse lanes lies: the first two in the
// lower row.
KERNEL size_t child_cell(const Matrix *coarse, size_t strip, size_t lane, size_t part) {
    const size_t offset = 2 * lane + part % 2 * WIDTH;
    return (size_t)coarse->children[strip][part / 2 * 2 + offset / STRIP] * STRIP + offset % STRIP;
}

// Half of Galerkin's operator for blocks of two by two, which alone would be twice too stiff.
KERNEL void coarsen(const Matrix *fine, const Matrix *coarse, StripRange range) {
    static const float evens[STRIP] = {1, 0, 1, 0, 1, 0, 1, 0};
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            Lanes sideways[2];
            Lanes upright[2];
            Lanes anchors[2];
            for (size_t part = 0; part < 2; part++) {
                const size_t lower = child_cell(coarse, strip, lane, part);
                const size_t upper = child_cell(coarse, strip, lane, part + 2);
                sideways[part] =
                    lanes_load(evens + lower % STRIP) *
                    (lanes_load(fine->link[0] + lower) + lanes_load(fine->link[0] + upper));
                upright[part] = lanes_load(fine->link[1] + lower);
                anchors[part] = lanes_load(fine->anchor + lower) + lanes_load(fine->anchor + upper);
            }
            const size_t cell = strip * STRIP + lane;
            lanes_store(coarse->link[0] + cell, 0.5F * lanes_pair_sums(sideways[0], sideways[1]));
            lanes_store(coarse->link[1] + cell, 0.5F * lanes_pair_sums(upright[0], upright[1]));
            lanes_store(coarse->anchor + cell, 0.5F * lanes_pair_sums(anchors[0], anchors[1]));
        }
    }
}

KERNEL void invert(const Matrix *matrix, StripRange range) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&matrix->strips, strip);
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell += WIDTH) {
            Lanes diagonal = lanes_load(matrix->anchor + cell);
            for (size_t a = 0; a < 2; a++) {
                diagonal += lanes_load(matrix->link[a] + cell) +
                            lanes_load(matrix->link[a] + cell + steps.fore[a]);
            }
            lanes_store(matrix->inverse + cell,
                        lanes_keep(diagonal > 0.0F, 1.0F / lanes_max(diagonal, lanes_of(1e-20F))));
        }
    }
}

KERNEL double smooth(const Matrix *shared, StripRange range, const float *rhs, const float *from,
                     float weight, float *to) {
    const Matrix matrix = *shared; // stores might change the original, for all the compiler knows
    Total total = {0};
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            const size_t cell = strip * STRIP + lane;
            const Lanes wanted = lanes_load(rhs + cell);
            const Lanes x =
                lanes_load(from + cell) + (weight * lanes_load(matrix.inverse + cell)) *
                                              (wanted - product_at(&matrix, strip, lane, from));
            lanes_store(to + cell, x);
            total.groups[lane / WIDTH] += wanted * x;
        }
    }
    return total_value(&total);
}

KERNEL void store_rhs(const Matrix *matrix, const Vectors *vectors, size_t cell, Lanes rhs) {
    lanes_store(vectors->rhs + cell, rhs);
    lanes_store(vectors->spare + cell, SMOOTH_FIRST * lanes_load(matrix->inverse + cell) * rhs);
}

KERNEL void descend(const Matrix *shared, const Vectors *from, const Matrix *coarse,
                    StripRange range, const Vectors *to) {
    const Matrix fine = *shared;
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            Lanes residuals[4];
            for (size_t part = 0; part < 4; part++) {
                const size_t cell = child_cell(coarse, strip, lane, part);
                residuals[part] = lanes_load(from->rhs + cell) -
                                  product_at(&fine, cell / STRIP, cell % STRIP, from->x);
            }
            store_rhs(coarse, to, strip * STRIP + lane,
                      lanes_pair_sums(residuals[0] + residuals[2], residuals[1] + residuals[3]));
        }
    }
}

KERNEL void ascend(const Matrix *shared, StripRange range, const float *coarse, float *x) {
    const Matrix fine = *shared;
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            const size_t cell = strip * STRIP + lane;
            const Lanes correction =
                lanes_doubled(coarse + (size_t)fine.parent[strip] * (STRIP / 2) + lane / 2);
            lanes_store(x + cell,
                        lanes_load(x + cell) +
                            lanes_keep(lanes_load(fine.inverse + cell) > 0.0F, correction));
        }
    }
}

KERNEL double multiply(const Matrix *shared, StripRange range, const float *x, float *product) {
    const Matrix matrix = *shared;
    Total total = {0};
    for (size_t strip = range.first; strip < range.end; strip++) {
        for (size_t lane = 0; lane < STRIP; lane += WIDTH) {
            const Lanes value = product_at(&matrix, strip, lane, x);
            lanes_store(product + strip * STRIP + lane, value);
            total.groups[lane / WIDTH] += value * lanes_load(x + strip * STRIP + lane);
        }
    }
    return total_value(&total);
}

KERNEL void blend(StripRange range, float keep, float *y, float add, const float *x) {
    for (size_t cell = range.first * STRIP; cell < range.end * STRIP; cell += WIDTH) {
        lanes_store(y + cell, keep * lanes_load(y + cell) + add * lanes_load(x + cell));
    }
}

KERNEL void deduct(const Matrix *matrix, StripRange range, float step, const float *product,
                   const Vectors *shared) {
    const Vectors vectors = *shared;
    for (size_t cell = range.first * STRIP; cell < range.end * STRIP; cell += WIDTH) {
        store_rhs(matrix, &vectors, cell,
                  lanes_load(vectors.rhs + cell) - step * lanes_load(product + cell));
    }
}
