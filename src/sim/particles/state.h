// What the parts of the particle solver share. Nothing outside this folder includes it.
#pragma once

#include "sim/particles/boundary.h"
#include "sim/particles/collide.h"
#include "sim/particles/multigrid.h"
#include "sim/particles/particles.h"
#include "sim/particles/scenery.h"
#include "sim/particles/sealed.h"

// What the task for one band of the grid keeps and finds.
typedef struct Band {
    StripRange range;
    Cuts cuts;
    EdgeList near, own_near;
    ARRAY(Stray) strays;
    Knocks knocks;
    float top_speed;
} Band;

// A jet that is turning into particles.
typedef struct Jet {
    Transfer transfer; // the latest, with all the volume that is still to be emitted
    Volume fresh;      // of which so much came in this step
    uint64_t emitted;  // particles so far
    uint64_t idle;     // steps since it was last fed
} Jet;

// The substep in hand, in cells and seconds.
typedef struct Substep {
    double time, dt;
    Vec2 gravity;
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
    ARRAY(Jet) jets;
    uint64_t steps;
    double top_speed, seeded_until;
    ParticleCounts counts;

    Substep now;
    ARRAY(Band) bands; // at least as many as the grid has
    Multigrid multigrid;
    Workspace workspaces[2];
    Sealed sealed;
    EdgeList near;
};

typedef void BandTask(const Particles *particles, Band *band);

// particles.c: a new particle of `source`'s liquid, as near `to` as it can get from `from`. In
// cells.
void particles_add(Particles *particles, const Transfer *source, Volume volume, double time,
                   Vec2 from, Vec2 to, Vec2 velocity);

// substep.c
void bands_run(Particles *particles, BandTask *task);
void substep_run(Particles *particles, const ParticleVessel *vessels, double time, double share,
                 double dt);

// pressure.c: makes the faces' velocity free of divergence, and with `first` finds the shift too.
void pressure_project(Particles *particles, bool first);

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
