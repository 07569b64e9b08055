// The interface kit: fills by height, bars that fill sideways, and words and logos.
#include "base/maths.h"
#include "support/sandbox.h"
#include "support/shot.h"

// A ball of radius r that is filled to h holds πh²(3r - h)/3.
static void a_height_moves_evenly(void **state) {
    Play play = play_start(scene_from_text(
        "physics: ideal\nobjects:\n- {type: vessel, shape: circle, size: [10, 10], fill:\n"
        "   {height: {0s: 0%, 1s: 100%, 2s: {to: 30%, ease: step}}}}\n"));
    for (int step = 0; step <= 20; step++) {
        const double height = 0.5 * step, ml = MATHS_TAU / 2 * height * height * (15 - height) / 3;
        const FrameVessel *orb = play_at(&play, 0.05 * step)->vessels.items;
        assert_near(volume_ml(orb->volume), ml, 0.003 * 523.6);
        assert_near(orb->height, height, 0.02);
    }
    assert_int_equal(play_at(&play, 1.95)->vessels.items->volume,
                     play.scene->vessels.items->shape->capacity);
    assert_near(play_at(&play, 2.05)->vessels.items->height, 3, 0.01);
    play_end(&play);
}

static void a_height_rides_on_the_layers_under_it(void **state) {
    Play play = play_start(scene_from_text(
        "physics: ideal\nobjects:\n- {type: vessel, shape: circle, size: [10, 10], fill: [\n"
        "   {liquid: red, height: {0s: 10%, 1s: 75%}}, {liquid: blue, height: 25%}]}\n"));
    for (int step = 0; step <= 10; step++) {
        assert_near(play_at(&play, 0.1 * step)->vessels.items->height, 3.5 + 0.65 * step, 0.03);
    }
    play_end(&play);
    assert_contains(
        scene_refusal("objects: [{type: vessel, fill: [{height: 60%}, {height: 50%}]}]"),
        "past 100%");
    assert_contains(scene_refusal("objects: [{type: vessel, fill: {height: 1, amount: 1}}]"),
                    "keep one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_height_moves_evenly),
        cmocka_unit_test(a_height_rides_on_the_layers_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
