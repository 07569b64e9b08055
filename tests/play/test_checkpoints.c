// Going back costs few steps and little memory, and changes no frame.
#include "base/hash.h"
#include "play/playback.h"
#include "support/sandbox.h"
#include "support/scenes.h"

#define LEVELS                                                                                     \
    "timestep: 1/100\nduration: 20\nfps: 10\nobjects:\n"                                           \
    "- {type: vessel, name: cup, fill: 60%, spin: 20}\n- {type: tap, at: [0, 20], rate: 9}\n"
#define PARTICLES                                                                                  \
    LEVELS "- {type: blob, size: [6, 4], at: [30, 4]}\n"                                           \
           "- {type: wall, points: [[22, 9], [22, 0], [38, 0], [38, 9]]}\n"                        \
           "- {type: body, size: [3, 2], at: [30, 9], angle: 20}\nparticles: {spacing: 1}\n"
enum { STEPS = 2000 };

static uint64_t hash_at(Playback *playback, double time) {
    Frame frame = {0};
    assert_true(playback_frame(playback, (Moment){.video_time = time}, &frame, &(Error){0}));
    Archive archive = {.mode = ARCHIVE_HASH};
    frame_archive(&frame, &archive);
    frame_free(&frame);
    return archive.hash;
}

static int64_t steps_to(Playback *playback, double time) {
    const int64_t before = playback->store.simulated;
    hash_at(playback, time);
    return playback->store.simulated - before;
}

// The steps that `count` frames of the scene take, from `first` on.
static int64_t steps_of(const char *yaml, int64_t first, int64_t stride, int64_t count,
                        size_t *kept) {
    Scene *scene = scene_from_text(yaml);
    Moments moments = {0};
    for (int64_t i = 0; i < count; i++) {
        ARRAY_PUSH(&moments, moments_of_clip(scene, scene->clips.items, first + i * stride));
    }
    Playback *playback = playback_create(scene, 1, NULL);
    playback_expect(playback, &moments);
    Frame frame = {0};
    for (size_t i = 0; i < moments.count; i++) {
        assert_true(playback_frame(playback, moments.items[i], &frame, &(Error){0}));
    }
    const int64_t steps = playback->store.simulated;
    *kept = playback->store.kept;
    playback_destroy(playback);
    frame_free(&frame);
    ARRAY_FREE(&moments);
    scene_free(scene);
    return steps;
}

static void known_moments_take_the_same_steps_in_either_order(void **state) {
    size_t kept = 0;
    assert_int_equal(steps_of(LEVELS, 199, -1, 200, &kept), 1990);
    assert_int_equal(steps_of(LEVELS, 0, 1, 200, &kept), 1990);
    assert_int_equal(kept, 0);
}

static void replays_loops_and_charts_go_back_to_a_checkpoint(void **state) {
    size_t kept = 0;
    const char *replay = LEVELS "timeline: [{play: [0s, 19s]}, {play: [18s, 19s]}]\n";
    assert_in_range(steps_of(replay, 0, 1, 200, &kept), 1900, 2000);
    const char *loop = LEVELS "clips: {a: {from: 18s, to: 20s, loop: true}}\n";
    assert_in_range(steps_of(loop, 0, 1, 20, &kept), 1990, STEPS + 200 + CHECKPOINT_INTERVAL);
    const char *chart = LEVELS "- {type: chart, y: [{value: cup.volume}]}\n";
    assert_in_range(steps_of(chart, 190, 1, 10, &kept), STEPS, STEPS + 90);
}

static void scrubbing_takes_few_steps(void **state) {
    Scene *scene = scene_from_text(LEVELS);
    Playback *playback = playback_create(scene, 1, NULL);
    assert_int_equal(steps_to(playback, 20), STEPS);
    for (int32_t step = STEPS - 1; step >= 0; step--) {
        assert_true(steps_to(playback, step / 100.0) < CHECKPOINT_INTERVAL);
    }
    assert_true(playback->store.simulated < 6 * (int64_t)STEPS);
    assert_true(steps_to(playback, 19.5) < CHECKPOINT_INTERVAL);
    playback_destroy(playback);
    scene_free(scene);
}

static void memory_is_bounded_and_the_cache_stands_behind_it(void **state) {
    Scene *scene = scene_from_text(LEVELS);
    Cache cache = {.folder = "cache", .limit = CACHE_USUAL_LIMIT};
    for (int32_t cached = 0; cached <= 1; cached++) {
        Playback *playback = playback_create(scene, 1, cached ? &cache : NULL);
        playback->store.limit = 1;
        steps_to(playback, 20);
        for (int32_t time = 19; time > 0; time--) {
            const int64_t steps = steps_to(playback, time);
            assert_true(steps < CHECKPOINT_INTERVAL || (!cached && time < 19));
            assert_int_equal(playback->store.kept, CHECKPOINTS_LEAST);
        }
        // From zero each time, it would take ten times as many as once through.
        assert_true(playback->store.simulated < 7 * (int64_t)STEPS);
        playback_destroy(playback);
    }
    Playback *later = playback_create(scene, 1, &cache);
    assert_int_equal(steps_to(later, 12.05), 5);
    playback_destroy(later);
    scene_free(scene);
}

// Most of these times lie between steps, where a frame also needs the step before.
static void any_order_gives_the_same_frames(void **state) {
    enum { TIMES = 60 };
    Scene *scene = scene_from_text(PARTICLES);
    uint64_t hashes[TIMES];
    Playback *forward = playback_create(scene, 1, NULL);
    for (int32_t i = 0; i < TIMES; i++) {
        hashes[i] = hash_at(forward, i * 0.0235);
    }
    playback_destroy(forward);
    for (size_t limit = 1; limit <= CHECKPOINTS_USUAL_BYTES; limit *= CHECKPOINTS_USUAL_BYTES) {
        Playback *playback = playback_create(scene, 1, NULL);
        playback->store.limit = limit;
        for (int32_t i = 0; i < TIMES; i += 2) {
            checkpoints_expect(&playback->store, i * 0.0235);
        }
        for (uint64_t turn = 0; turn < 60; turn++) {
            const uint64_t i = hash_mix(limit, turn) % TIMES;
            assert_int_equal(hash_at(playback, (double)i * 0.0235), hashes[i]);
        }
        playback_destroy(playback);
    }
    scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_moments_take_the_same_steps_in_either_order),
        cmocka_unit_test(replays_loops_and_charts_go_back_to_a_checkpoint),
        cmocka_unit_test(scrubbing_takes_few_steps),
        sandbox_test(memory_is_bounded_and_the_cache_stands_behind_it),
        cmocka_unit_test(any_order_gives_the_same_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
