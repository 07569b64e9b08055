// Conjugate gradients, with one V-cycle of multigrid.c's levels as the preconditioner.
#include <math.h>
#include <string.h>

#include "sim/particles/solve/multigrid.h"

enum { CHUNK = 512, CHUNKS_WORTH_SHARING = 4, CHUNKS_OF_LARGE = 16 };

typedef enum PassKind {
    PASS_SMOOTH,
    PASS_SMOOTH_BACK,
    PASS_DESCEND,
    PASS_ASCEND,
    PASS_MULTIPLY,
    PASS_TURN,
    PASS_STEP,
} PassKind;

typedef struct Solve {
    const Multigrid *multigrid;
    Workspace *workspace;
    Pool *pool;
    const Problem *problem;
    // The pass in hand.
    PassKind kind;
    size_t level;
    float factor;
} Solve;

static size_t chunk_count(const Multigrid *multigrid, size_t level) {
    return (multigrid->levels[level].matrix.strips.count + CHUNK - 1) / CHUNK;
}

bool multigrid_is_large(const Multigrid *multigrid) {
    return chunk_count(multigrid, 0) >= CHUNKS_OF_LARGE;
}

static void run_chunk(void *context, size_t chunk) {
    const Solve *solve = context;
    const Kernels *kernels = solve->multigrid->kernels;
    const MultigridLevel *level = &solve->multigrid->levels[solve->level];
    const Matrix *matrix = &level->matrix;
    const Workspace *work = solve->workspace;
    const Vectors *vectors = &work->vectors[solve->level];
    const size_t end = (chunk + 1) * CHUNK;
    const StripRange range = {chunk * CHUNK + 1,
                              (end < matrix->strips.count ? end : matrix->strips.count) + 1};
    double sum = 0;
    switch (solve->kind) {
    case PASS_SMOOTH:
        sum =
            kernels->smooth(matrix, range, vectors->rhs, vectors->spare, SMOOTH_SECOND, vectors->x);
        break;
    case PASS_SMOOTH_BACK:
        kernels->smooth(matrix, range, vectors->rhs, vectors->x, SMOOTH_FIRST, vectors->spare);
        break;
    case PASS_DESCEND:
        kernels->descend(&level[-1].matrix, vectors - 1, matrix, range, vectors);
        break;
    case PASS_ASCEND:
        kernels->ascend(matrix, range, vectors[1].x, vectors->x);
        break;
    case PASS_MULTIPLY:
        sum = kernels->multiply(matrix, range, work->direction, work->product);
        break;
    case PASS_TURN:
        kernels->blend(range, solve->factor, work->direction, 1, vectors->x);
        break;
    case PASS_STEP:
        kernels->blend(range, 1, work->solution, solve->factor, work->direction);
        kernels->deduct(matrix, range, solve->factor, work->product, vectors);
        break;
    }
    work->sums.items[chunk] = sum;
}

static double run(Solve *solve, PassKind kind, size_t level, double factor) {
    const size_t chunks = chunk_count(solve->multigrid, level);
    solve->kind = kind;
    solve->level = level;
    solve->factor = (float)factor;
    pool_run(chunks >= CHUNKS_WORTH_SHARING ? solve->pool : NULL, chunks, run_chunk, solve);
    double sum = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        sum += solve->workspace->sums.items[chunk];
    }
    return sum;
}

// Leaves its estimate of the error in the first level's `x`, and returns that times the residual.
static double cycle(Solve *solve) {
    const size_t levels = solve->multigrid->level_count;
    for (size_t level = 0; level < levels; level++) {
        if (level > 0) {
            run(solve, PASS_DESCEND, level, 0);
        }
        run(solve, PASS_SMOOTH, level, 0);
    }
    double energy = 0;
    for (size_t level = levels; level-- > 0;) {
        if (level + 1 < levels) {
            run(solve, PASS_ASCEND, level, 0);
        }
        run(solve, PASS_SMOOTH_BACK, level, 0);
        energy = run(solve, PASS_SMOOTH, level, 0);
    }
    return energy;
}

