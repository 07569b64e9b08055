// Particle liquid and the bodies in it: APIC, with pressure solved on a MAC grid.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/pool.h"
#include "frame/frame.h"
#include "sim/bodies/bodies.h"
#include "sim/transfer.h"

typedef struct Particles Particles;

// The work done so far, for benchmarks.
typedef struct ParticleCounts {
    uint64_t substeps;
    uint64_t moves;      // the sum of the particle count over the substeps
    uint64_t iterations; // of the pressure solve
} ParticleCounts;

// Seeds the blobs and the fills of particle vessels, and books them in `out` as supplied.
Particles *particles_create(Bodies *bodies, Pool *pool, Transfers *out);
void particles_destroy(Particles *particles);

// Takes over a TRANSFER_TO_PARTICLES: one step's worth of a tap, or of a stream that hit something.
void particles_receive(Particles *particles, const Transfer *transfer);

// From `time` to a timestep later, with one entry in `vessels` for each of the scene's. Appends
// what was supplied, what joined a vessel's layers and what was lost to `out`.
bool particles_step(Particles *particles, double time, const VesselStep *vessels, Transfers *out,
                    Error *error);

// Whether a stream at this point has met particle liquid or a body.
bool particles_cover(const Particles *particles, Vec2 point);
// The sum of the particles' own counts, with what was received and is not yet a whole particle.
Volume particles_volume(const Particles *particles);

ParticleCounts particles_counts(const Particles *particles);

// Fills the frame's particles as they were at the share `blend` of the last step.
void particles_snapshot(const Particles *particles, double blend, Frame *frame);
void particles_archive(Particles *particles, Archive *archive);
