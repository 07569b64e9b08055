// Gives the frame for any moment of the video: the one place where video time meets the world.
#pragma once

#include "play/cache.h"
#include "play/moments.h"

typedef struct Playback Playback;

// The scene must outlive it.
Playback *playback_create(const Scene *scene, uint32_t threads);
void playback_destroy(Playback *playback);
// Call it before the first frame. The cache may be NULL, and must outlive the playback.
void playback_use_cache(Playback *playback, Cache *cache);

// The simulated time that a moment shows.
double playback_time(const Scene *scene, Moment moment);
// Moments may come in any order, but one that goes back simulates again from the start.
bool playback_frame(Playback *playback, Moment moment, Frame *frame, Error *error);