static size_t coupled_cell(const Solve *solve, const Coupling *coupling) {
    return (size_t)solve->multigrid->place.items[coupling->cell / STRIP] * STRIP +
           coupling->cell % STRIP;
}

// product = matrix × direction. Returns direction · product.
static double apply(Solve *solve) {
    const Problem *problem = solve->problem;
    const Workspace *work = solve->workspace;
    double energy = run(solve, PASS_MULTIPLY, 0, 0);
    double *columns = work->sums.items;
    memset(columns, 0, problem->group_count * COUPLING_WIDTH * sizeof *columns);
    for (size_t i = 0; i < problem->coupling_count; i++) {
        const Coupling *coupling = &problem->couplings[i];
        const double x = work->direction[coupled_cell(solve, coupling)];
        for (size_t k = 0; k < COUPLING_WIDTH; k++) {
            columns[(size_t)coupling->group * COUPLING_WIDTH + k] += coupling->row[k] * x;
        }
    }
    for (size_t i = 0; i < problem->coupling_count; i++) {
        const Coupling *coupling = &problem->couplings[i];
        const size_t cell = coupled_cell(solve, coupling);
        double sum = 0;
        for (size_t k = 0; k < COUPLING_WIDTH; k++) {
            sum += columns[(size_t)coupling->group * COUPLING_WIDTH + k] * coupling->row[k];
        }
        work->product[cell] += (float)sum;
        energy += sum * work->direction[cell];
    }
    return energy;
}

static void prepare(const Multigrid *multigrid, Workspace *work, const Problem *problem) {
    for (size_t level = 0; level < multigrid->level_count; level++) {
        Vectors *vectors = &work->vectors[level];
        float **const arrays[] = {&vectors->rhs,   &vectors->x,      &vectors->spare,
                                  &work->solution, &work->direction, &work->product};
        planes_fit(&work->planes[level], multigrid->levels[level].matrix.strips.count, arrays,
                   level == 0 ? COUNT_OF(arrays) : 3);
    }
    ARRAY_RESIZE(&work->sums, chunk_count(multigrid, 0) + problem->group_count * COUPLING_WIDTH);
    const size_t bytes = STRIP * sizeof(float);
    for (size_t strip = 1; strip < multigrid->place.count; strip++) {
        const size_t to = (size_t)multigrid->place.items[strip] * STRIP;
        if (to) {
            memcpy(work->vectors[0].rhs + to, problem->rhs + strip * STRIP, bytes);
            memcpy(work->direction + to, problem->x + (problem->warm ? strip * STRIP : 0), bytes);
            memset(work->solution + to, 0, bytes);
            memset(work->product + to, 0, bytes);
        }
    }
}

uint32_t multigrid_solve(const Multigrid *multigrid, Workspace *workspace, Pool *pool,
                         const Problem *problem) {
    Solve solve = {
        .multigrid = multigrid, .workspace = workspace, .pool = pool, .problem = problem};
    const double cells = (double)(multigrid->levels[0].matrix.strips.count * STRIP);
    prepare(multigrid, workspace, problem);
    if (problem->warm) {
        apply(&solve);
    }
    run(&solve, PASS_STEP, 0, 1);
    uint32_t iterations = 0;
    for (double before = HUGE_VAL; iterations < problem->most_iterations;) {
        const double energy = cycle(&solve);
        run(&solve, PASS_TURN, 0, energy / before);
        const double stiffness = apply(&solve);
        if (!(energy > 1e-30 && stiffness > 1e-30)) {
            break;
        }
        run(&solve, PASS_STEP, 0, energy / stiffness);
        iterations++;
        if (energy * energy / stiffness < problem->tolerance * problem->tolerance * cells) {
            break;
        }
        before = energy;
    }
    for (size_t strip = 1; strip < multigrid->place.count; strip++) {
        memcpy(problem->x + strip * STRIP,
               workspace->solution + (size_t)multigrid->place.items[strip] * STRIP,
               STRIP * sizeof(float));
    }
    return iterations;
}

void workspace_free(Workspace *workspace) {
    for (size_t level = 0; level < MULTIGRID_LEVELS; level++) {
        planes_free(&workspace->planes[level]);
    }
    ARRAY_FREE(&workspace->sums);
}
