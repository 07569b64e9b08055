// A scene played both afresh and through a cache in the folder `cache`.
#pragma once

#include "scene/scene.h"

typedef struct CachedPlay {
    uint64_t state;  // the state hashes of all its frames, as one
    bool from_cache; // no frame had to be simulated for it
    bool busy;       // its last frame has streams, particles and bodies
} CachedPlay;

// Takes over the scene. Fails the test, naming `what`, unless both give the very same frames.
CachedPlay cached_play(Scene *scene, const double *times, size_t count, const char *what);
