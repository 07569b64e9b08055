// The solver's inner loops, in one table for each instruction set. All tables give the same bits:
// each loop is written once over `Lanes`, which is a float in plain C and a vector elsewhere.
//
// Lengths are in cells and times in seconds. Axis 0 is x and 1 is y. A cell owns the face at its
// back along each axis. Its sides are numbered 2 * axis for the back and 2 * axis + 1 for the fore.
#pragma once

#include <stdbool.h>

#include "sim/particles/grid/strips.h"

enum { PARTICLES_PER_CELL = 4, SIDES = 4 };
// Particles are fetched into the cache this many slots early, so `slots` has as many to spare.
enum { SLOTS_AHEAD = 16 * STRIP };

// Eight floats, so that eight particles turn into eight vectors by one transposition.
typedef struct Motion {
    float at[2], velocity[2];
    float gradient[2][2]; // [a][b]: of velocity a along axis b
} Motion;

// Weight and momentum on their way to a face.
typedef struct FaceSums {
    float *weight, *momentum;
} FaceSums;

// The MAC grid. Each array has one float for each cell.
typedef struct Mac {
    Strips strips;
    // Strip s has packs first_pack[s] up to first_pack[s + 1]. A pack is STRIP slots, each the
    // index of a particle of that lane's cell or else of a dummy, which spares the kernels a
    // branch.
    uint32_t *first_pack, *slots;
    uint8_t *walled; // for each strip: whether a wall is near enough to matter to its stencils
    uint8_t *wet;    // for each strip: a bit for each cell whose depth is positive
    // Likewise, for wet cells: whether air comes up to it through a gap, and whether it touches
    // enclosed air.
    uint8_t *aired, *pent;
    float *count;   // of particles
    float *open[2]; // 1, or 0 where a wall cuts the link through this face
    // Defined where the strip is walled: how far a cell reaches past each side, to end at the wall,
    // and the velocity that stands in for a closed face.
    float *stretch[SIDES], *ghost[SIDES];
    // What each row sends to the rows about it. The last two lie one cell to the right.
    FaceSums to_x[3], to_y[2];
    float *to_fill[3];
    float *weight[2], *carried[2]; // particles at each face, and their mean velocity
    float *fill;                   // 1 inside the liquid
    float *depth;                  // of the centre below the surface, from -1 to 1; positive is wet
    float *velocity[2];
    float *ease[2];   // how much a difference in pressure moves a face; 0 away from liquid
    float *change[2]; // of velocity, by pressure
    float *shift[2];  // of position, to keep the volume
    // The two systems: one matrix, and a right-hand side and a solution for each.
    float *link[2], *anchor;
    float *inflow, *pressure; // the pressure is multiplied by the substep
    float *excess, *swell;
} Mac;

// Where the scattered sums end up; `fill` and `depth` may be NULL.
typedef struct Gathered {
    float *weight[2], *mean[2], *fill, *depth;
} Gathered;

// Arrays that are NULL are the same everywhere.
typedef struct Forcing {
    float dt;
    float gravity[2], density;
    const float *gravities[2], *densities[2];
} Forcing;

// What the third dimension takes in a substep.
typedef struct Slab {
    float rubbing; // the share of its speed u that liquid loses, over u^¾
    float walls;   // the same at a wall, for a cell's thickness of liquid
    float rocking; // the same as `rubbing` in slow waves, over the root of their angular frequency
    float weight;  // the pressure under one cell of liquid
    float pull;    // of gravity
    float eddies;  // the share of its strain that a particle loses, over that strain
} Slab;

// What surface tension works in. Tensions are shares of the greatest.
typedef struct Skin {
    float *tension;
    float *sharp, *smooth; // the tension times the fill, and that blurred
    float *slope, *bend;   // the square of its gradient, and that times its contour's curvature
} Skin;

// What the greatest tension does in a substep.
typedef struct Tightening {
    float impulse;  // the jump in pressure for a unit of curvature
    float cohesion; // how fast it draws in what lies just outside the surface
    float damping;
} Tightening;

// The matrix of viscosity over one substep.
typedef struct Syrup {
    const float *viscosity;
    float *mass[2];    // of each face
    float *stretch[2]; // what resists a difference between a cell's two faces along an axis
    float *shear;      // what resists shear at its lower left corner
} Syrup;

// A residual's product with its preconditioned self, and with itself.
typedef struct Residuals {
    double weighted, plain;
} Residuals;

