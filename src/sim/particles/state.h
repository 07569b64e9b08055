// What the parts of the particle solver share. Nothing outside this folder includes it.
#pragma once

#include "sim/particles/boundary.h"
#include "sim/particles/collide.h"
#include "sim/particles/materials.h"
#include "sim/particles/particles.h"
#include "sim/particles/scenery.h"
#include "sim/particles/sealed.h"
#include "sim/particles/viscosity.h"

// What the task for one band of the grid keeps and finds.
typedef struct Band {
    StripRange range;
    Cuts cuts;
    Scan scan;
    EdgeList near;
    ARRAY(Stray) strays;
    Knocks knocks;
    float top_speed;
    double longest_move; // of those that are more than a few cells
    double sums[2];
} Band;

// A jet that is turning into particles.
typedef struct Jet {
    Transfer transfer; // the latest, with all the volume that is still to be emitted
    Volume fresh;      // of which so much came in this step
    uint64_t emitted;  // particles so far
    uint64_t idle;     // steps since it was last fed
} Jet;

// A piece of liquid whose strips share particles, as a set that is kept by its lowest strip.
typedef struct Flight {
    uint32_t root;
    bool walled;
    double mass[2], gain[2]; // of momentum, beyond what gravity and fields gave
} Flight;

// The substep in hand, in cells and seconds.
typedef struct Substep {
    double time, dt;
    Vec2 gravity;
    double pull;    // the most that gravity and fields accelerate a particle
    double tension; // the greatest
    Forcing forcing;
} Substep;

struct Particles {
    const Scene *scene;
    Pool *pool;
    const Kernels *kernels;
    Units units;
    Volume whole; // of one particle
    Box bounds;   // in cells

    // The state.
    Store store;
    SparseGrid grid;
    Colliders colliders;
    Materials materials;
    Bodies bodies;
    ARRAY(Jet) jets;
    uint64_t steps;
    double top_speed, seeded_until;
    double unsorted;       // how many cells the fastest liquid has crossed since the last sort
    double sand_stiffness; // over its density
    ParticleCounts counts;

    Substep now;
    ARRAY(Band) bands; // at least as many as the grid has
    Multigrid multigrid;
    Workspace workspaces[2];
    Sealed sealed;
    Flood flood;
    ARRAY(Flight) flights; // one for each strip
    Viscous viscous;
    EdgeList near;
};

typedef void BandTask(const Particles *particles, Band *band);
typedef void CutTask(Particles *particles, const Cut *cut);

static inline const Substance *particle_substance(const Particles *particles, size_t index) {
    return &particles->materials.substances.items[particles->store.traits.items[index].liquid];
}

// particles.c: a new particle of `source`'s liquid, as near `to` as it can get from `from`. In
// cells.
void particles_add(Particles *particles, const Transfer *source, Volume volume, double time,
                   Vec2 from, Vec2 to, Vec2 velocity);
// Moves one a little, as far as walls allow, while no collider is in mid-move. `near` is scratch.
void particle_nudge(const Particles *particles, EdgeList *near, size_t index, Vec2 by);

// substep.c
void bands_run(Particles *particles, BandTask *task);
double bands_sum(const Particles *particles, size_t which);
// In order, on one thread.
void cuts_visit(Particles *particles, CutTask *task);
// Sets the forces in `now`. Returns how many substeps a second they and the speeds need.
double substep_rate(Particles *particles, double time);
// A shear modulus over a density, made soft enough for the substep in hand.
double stable_stiffness(const Particles *particles, double stiffness);
void substep_run(Particles *particles, const ParticleVessel *vessels, double time, double share,
                 double dt);

// pressure.c: makes the faces' velocity free of divergence, and finds the shift.
void pressure_project(Particles *particles);
// Once more with the same matrix, for what `inflow` holds.
void pressure_correct(Particles *particles);
// The error in velocity that a solve may leave.
double pressure_tolerance(const Particles *particles);

// spread.c: sets the arrays of `now.forcing`, and each cell's viscosity and tension.
void spread_properties(Particles *particles);
// By gravity and fields.
Vec2 particle_acceleration(const Particles *particles, size_t index);

// voids.c: fills in a part of `flood`, which must have begun.
void voids_survey(const Particles *particles, StripRange range);
void voids_fill(Particles *particles);

// tension.c: the first for each band, and then the second.
void tension_begin(const Particles *particles, StripRange range);
void tension_apply(Particles *particles);

// ballistic.c
void ballistic_mend(Particles *particles);

// viscosity.c
bool viscosity_matters(const Particles *particles);
void viscosity_apply(Particles *particles);

// jelly.c: bonds the particles from `first` on, which were born at `time`.
void jelly_set(Particles *particles, size_t first, double time);
void jelly_pull(Particles *particles);
// Once a step, irons out the creases that are too fine for the grid to see.
void jelly_smooth(Particles *particles);

// sand.c: once a step, sets how stiff sand is.
void sand_stiffen(Particles *particles);
// Before the particles go to the grid, and after they have come back.
void sand_press(Particles *particles);
void sand_strain(Particles *particles);

// friction.c: of sand and jelly against walls.
void friction_apply(Particles *particles);

// unmix.c
void unmix_liquids(Particles *particles);

// mixing.c
void mixing_blend(Particles *particles);

// bodies.c
void bodies_create(Particles *particles);
void bodies_free(Bodies *bodies);
void bodies_begin_step(Particles *particles);
double bodies_top_speed(const Particles *particles);
// In a substep's order: before the grid is solved, after it, and after the particles have moved.
void bodies_plan(Particles *particles);
void bodies_aim(Particles *particles);
void bodies_take_knocks(Particles *particles);
// In the world, at the share `blend` of the last step.
Pose bodies_pose(const Particles *particles, size_t index, double blend);
void bodies_archive(Particles *particles, Archive *archive);

// hull.c: finds the ports, and asks the grid for the cells in the gaps beside bodies.
void hull_survey(Particles *particles);
// Finds the couplings, and gives each body the impulse that was planned for it.
void hull_couple(Particles *particles);
// Adds to a body's scaled velocity, and what that displaces to `inflow`.
void hull_push(Particles *particles, uint32_t body, Triple scaled);
void hull_feel_pressure(Particles *particles);

// evict.c
bool bodies_enclose(const Particles *particles, Vec2 at);
void bodies_evict(Particles *particles);

// seed.c
void seed_fills(Particles *particles, Transfers *out);
// Those that appear after `from`, and no later than `to`.
void seed_blobs(Particles *particles, double from, double to, Transfers *out);

// jets.c
void jets_emit(Particles *particles, double time);

// sinks.c: takes out what has left the world or joined a vessel's layers.
void sinks_collect(Particles *particles, double time, const ParticleVessel *vessels,
                   Transfers *out);

enum { PARTICLES_MOST = 4000000 };
