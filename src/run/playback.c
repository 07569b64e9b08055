#include "run/playback.h"

#include "sim/world.h"

struct Playback {
    const Scene *scene;
    Pool *pool;
    CachedWorld *cached; // if there is one, it stands in for `world`
    World *world;        // NULL until the first frame
    double time;         // the last that the world was asked for
};

Playback *playback_create(const Scene *scene, uint32_t threads) {
    Playback *playback = mem_alloc(1, sizeof *playback);
    playback->scene = scene;
    playback->pool = pool_create(threads);
    return playback;
}

void playback_destroy(Playback *playback) {
    cache_close(playback->cached);
    world_destroy(playback->world);
    pool_destroy(playback->pool);
    mem_free(playback);
}

void playback_use_cache(Playback *playback, Cache *cache) {
    playback->cached = cache ? cache_open(cache, playback->scene, playback->pool) : NULL;
}

static bool frame_at(Playback *playback, double time, Frame *frame, Error *error) {
    if (playback->cached) {
        return cache_frame_at(playback->cached, time, frame, error);
    }
    if (!playback->world || time < playback->time) {
        world_destroy(playback->world);
        playback->world = world_create(playback->scene, playback->pool);
    }
    playback->time = time;
    return world_frame_at(playback->world, time, frame, error);
}

bool playback_frame(Playback *playback, Moment moment, Frame *frame, Error *error) {
    const double time = scene_simulated_time(playback->scene, moment.video_time);
    const bool done = frame_at(playback, time, frame, error);
    frame->number = moment.number;
    frame->video_time = moment.video_time;
    return done;
}
