#include "run/playback.h"

#include "sim/world.h"

struct Playback {
    const Scene *scene;
    Pool *pool;
    World *world;
    double time; // the last that the world was asked for
};

Playback *playback_create(const Scene *scene, uint32_t threads) {
    Playback *playback = mem_alloc(1, sizeof *playback);
    playback->scene = scene;
    playback->pool = pool_create(threads);
    playback->world = world_create(scene, playback->pool);
    return playback;
}

void playback_destroy(Playback *playback) {
    world_destroy(playback->world);
    pool_destroy(playback->pool);
    mem_free(playback);
}

bool playback_frame(Playback *playback, Moment moment, Frame *frame, Error *error) {
    const double time = scene_simulated_time(playback->scene, moment.video_time);
    if (time < playback->time) {
        world_destroy(playback->world);
        playback->world = world_create(playback->scene, playback->pool);
    }
    playback->time = time;
    const bool done = world_frame_at(playback->world, time, frame, error);
    frame->number = moment.number;
    frame->video_time = moment.video_time;
    return done;
}