// A particle that moved further than its cell had room for.
typedef struct Stray {
    uint32_t index, lane;
    float from[2];
} Stray;

// One level of a multigrid: a five-point matrix.
typedef struct Matrix {
    Strips strips;
    float *link[2], *anchor, *inverse; // `anchor` ties a cell to zero; `inverse` is of the diagonal
    uint32_t *parent;        // for each strip: the half strip of the next level that covers it
    uint32_t (*children)[4]; // in the level before: lower left, lower right, upper left and right
} Matrix;

typedef struct Vectors {
    float *rhs, *x, *spare;
} Vectors;

// Two Jacobi sweeps with these weights damp the upper three quarters of the spectrum best.
#define SMOOTH_FIRST 0.5617F
#define SMOOTH_SECOND 1.3895F

typedef struct Kernels {
    const char *name;
    // Particles to `to_*`. The range must be whole rows.
    void (*scatter)(const Mac *mac, StripRange range, const Motion *motions, float eddies);
    void (*assemble)(const Mac *mac, StripRange range, const Gathered *out);
    // Sets `velocity` and `ease`, and clears `change`.
    void (*force)(const Mac *mac, StripRange range, const Forcing *forcing);
    // Slows `velocity` towards that of the slab's faces, which is given for each cell of the strip.
    void (*rub)(const Mac *mac, size_t strip, const Slab *slab, const float *x, const float *y);
    // Sets both systems; `rate` is the share of the error in volume to correct.
    void (*pose)(const Mac *mac, StripRange range, float rate);
    // Adds the pressure's part to `change`, and sets `shift`.
    void (*push)(const Mac *mac, StripRange range);
    // Adds `change` to `velocity`, one face into the air too. Returns the liquid's top speed.
    float (*extend)(const Mac *mac, StripRange range);
    // Grid to particles, which move on. Lists those that end further than `room` from the centre of
    // their cell, and returns how many.
    size_t (*gather)(const Mac *mac, size_t strip, const float room[STRIP], float dt,
                     Motion *motions, Stray *strays);

    // A bit for each of a strip's values that is above zero.
    uint8_t (*positive)(const float *strip);

    // Surface tension's passes, in order. The last adds to `change` and `velocity`.
    void (*sharpen)(const Mac *mac, StripRange range, const Skin *skin, bool uniform);
    void (*outline)(const Mac *mac, StripRange range, const Skin *skin);
    void (*bend)(const Mac *mac, StripRange range, const Skin *skin);
    void (*tighten)(const Mac *mac, StripRange range, const Skin *skin, Tightening by);

    // Viscosity's matrix, its diagonal, and its product with x. The last returns x · product.
    void (*thicken)(const Mac *mac, StripRange range, const Forcing *forcing, const Syrup *syrup);
    void (*stiffness)(const Mac *mac, StripRange range, const Syrup *syrup, float *const out[2]);
    double (*resist)(const Mac *mac, StripRange range, const Syrup *syrup, float *const x[2],
                     float *const product[2]);
    // estimate = residual / diagonal
    Residuals (*weigh)(StripRange range, const float *diagonal, const float *residual,
                       float *estimate);

    void (*coarsen)(const Matrix *fine, const Matrix *coarse, StripRange range);
    void (*invert)(const Matrix *matrix, StripRange range);
    // One Jacobi sweep. Returns rhs · to.
    double (*smooth)(const Matrix *matrix, StripRange range, const float *rhs, const float *from,
                     float weight, float *to);
    // The residual of `fine` becomes the coarse `rhs`, and a first sweep from zero its `spare`.
    void (*descend)(const Matrix *fine, const Vectors *from, const Matrix *coarse, StripRange range,
                    const Vectors *to);
    void (*ascend)(const Matrix *fine, StripRange range, const float *coarse, float *x);
    // Returns x · product.
    double (*multiply)(const Matrix *matrix, StripRange range, const float *x, float *product);
    // y = keep * y + add * x
    void (*blend)(StripRange range, float keep, float *y, float add, const float *x);
    // Takes step * product from `rhs`, and leaves a first sweep from zero in `spare`.
    void (*deduct)(const Matrix *matrix, StripRange range, float step, const float *product,
                   const Vectors *vectors);
} Kernels;

const Kernels *kernels_plain(void);
// NULL where the processor lacks them.
const Kernels *kernels_avx2(void);
const Kernels *kernels_neon(void);
// The fastest, or the plain ones if the environment has POURTRAIT_SIMD=off.
const Kernels *kernels_choose(void);
