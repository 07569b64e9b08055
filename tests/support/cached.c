#include "support/cached.h"

#include "base/hash.h"
#include "play/checkpoints.h"
#include "support/play.h"

static uint64_t hash_frame(uint64_t hash, Frame *frame) {
    Bytes bytes = {0};
    frame_archive(frame, &(Archive){.mode = ARCHIVE_SAVE, .saved = &bytes});
    hash = hash_bytes(hash, bytes.items, bytes.count);
    ARRAY_FREE(&bytes);
    return hash;
}

CachedPlay cached_play(Scene *scene, const double *times, size_t count, const char *what) {
    Play play = play_start(scene);
    Cache cache = {.folder = "cache", .limit = CACHE_USUAL_LIMIT};
    Pool *pool = pool_create(1);
    Checkpoints store = {.scene = scene, .pool = pool, .cache = &cache};
    Playhead head = {0};
    Frame frame = {0};
    uint64_t state = 0, fresh = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        state = hash_mix(state, play_at(&play, times[i])->hash);
        assert_true(checkpoints_frame_at(&store, &head, times[i], &frame, &(Error){0}));
        fresh = hash_frame(fresh, &play.frame);
        kept = hash_frame(kept, &frame);
    }
    const CachedPlay result = {state, cache.simulated == 0,
                               frame.streams.count > 0 && frame.particles.count > 0 &&
                                   frame.bodies.count > 0};
    frame_free(&frame);
    playhead_free(&head);
    checkpoints_free(&store);
    pool_destroy(pool);
    play_end(&play);
    if (fresh != kept) {
        fail_msg("with %s, the cache gives other frames than the simulation", what);
    }
    return result;
}
