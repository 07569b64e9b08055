#include "run/playback.h"

#include "run/loop.h"
#include "sim/world.h"

// A world that is made again whenever it is asked to go back.
typedef struct Reel {
    World *world;        // NULL until the first frame
    CachedWorld *cached; // with a cache, it stands in for `world`
    double time;         // the last that it was asked for
} Reel;

struct Playback {
    const Scene *scene;
    Pool *pool;
    Cache *cache;
    Reel main;
    Reel *lead_ins; // for each clip: what its loop's end turns into
};

Playback *playback_create(const Scene *scene, uint32_t threads) {
    Playback *playback = mem_alloc(1, sizeof *playback);
    playback->scene = scene;
    playback->pool = pool_create(threads);
    playback->lead_ins = mem_alloc(scene->clips.count, sizeof(Reel));
    return playback;
}

static void reel_clear(Reel *reel) {
    cache_close(reel->cached);
    world_destroy(reel->world);
    *reel = (Reel){0};
}

void playback_destroy(Playback *playback) {
    reel_clear(&playback->main);
    for (size_t i = 0; i < playback->scene->clips.count; i++) {
        reel_clear(&playback->lead_ins[i]);
    }
    mem_free(playback->lead_ins);
    pool_destroy(playback->pool);
    mem_free(playback);
}

void playback_use_cache(Playback *playback, Cache *cache) {
    playback->cache = cache;
}

static bool reel_frame(const Playback *playback, Reel *reel, double time, Frame *frame,
                       Error *error) {
    if (playback->cache) {
        reel->cached = reel->cached ? reel->cached
                                    : cache_open(playback->cache, playback->scene, playback->pool);
        return cache_frame_at(reel->cached, time, frame, error);
    }
    if (!reel->world || time < reel->time) {
        world_destroy(reel->world);
        reel->world = world_create(playback->scene, playback->pool);
    }
    reel->time = time;
    return world_frame_at(reel->world, time, frame, error);
}

static bool close_loop(Playback *playback, Moment moment, Frame *frame, Error *error) {
    const Scene *scene = playback->scene;
    const Clip *clip = &scene->clips.items[moment.loop - 1];
    const Loop loop = loop_of(scene, clip);
    frame->loop = loop.period;
    if (!(loop_share(loop, frame->time) > 0)) {
        return true;
    }
    Reel *reel = &playback->lead_ins[moment.loop - 1];
    Frame earlier = {0};
    const bool done =
        reel_frame(playback, reel, maths_max(frame->time - loop.period, 0), &earlier, error);
    if (done) {
        loop_blend(scene, loop, frame, &earlier);
    }
    frame_free(&earlier);
    if (moment.number + 1 == clip_frame_count(scene, clip)) {
        reel_clear(reel);
    }
    return done;
}

double playback_time(const Scene *scene, Moment moment) {
    return scene_simulated_time(scene, moment.video_time) +
           (moment.loop > 0 ? scene->clips.items[moment.loop - 1].warmup : 0);
}

bool playback_frame(Playback *playback, Moment moment, Frame *frame, Error *error) {
    const double time = playback_time(playback->scene, moment);
    const bool done = reel_frame(playback, &playback->main, time, frame, error);
    frame->number = moment.number;
    frame->video_time = moment.video_time;
    frame->loop = 0;
    return done && (moment.loop == 0 || close_loop(playback, moment, frame, error));
}
