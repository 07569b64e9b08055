#include "play/playback.h"

#include "play/history.h"
#include "play/loop.h"
#include "sim/world.h"

// A world that is made again whenever it is asked to go back.
typedef struct Reel {
    World *world;        // NULL until the first frame
    CachedWorld *cached; // with a cache, it stands in for `world`
    double time;         // the last that it was asked for
} Reel;

enum { MOST_BOOKMARKS = 8 };

// The world as it was just before a replay starts, so that the replay need not simulate from 0.
typedef struct Bookmark {
    double time;
    Bytes saved; // empty until the world has been there
} Bookmark;

struct Playback {
    const Scene *scene;
    Pool *pool;
    Cache *cache;
    Reel main;
    Bookmark bookmarks[MOST_BOOKMARKS]; // earliest first
    size_t bookmark_count;
    History history;
    Reel *lead_ins; // for each clip: what its loop's end turns into
};

static void plan_bookmarks(Playback *playback) {
    const Scene *scene = playback->scene;
    for (size_t i = 1; i < scene->timeline.count && playback->bookmark_count < MOST_BOOKMARKS;
         i++) {
        const Passage *passage = &scene->timeline.items[i];
        const double time = passage->from - 2 * scene->timestep;
        if (passage->from < passage[-1].to && time > 0) {
            size_t place = playback->bookmark_count++;
            for (; place > 0 && playback->bookmarks[place - 1].time > time; place--) {
                playback->bookmarks[place] = playback->bookmarks[place - 1];
            }
            playback->bookmarks[place] = (Bookmark){.time = time};
        }
    }
}

Playback *playback_create(const Scene *scene, uint32_t threads) {
    Playback *playback = mem_alloc(1, sizeof *playback);
    playback->scene = scene;
    playback->pool = pool_create(threads);
    playback->lead_ins = mem_alloc(scene->clips.count, sizeof(Reel));
    plan_bookmarks(playback);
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
    for (size_t i = 0; i < playback->bookmark_count; i++) {
        ARRAY_FREE(&playback->bookmarks[i].saved);
    }
    history_free(&playback->history);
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

static bool main_frame(void *context, double time, Frame *frame, Error *error) {
    Playback *playback = context;
    Reel *reel = &playback->main;
    if (playback->cache) { // it has saved worlds of its own
        return reel_frame(playback, reel, time, frame, error);
    }
    for (size_t i = playback->bookmark_count; i-- > 0;) {
        const Bookmark *bookmark = &playback->bookmarks[i];
        if (bookmark->saved.count > 0 && bookmark->time <= time && time < reel->time) {
            world_destroy(reel->world);
            *reel = (Reel){.world = world_create(playback->scene, playback->pool),
                           .time = bookmark->time};
            if (!world_restore(reel->world, bookmark->saved.items, bookmark->saved.count, error)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < playback->bookmark_count; i++) {
        Bookmark *bookmark = &playback->bookmarks[i];
        if (bookmark->saved.count == 0 && bookmark->time < time) {
            if (!reel_frame(playback, reel, bookmark->time, frame, error)) {
                return false;
            }
            world_save(reel->world, &bookmark->saved);
        }
    }
    return reel_frame(playback, reel, time, frame, error);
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
    const bool done = history_frame(&playback->history, playback->scene, main_frame, playback, time,
                                    frame, error);
    frame->number = moment.number;
    frame->video_time = moment.video_time;
    frame->loop = 0;
    return done && (moment.loop == 0 || close_loop(playback, moment, frame, error));
}
