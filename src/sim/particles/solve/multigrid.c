// The levels of a multigrid. cg.c solves with them.
#include "sim/particles/solve/multigrid.h"

#include <string.h>

// Without branches, which would be hard to foretell.
static uint64_t bits_of(const float *strip) {
    uint64_t words[STRIP / 2];
    memcpy(words, strip, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) & 0x7fffffff7fffffffU;
}

static bool is_linked(const Strips *strips, float *const link[2], size_t strip) {
    const size_t cell = strip * STRIP;
    return (bits_of(link[1] + cell) | bits_of(link[0] + cell) | (link[0][cell + STRIP] > 0) |
            bits_of(link[1] + (size_t)strips->up[strip] * STRIP)) != 0;
}

static void level_begin(MultigridLevel *level, size_t most) {
    Matrix *matrix = &level->matrix;
    strips_begin(&matrix->strips, most);
    if (level->capacity < matrix->strips.capacity) {
        level->capacity = matrix->strips.capacity;
        matrix->parent = mem_resize(matrix->parent, level->capacity, sizeof *matrix->parent);
        matrix->children = mem_resize(matrix->children, level->capacity, sizeof *matrix->children);
    }
}

static StripRange level_finish(MultigridLevel *level) {
    Matrix *matrix = &level->matrix;
    float **const arrays[] = {&matrix->link[0], &matrix->link[1], &matrix->anchor,
                              &matrix->inverse};
    strips_finish(&matrix->strips);
    planes_fit(&level->planes, matrix->strips.count, arrays, COUNT_OF(arrays));
    return (StripRange){1, matrix->strips.count + 1};
}

static StripKey parent_key(StripKey key) {
    return key >> 1 & ~((StripKey)1 << 31);
}

// A strip with no links is solved by smoothing, so lone drops never reach the coarser levels.
static void adopt(Matrix *fine, size_t strip, Matrix *coarse) {
    const StripKey key = fine->strips.keys[strip];
    fine->parent[strip] = 0;
    if (!is_linked(&fine->strips, fine->link, strip)) {
        return;
    }
    if (coarse->strips.count == 0 || coarse->strips.keys[coarse->strips.count] != parent_key(key)) {
        memset(coarse->children[strips_add(&coarse->strips, parent_key(key))], 0,
               sizeof *coarse->children);
    }
    coarse->children[coarse->strips.count][(key >> 32 & 1) * 2 + (key & 1)] = (uint32_t)strip;
    fine->parent[strip] = (uint32_t)(coarse->strips.count * 2 + (key & 1));
}

// Merges each pair of rows.
static void find_parents(Matrix *fine, Matrix *coarse) {
    const StripKey *keys = fine->strips.keys;
    for (size_t lower = 1; lower <= fine->strips.count;) {
        const StripKey upper_row = (keys[lower] >> 32 | 1) << 32;
        size_t middle = lower;
        while (keys[middle] < upper_row) {
            middle++;
        }
        size_t upper = middle;
        while (lower < middle || keys[upper] < upper_row + STRIP_ROW) {
            const bool take_lower = lower < middle && keys[lower] + STRIP_ROW <= keys[upper];
            adopt(fine, take_lower ? lower++ : upper++, coarse);
        }
        lower = upper;
    }
}

static void build_first(Multigrid *multigrid, const Mac *mac) {
    const Strips *strips = &mac->strips;
    Matrix *matrix = &multigrid->levels[0].matrix;
    level_begin(&multigrid->levels[0], strips->count);
    ARRAY_RESIZE(&multigrid->place, strips->count + 1);
    uint32_t *place = multigrid->place.items;
    place[0] = 0;
    for (size_t strip = 1; strip <= strips->count; strip++) {
        const bool used = mac->wet[strip] != 0;
        matrix->strips.keys[matrix->strips.count + 1] = strips->keys[strip];
        matrix->strips.count += used;
        place[strip] = (uint32_t)matrix->strips.count * used;
    }
    const StripRange all = level_finish(&multigrid->levels[0]);
    for (size_t strip = 1; strip <= strips->count; strip++) {
        const size_t to = (size_t)place[strip] * STRIP;
        if (to) {
            memcpy(matrix->link[0] + to, mac->link[0] + strip * STRIP, STRIP * sizeof(float));
            memcpy(matrix->link[1] + to, mac->link[1] + strip * STRIP, STRIP * sizeof(float));
            memcpy(matrix->anchor + to, mac->anchor + strip * STRIP, STRIP * sizeof(float));
        }
    }
    multigrid->kernels->invert(matrix, all);
}

void multigrid_build(Multigrid *multigrid, const Kernels *kernels, const Mac *mac) {
    multigrid->kernels = kernels;
    build_first(multigrid, mac);
    for (multigrid->level_count = 1; multigrid->level_count < MULTIGRID_LEVELS;
         multigrid->level_count++) {
        MultigridLevel *level = &multigrid->levels[multigrid->level_count];
        Matrix *fine = &level[-1].matrix;
        level_begin(level, fine->strips.count);
        find_parents(fine, &level->matrix);
        if (level->matrix.strips.count == 0) {
            break;
        }
        const StripRange all = level_finish(level);
        kernels->coarsen(fine, &level->matrix, all);
        kernels->invert(&level->matrix, all);
    }
}

void multigrid_free(Multigrid *multigrid) {
    for (size_t i = 0; i < MULTIGRID_LEVELS; i++) {
        MultigridLevel *level = &multigrid->levels[i];
        strips_free(&level->matrix.strips);
        planes_free(&level->planes);
        mem_free(level->matrix.parent);
        mem_free(level->matrix.children);
    }
    ARRAY_FREE(&multigrid->place);
}
