// Eases that overshoot keep every keyframed value in its range.
#include "keys/ease.h"
#include "support/play.h"

enum { SAMPLES = 20000 };

static void each_ease_states_its_reach(void **state) {
    for (size_t e = 0; e < EASE_COUNT; e++) {
        Interval found = {0, 1};
        for (int i = 0; i <= SAMPLES; i++) {
            const double share = EASES[e].ease((double)i / SAMPLES);
            found = (Interval){maths_min(found.low, share), maths_max(found.high, share)};
        }
        const Interval reach = ease_reach(EASES[e].ease);
        assert_near(found.low - reach.low, 1e-5, 1.0001e-5);
        assert_near(reach.high - found.high, 1e-5, 1.0001e-5);
    }
}

static void opacity_stops_at_both_ends(void **state) {
    for (size_t e = 0; e < EASE_COUNT; e++) {
        Scene *scene = scene_from_format(
            "objects: [{type: vessel, opacity: {0s: 0, 1s: {to: 1, ease: %s}}}]", EASES[e].name);
        for (int i = 0; i <= 200; i++) {
            assert_near(track_number(&scene->objects.items[0].opacity, i / 200.0),
                        maths_clamp(EASES[e].ease(i / 200.0), 0, 1), 1e-12);
        }
        scene_free(scene);
    }
}

static void a_tap_is_shut_while_its_rate_would_be_negative(void **state) {
    for (size_t e = 0; e < 2 * (size_t)EASE_COUNT; e++) {
        const NamedEase *named = &EASES[e / 2];
        const double from = e % 2 ? 100 : 2, to = 102 - from;
        Play play = play_start(scene_from_format(
            "objects: [{type: tap, at: [0, 9], rate: {0s: %g, 1s: {to: %g, ease: %s}}}]", from, to,
            named->name));
        double ml = 0;
        for (int i = 0; i < SAMPLES; i++) {
            ml += maths_max(from + (to - from) * named->ease((i + 0.5) / SAMPLES), 0) / SAMPLES;
            if ((i + 1) % (SAMPLES / 10) == 0) {
                const Frame *frame = play_at(&play, (i + 1.0) / SAMPLES);
                assert_near(volume_ml(frame->ledger.supplied), ml, 1e-3);
            }
        }
        play_end(&play);
    }
}

static void a_camera_may_not_pass_through_nothing(void **state) {
    // 110 - 100.01 * 1.100004
    assert_contains(scene_refusal("objects: []\n"
                                  "camera: {height: {0s: 110, 1s: {to: 9.99, ease: out-back}}}"),
                    "this ease overshoots, and takes 'height' down to -0.0115");
    assert_contains(scene_refusal("objects: []\n"
                                  "camera: {height: {0s: 10, 1s: {to: 40, ease: in-elastic}}}"),
                    "it must be at least 0.001");
    scene_free(scene_from_text("objects: [{type: vessel}]\n"
                               "camera: {height: {0s: 110, 1s: {to: 20, ease: out-back}}}"));
}

static void colours_stop_at_black_and_white(void **state) {
    const Keyframe keys[] = {{.time = 0, .value = {0, 1, 0, 1}},
                             {.time = 1, .value = {1, 0, 1, 0}, .ease = NULL}};
    for (size_t e = 0; e < EASE_COUNT; e++) {
        Keyframe eased[] = {keys[0], keys[1]};
        eased[1].ease = EASES[e].ease;
        for (int i = 0; i <= 200; i++) {
            const Color color = track_color(&(Track){eased, 2}, i / 200.0);
            const double share = maths_clamp(EASES[e].ease(i / 200.0), 0, 1);
            assert_near(color.r + color.b, 2 * share, 1e-6);
            assert_near(color.g + color.a, 2 - 2 * share, 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ease_states_its_reach),
        cmocka_unit_test(opacity_stops_at_both_ends),
        cmocka_unit_test(a_tap_is_shut_while_its_rate_would_be_negative),
        cmocka_unit_test(a_camera_may_not_pass_through_nothing),
        cmocka_unit_test(colours_stop_at_black_and_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
