// A simulation kept in a folder, so that other shards and other looks need not run it again.
//
// It holds each frame that was asked for, and a saved world every so many steps from which to reach
// any other time. Its key covers the program and all that the simulation reads.
#pragma once

#include "base/error.h"
#include "base/pool.h"
#include "frame/frame.h"
#include "scene/scene.h"

#define CACHE_USUAL_LIMIT UINT64_C(10000000000)

// Start with the folder and the limit; the rest says what happened.
typedef struct Cache {
    const char *folder;
    uint64_t limit;         // in bytes, for all simulations in the folder
    size_t read, simulated; // frames
    size_t damaged;         // files
    Error unwritable;       // which only stops further writing
    bool full;              // likewise: this simulation alone reached the limit
} Cache;

typedef struct CachedWorld CachedWorld;

// All three must outlive it.
CachedWorld *cache_open(Cache *cache, const Scene *scene, Pool *pool);
void cache_close(CachedWorld *cached); // which may be NULL

// As world_frame_at(), but times may come in any order.
bool cache_frame_at(CachedWorld *cached, double time, Frame *frame, Error *error);
