// The simulation at any time, in any order. Saved worlds are kept in memory, and in the cache if
// there is one, and a time is reached from the last of them before it.
#pragma once

#include "base/pool.h"
#include "frame/frame.h"
#include "play/cache.h"
#include "sim/world.h"

#define CHECKPOINTS_USUAL_BYTES ((size_t)128 << 20)
enum {
    CHECKPOINT_INTERVAL = 120, // steps
    CHECKPOINTS_LEAST = 4      // so many stay in memory, however large they are
};

typedef struct Checkpoint {
    int64_t step;
    bool expected;
    Bytes saved; // empty until a world has been there, and after it is evicted
} Checkpoint;

// Set the first four members. What they point to must outlive it.
typedef struct Checkpoints {
    const Scene *scene;
    Pool *pool;
    Cache *cache;           // may be NULL
    size_t limit;           // of `bytes`; with 0, none is kept in memory
    ARRAY(Checkpoint) list; // earliest first
    size_t kept, bytes;     // of those in it that are not empty
    int64_t simulated;      // steps, in all
    CacheSession *session;
} Checkpoints;

// A running world. Several can share one store, so that each goes on from where it is. All zeros is
// one that has not started.
typedef struct Playhead {
    World *world;
    int64_t step;
} Playhead;

void checkpoints_free(Checkpoints *store);
void playhead_free(Playhead *head);

// Notes a time that will be gone back to, so that the world is saved when it passes there.
void checkpoints_expect(Checkpoints *store, double time);
// As world_frame_at(), but times may come in any order.
bool checkpoints_frame_at(Checkpoints *store, Playhead *head, double time, Frame *frame,
                          Error *error);
