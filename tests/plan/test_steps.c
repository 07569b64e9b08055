// Clips whose frames are even steps of what a vessel holds.
#include "support/play.h"

static const char POUR[] =
    "{fps: 24, duration: 2s, objects: [{type: vessel, name: a, shape: %s, fill: 40ml},"
    " {type: vessel, name: b, shape: beaker, at: [14, 0]}], actions: {empty: a, into: b,"
    " duration: 1.5s}, clips: {c: {%s}}%s}";

static void each_step_has_one_frame(void **state) {
    static const char *const SHAPES[] = {"tube", "bottle", "flask", "martini"};
    for (size_t i = 0; i < 2 * COUNT_OF(SHAPES); i++) {
        const bool fills = i % 2;
        Play play = play_start(scene_from_format(
            POUR, SHAPES[i / 2], fills ? "only: b, steps: 16" : "only: a, steps: 16",
            i % 3 ? "" : ", speed: 0.9"));
        const Clip *clip = play.scene->clips.items;
        int step = 0;
        double before = -1;
        for (int64_t k = 0; k < clip_frame_count(play.scene, clip); k++) {
            const double time = clip_frame_time(play.scene, clip, k);
            assert_true(time > before);
            before = time;
            play_at(&play, scene_simulated_time(play.scene, time));
            const double moved = fills ? play_ml(&play, 1) : 40 - play_ml(&play, 0);
            step += step < 16 && (step > 0 || moved > 1e-6);
            assert_near(moved, 2.5 * step, 1e-5);
        }
        assert_int_equal(step, 16);
        assert_int_equal(clip_rate(play.scene, clip).numerator, 24);
        play_end(&play);
    }
}

// A game stops on these frames, so the layer that is spent there must be gone, and the next unborn.
static void a_step_between_two_layers_has_no_film(void **state) {
    static const char STACK[] =
        "{fps: 24, duration: 3s, objects: [{type: vessel, name: a, shape: %s, fill: [{liquid: red,"
        " amount: %.3f}, {liquid: blue, amount: %.3f}, {liquid: lime, amount: %.3f}]}, {type: "
        "vessel, name: b, shape: beaker, at: [14, 0]}], actions: {empty: a, into: b, flow: %.3fs},"
        " clips: {c: {only: %s, steps: 6}}}";
    static const char *const SHAPES[] = {"tube", "bottle", "flask"};
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = round;
        const bool fills = round % 2;
        const double unit = floor(random_between(&seed, 5000, 13000)) / 1000;
        Play play =
            play_start(scene_from_format(STACK, SHAPES[round % 3], unit, unit, unit,
                                         random_between(&seed, 0.4, 1.2), fills ? "b" : "a"));
        const Clip *clip = play.scene->clips.items;
        for (int64_t k = 0; k < clip_frame_count(play.scene, clip); k++) {
            play_at(&play, clip_frame_time(play.scene, clip, k));
            assert_int_equal(play_vessel(&play, fills)->layers.count,
                             (uint32_t)ceil(play_ml(&play, fills) / unit - 0.01));
        }
        play_end(&play);
    }
}

static void what_has_no_steps_is_refused(void **state) {
    static const char *const REFUSED[][3] = {
        {"steps: 4", "", "this clip shows 2"},
        {"only: a, steps: 4, frames: 3", "", "cannot go with"},
        {"only: a, steps: 4, loop: true", "", "cannot go with"},
        {"only: a, steps: 4, to: 0.1s", "", "holds 40 ml at both ends"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        SCOPED char *yaml = mem_format(POUR, "tube", REFUSED[i][0], REFUSED[i][1]);
        assert_contains(scene_refusal(yaml), REFUSED[i][2]);
    }
    assert_contains(scene_refusal("{objects: [{type: vessel, particles: true, fill: 10%}], "
                                  "clips: {c: {steps: 2}}}"),
                    "cannot have particles");
    assert_contains(
        scene_refusal(
            "{duration: 20000s, fps: 1, objects: [{type: vessel}], clips: {c: {steps: 2}}}"),
        "is limited to");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_has_one_frame),
        cmocka_unit_test(a_step_between_two_layers_has_no_film),
        cmocka_unit_test(what_has_no_steps_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
