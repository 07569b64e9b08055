// One world at a fixed timestep: vessels, streams and particles, and the ledger between them.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/pool.h"
#include "frame/frame.h"
#include "scene/scene.h"

typedef struct World World;

// The scene and the pool must outlive it. The pool may be NULL, and never changes a result.
World *world_create(const Scene *scene, Pool *pool);
void world_destroy(World *world);

// How many steps from the start a frame at this time needs.
int64_t world_steps_for(const Scene *scene, double time);
// Steps on until it has taken so many in all.
bool world_run_to(World *world, int64_t steps, Error *error);
// Steps on as far as `time` needs, and fills all of `frame` but `number` and `video_time`. A time
// between steps is interpolated. Times must not go back; which are asked for changes no result.
bool world_frame_at(World *world, double time, Frame *frame, Error *error);

// A world of the same scene that is restored from these bytes goes on with the same hashes.
void world_save(World *world, Bytes *out);
bool world_restore(World *world, const uint8_t *bytes, size_t count, Error *error);
