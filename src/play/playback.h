// Gives the frame for any moment of the video: the one place where video time meets the world.
#pragma once

#include "play/checkpoints.h"
#include "play/moments.h"

typedef struct Playback {
    Checkpoints store;
    Playhead *heads;       // the main one, then for each clip what its loop's end turns into
    ARRAY(double) history; // as a frame's, as far as any has needed
    size_t history_rows;
} Playback;

// The scene must outlive it, and so must the cache, which may be NULL.
Playback *playback_create(const Scene *scene, uint32_t threads, Cache *cache);
void playback_destroy(Playback *playback);
// Tells it all the moments that will be asked for, in their order, if they are known. Going back
// to one then takes no steps, and if none goes back, no checkpoint is kept in memory.
void playback_expect(Playback *playback, const Moments *moments);

// The simulated time that a moment shows.
double playback_time(const Scene *scene, Moment moment);
// Moments may come in any order.
bool playback_frame(Playback *playback, Moment moment, Frame *frame, Error *error);
