// The pour action: exact amounts, clear routes, smooth motion, and its refusals.
#include "base/text.h"
#include "load/load.h"
#include "scene/pour.h"
#include "sim/levels/surface.h"
#include "support/play.h"
#include "support/streams.h"
#include "support/touching.h"

static void assert_no_glass_meets_glass(const Play *play) {
    const Vessel *vessels = play->scene->vessels.items;
    for (size_t a = 0; a < play->scene->vessels.count; a++) {
        for (size_t b = 0; b < play->scene->vessels.count && play_vessel(play, a)->lift > 0; b++) {
            if (a != b && glasses_cross(vessels[a].shape, play_vessel(play, a)->pose,
                                        vessels[b].shape, play_vessel(play, b)->pose)) {
                fail_msg("%s meets %s at %g s", vessels[a].name, vessels[b].name, play->frame.time);
            }
        }
    }
}

// To the end, with nothing spilled, touched or left out of place.
static void play_cleanly(Play *play) {
    const Scene *scene = play->scene;
    for (int i = 0; i < scene->duration * 47; i++) {
        assert_int_equal(play_at(play, i / 47.0)->ledger.lost, 0);
        assert_no_glass_meets_glass(play);
        assert_streams_are_sound(play);
    }
    assert_int_equal(play->frame.ledger.held, play->frame.ledger.supplied);
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const Pose home = placement_pose(&scene->vessels.items[i].placement, play->frame.time);
        assert_near(vec2_distance(play_vessel(play, i)->pose.origin, home.origin), 0, 1e-9);
        assert_near(play_vessel(play, i)->pose.angle, home.angle, 1e-9);
    }
}

#define BOTTLES                                                                                    \
    "objects:\n"                                                                                   \
    "- &bottle {type: vessel, name: a, shape: bottle, size: [5, 17], at: [-8, 0], fill: "          \
    "[{liquid: orange, amount: 50},"                                                               \
    " {liquid: purple, amount: 50}, {liquid: green, amount: 50}, {liquid: red, amount: 50}]}\n"    \
    "- {<<: *bottle, name: b, at: [0, 0], fill: [{liquid: blue, amount: 50}, {liquid: red, "       \
    "amount: 50}]}\n"                                                                              \
    "- {<<: *bottle, name: c, at: [8, 0], fill: {liquid: green, amount: 50}}\n"

static void two_water_sort_moves_end_as_the_puzzle_says(void **state) {
    for (int ideal = 0; ideal < 2; ideal++) {
        Play play = play_start(scene_from_format(
            "physics: %s\n" BOTTLES "actions: [{time: 0.3s, pour: a, into: b}, {pour: a, into: c}]",
            ideal ? "ideal" : "natural"));
        play_cleanly(&play);
        assert_string_equal(play_layers(&play, 0), "orange 50, purple 50");
        assert_string_equal(play_layers(&play, 1), "blue 50, red 100");
        assert_string_equal(play_layers(&play, 2), "green 100");
        play_end(&play);
    }
}

static void it_eases_and_turns_about_its_lip_on_either_side(void **state) {
    for (Lip lip = LIP_LEFT; lip <= LIP_RIGHT; lip++) {
        Play play = play_start(scene_from_format(
            BOTTLES "actions: {time: 0.1s, pour: a, into: b, amount: 120, side: %s,"
                    " lift: 0.2s, travel: 0.6s, flow: 1s, return: 0.7s}",
            lip == LIP_LEFT ? "right" : "left"));
        const Vec2 edge = spill_lip(play.scene->vessels.items[0].shape, lip);
        Vec2 before = vec2(-8, 0), velocity = {0}, pivot = {0};
        for (int i = 0; i < 2700; i++) {
            const Pose pose = play_at(&play, i / 1000.0)->vessels.items[0].pose;
            const Vec2 now = vec2_scale(vec2_sub(pose.origin, before), 1000);
            // It peaks near 200 cm/s, and never gains or loses 4 at once.
            assert_near(vec2_distance(now, velocity), 0, 4);
            velocity = now;
            before = pose.origin;
            pivot = i == 900 ? pose_to_world(pose, edge) : pivot;
            if (i >= 900 && i <= 1900) {
                assert_near(vec2_distance(pose_to_world(pose, edge), pivot), 0, 1e-9);
                assert_true((pose.angle > 45) == (lip == LIP_LEFT));
            } else {
                assert_near(play_ml(&play, 0), i < 900 ? 200 : 80, 0);
            }
        }
        assert_string_equal(play_layers(&play, 1), "blue 50, red 100, green 50, purple 20");
        play_end(&play);
    }
}

static void several_pours_run_at_once(void **state) {
    Play play = play_start(scene_from_text(
        BOTTLES
        "- {<<: *bottle, name: d, at: [16, 0]}\n- {<<: *bottle, name: e, at: [24, 0], fill: 0}\n"
        "actions: [{time: 0s, pour: a, into: b}, {time: 0s, pour: c, into: b, amount: 20}, {time: "
        "0s, pour: d, into: e}]"));
    play_cleanly(&play);
    assert_near(play_ml(&play, 1), 170, 0);
    assert_string_equal(play_layers(&play, 4), "red 50");
    play_end(&play);
}

static void without_an_amount_it_stops_when_the_target_is_full(void **state) {
    Play play = play_start(
        scene_from_text("objects: [{type: vessel, name: a, fill: 90%}, {type: vessel, name: b, at: "
                        "[12, 0], fill: 70%}]\nactions: {pour: a, into: b}"));
    play_cleanly(&play);
    assert_near(play_ml(&play, 1), volume_ml(play.scene->vessels.items[1].shape->capacity), 1e-5);
    play_end(&play);
}

static void in_front_it_reaches_between_two_rows(void **state) {
    Play play = play_start(scene_from_text(
        BOTTLES
        "- {<<: *bottle, name: d, at: [-8, 19], fill: 0}\n- {<<: *bottle, name: e, at: [0, 19]}\n"
        "actions: [{pour: a, into: d, in_front: true}, {pour: e, into: b, in_front: true}]"));
    play_at(&play, 1);
    assert_int_equal(play_vessel(&play, 0)->plane, PLANE_CARRIED);
    assert_int_equal(play_vessel(&play, 3)->plane, PLANE_TARGET);
    play_at(&play, 5);
    assert_int_equal(play_vessel(&play, 0)->plane, PLANE_USUAL);
    assert_string_equal(play_layers(&play, 3), "red 50");
    assert_string_equal(play_layers(&play, 1), "blue 50, red 100");
    play_end(&play);
}

static void an_amount_may_overflow_down_a_tower(void **state) {
    Play play = play_start(
        scene_from_text("objects: [{type: vessel, name: a, shape: bottle, size: [8, 28], at: [25, "
                        "0], fill: 800}, {type: tower, name: t, rows: 2}]\n"
                        "duration: 5s\nactions: {pour: a, into: t, amount: 600, flow: 2s}"));
    play_cleanly(&play);
    assert_near(play_ml(&play, 0), 200, 0);
    assert_near(play_ml(&play, 2), (600 - play_ml(&play, 1)) / 2, 1e-5);
    play_end(&play);
}

static void the_amount_is_fixed_when_it_starts(void **state) {
    Play play =
        play_start(scene_from_text("objects: [{type: vessel, name: a}, {type: vessel, name: b, at: "
                                   "[14, 0]}, {type: tap, over: a, rate: 100, to: 0.8s}]\n"
                                   "actions: {time: 1.2s, pour: a, into: b}"));
    play_cleanly(&play);
    assert_string_equal(play_layers(&play, 1), "water 80");
    play_end(&play);
}

static void it_slides_out_from_under_a_tap(void **state) {
    Play play =
        play_start(scene_from_text("objects: [{type: vessel, name: a, fill: 50%}, {type: vessel, "
                                   "name: b, at: [30, 0]}, {type: tap, over: a, to: 0.1s}]\n"
                                   "actions: {time: 0.5s, pour: a, into: b}"));
    const Glassware *shape = play.scene->vessels.items[0].shape;
    for (int i = 0; i < 300; i++) {
        const Pose pose = play_at(&play, i / 100.0)->vessels.items[0].pose;
        assert_false(outline_contains(
            shape->hull, pose_to_own(pose, track_point(&play.scene->taps.items[0].at, 0))));
        assert_no_glass_meets_glass(&play);
    }
    play_end(&play);
}

static void it_passes_in_front_of_a_tap_rather_than_pour_from_above_it(void **state) {
    Play play = play_start(scene_from_text(
        "objects: [{type: vessel, name: a, shape: box, size: [10, 16], fill: 50%}, {type: vessel, "
        "name: b, shape: box, size: [8, 12], at: [15, 0]}, "
        "{type: tap, over: a, to: 0.1s}]\nactions: {time: 0.5s, pour: a, into: b}"));
    const Pose pose = play_at(&play, 1.8)->vessels.items[0].pose;
    assert_true(pose_to_world(pose, vec2(5, 16)).y < 12 + 6);
    assert_int_equal(play_vessel(&play, 0)->plane, PLANE_CARRIED);
    play_end(&play);
}

// While it runs, the first vessel's liquid stands at the place that its stream leaves, or a little
// over. Returns that place, in the vessel's own frame.
static Vec2 play_brimming(Play *play) {
    Vec2 own = {0};
    for (int i = 0; i < 100; i++) {
        const Frame *frame = play_at(play, i / 40.0);
        const FrameStream *stream = frame->streams.items;
        if (i >= 36 && i <= 56) {
            assert_true(frame->streams.count > 0 && stream->attached);
            const Pose pose = play_vessel(play, 0)->pose;
            const Vec2 lip = pose_to_world(pose, pour_lip(play->scene, play->scene->pours.items));
            assert_near(surface_depth_at(frame, 0, lip), 0.9, 1);
            own = pose_to_own(pose, frame->nodes.items[stream->nodes.first].at);
        }
        assert_int_equal(frame->ledger.lost, 0);
    }
    return own;
}

static void a_teapot_pours_from_its_spout_wherever_the_mug_stands(void **state) {
    for (int x = -25; x <= 25; x += 50) {
        Play play = play_start(
            scene_from_format("objects: [{type: vessel, name: pot, shape: teapot, size: [20, 12], "
                              "fill: 80%%}, {type: vessel, name: mug, shape: mug, at: [%d, 0]}]\n"
                              "actions: {pour: pot, into: mug, amount: 250}",
                              x));
        assert_near(vec2_distance(play_brimming(&play), vec2(10, 10.56)), 0, 1);
        assert_near(play_ml(&play, 1), 250, 0);
        play_end(&play);
    }
}

static void what_lies_behind_a_ridge_has_to_be_tipped_over_it(void **state) {
    Play play = play_start(
        scene_from_text("objects: [{type: vessel, name: a, shape: [[-10, 15], [-10, 0], [0, 0], "
                        "[0, 10], [0.2, 10], [0.2, 0], [10, 0], [10, 15]], fill: 4cm},"
                        " {type: vessel, name: b, shape: box, size: [12, 12], at: [30, "
                        "0]}]\nactions: {pour: a, into: b, amount: 346}"));
    play_brimming(&play);
    // The 50 ml that stay are at most a triangle 10 by 2 behind the ridge.
    assert_true(play.scene->pours.items[0].reach.last < -atan(10 / 2.0) * 180 / M_PI);
    assert_near(play_ml(&play, 1), 346, 0);
    play_end(&play);
    assert_contains(
        scene_refusal("objects: [{type: vessel, name: a, shape: [[-1, 8], [-1, 12], [-6, 12], [-6, "
                      "0], [6, 0], [6, 12], [1, 12], [1, 8]], fill: 4cm},"
                      " {type: vessel, name: b, shape: box, size: [12, 12], at: [30, "
                      "0]}]\nactions: {empty: a, into: b}"),
        "would stay in a pocket");
}

static void the_bodies_in_both_vessels_count(void **state) {
    Play play = play_start(scene_from_text(
        "objects:\n- {type: vessel, name: a, shape: box, size: [14, 14], fill: 9cm}\n"
        "- {type: vessel, name: b, shape: box, size: [10, 8], at: [25, 0]}\n"
        "- {type: body, size: [8, 5], at: [0, 9], material: ice}\n"
        "- {type: body, shape: cube, size: 4, at: [22.5, 2], material: iron}\n"
        "- {type: body, shape: cube, size: 3, at: [27.5, 1.5], density: 0.1}\n"
        "actions: {pour: a, into: b}"));
    const double room = 400 - 64 - 2.7;
    play_at(&play, 4);
    assert_near(play_ml(&play, 0), 630 - room, 1e-4);
    assert_near(play_ml(&play, 1), room, 0.02 * room);
    // Without its ice it would brim only at a slope of 5 in 7, which is 35.5 degrees.
    assert_near(play.scene->pours.items[0].reach.brim, -atan((14 - 830 / 70.0) / 7) * 180 / M_PI,
                0.01);
    play_end(&play);
}

static void a_hidden_layer_shows_once_it_is_on_top(void **state) {
    Play play =
        play_start(scene_from_text("objects: [{type: vessel, name: b, at: [12, 0]}, {type: vessel, "
                                   "name: a, fill: [{liquid: red, amount: 50, hidden: true},"
                                   " {liquid: green, amount: 50, hidden: true}, {liquid: blue, "
                                   "amount: 50, hidden: true}]}]\nactions: {pour: a, into: b}"));
    double hidden = 1;
    for (int i = 0; i < 300; i++) {
        play_at(&play, i / 120.0);
        const bool covered = play_vessel(&play, 1)->layers.count == 3;
        assert_near(play_layer(&play, 1, 0)->hidden, 1, 0);
        assert_near(play_layer(&play, 1, 1)->hidden, hidden, covered ? 0 : 0.05);
        assert_true(!covered || play_layer(&play, 1, 2)->hidden == 0);
        hidden = play_layer(&play, 1, 1)->hidden;
    }
    assert_near(hidden, 0, 0);
    play_end(&play);
}

static void assert_stays_in_sweep(const Scene *scene) {
    const Pour *pour = scene->pours.items;
    const Box sweep = pour_sweep(scene, pour);
    assert_true(isfinite(box_size(sweep).x));
    for (int i = 0; i <= 100; i++) {
        const double time = maths_lerp(pour->time, pour_phase_start(pour, POUR_PHASES), i / 100.0);
        const Box box = outline_bounds_posed(scene->vessels.items[pour->from].shape->hull,
                                             pour_pose(scene, pour, pour->reach, time));
        assert_true(box_contains(sweep, box.low) && box_contains(sweep, box.high));
    }
}

static void random_pours_deliver_exactly_and_touch_nothing(void **state) {
    static const char *const SIDES[] = {"auto", "left", "right"}, *const LIQUIDS[] = {
                                                                      "water", "oil", "honey"};
    for (uint64_t round = 0; round < property_rounds(24); round++) {
        uint64_t seed = round;
        Text yaml = {0};
        text_format(&yaml, "physics: %s\nobjects:\n", round % 5 ? "natural" : "ideal");
        for (int i = 0; i < 4; i++) {
            const char *shape =
                random_between(&seed, 0, 1) < 0.3 ? random_outline(&seed) : random_preset(&seed);
            const double width = random_between(&seed, 5, 9), height = random_between(&seed, 7, 16);
            text_format(&yaml,
                        "- {type: vessel, name: v%d, shape: %s, size: [%.2f, %.2f], at: [%d, 0], "
                        "liquid: %s, fill: %.0f%%}\n",
                        i, shape, width, height, 18 * i, LIQUIDS[round % 3],
                        random_between(&seed, 30, 70));
        }
        const int from = (int)random_between(&seed, 0, 4),
                  into = (from + (int)random_between(&seed, 1, 4)) % 4;
        Play play = property_start(yaml.items);
        play_at(&play, 0);
        const double held = play_ml(&play, from), there = play_ml(&play, into);
        const double room = volume_ml(play.scene->vessels.items[into].shape->capacity) - there;
        const double ml = round % 4
                              ? floor(fmin(held, room) * random_between(&seed, 0.1, 1)) + 0.125
                              : fmin(held, room);
        play_end(&play);
        text_format(&yaml,
                    "duration: 5s\nactions: {pour: v%d, into: v%d, amount: %.6f, side: %s, "
                    "duration: %.2f}\n",
                    from, into, ml, SIDES[round / 3 % 3], random_between(&seed, 0.7, 3));
        play = property_start(yaml.items);
        assert_stays_in_sweep(play.scene);
        play_cleanly(&play);
        assert_near(play_ml(&play, from), held - ml, 1e-9);
        assert_near(play_ml(&play, into), there + ml, 1e-9);
        play_end(&play);
        ARRAY_FREE(&yaml);
    }
}

// Where gravity changes, amounts are not known when the routes are planned.
static void random_pours_at_once_keep_clear_of_each_other(void **state) {
    uint64_t refused = 0;
    for (uint64_t round = 0; round < property_rounds(8); round++) {
        uint64_t seed = 100 * round;
        Text yaml = {0}, report = {0};
        text_format(&yaml, "%sobjects:\n%s", round % 4 == 1 ? "gravity: {0s: 980, 1s: 981}\n" : "",
                    round % 2 ? "- {type: tap, over: v4, amount: 5}\n" : "");
        for (int i = 0; i < 5; i++) {
            const char *shape = random_preset(&seed);
            text_format(&yaml,
                        "- {type: vessel, name: v%d, shape: %s, size: [6, 11], at: [%d, 0], fill: "
                        "%.0f%%}\n",
                        i, shape, 15 * i, random_between(&seed, 25, 60));
        }
        const int a = (int)random_between(&seed, 0, 4), b = (a + 1 + (int)(round / 2 % 3)) % 4;
        const int into = (a + 1) % 4 == b ? (a + 2) % 4 : (a + 1) % 4;
        text_format(&yaml,
                    "actions: [{time: 0.5s, pour: v%d, into: v%d, amount: 9}, {time: %.2f, pour: "
                    "v%d, into: v%d, amount: 9}]\n",
                    a, into, random_between(&seed, 0.5, 2), b, round % 3 ? 4 : into);
        Scene *scene =
            scene_parse("test.yaml", yaml.items, yaml.count, (SceneOverrides){0}, &report);
        if (scene) {
            scene_free(scene);
            Play play = property_start(yaml.items);
            play_cleanly(&play);
            play_end(&play);
        } else {
            assert_contains(report.items, "is in the way");
            refused++;
        }
        ARRAY_FREE(&yaml);
        ARRAY_FREE(&report);
    }
    print_message("%d refused\n", (int)refused);
    assert_true(4 * refused <= property_rounds(8));
}

static void it_is_exact_at_any_scale_and_step(void **state) {
    static const double SCALES[] = {0.05, 1, 40}, STEPS[] = {0.5, 0.04, 0.002};
    for (size_t i = 0; i < 9; i++) {
        const double scale = SCALES[i / 3];
        Play play = play_start(
            scene_from_format("timestep: %g\nobjects: [&v {type: vessel, name: a, shape: bottle, "
                              "size: [%g, %g], fill: 60%%},"
                              " {<<: *v, name: b, at: [%g, 0], fill: 0}]\nactions: [{pour: a, "
                              "into: b, duration: 0.4s}, {pour: b, into: a, amount: 25%%}]",
                              STEPS[i % 3], 5 * scale, 17 * scale, 9 * scale));
        const double capacity = volume_ml(play.scene->vessels.items[0].shape->capacity);
        const Ledger *ledger = &play_at(&play, 6)->ledger;
        assert_int_equal(ledger->lost + ledger->falling, 0);
        assert_near(play_ml(&play, 0), capacity / 4, 1e-6);
        play_end(&play);
    }
}

static void a_move_that_cannot_be_made_says_why(void **state) {
    static const char *const CASES[][2] = {
        {"actions: {pour: a, into: a}", "'a' cannot pour into itself"},
        {"actions: {pour: c, into: a, amount: 60}", "it holds 50 ml"},
        {"actions: {pour: a, into: b, amount: 199}", "'b' has room for"},
        {"actions: [{pour: c, into: b}, {pour: c, into: b}]", "'c' has nothing to pour at 2.2 s"},
        {"actions: [{pour: a, into: b}, {time: 1s, pour: c, into: a}]",
         "'a' is away pouring into 'b' until 2.2 s"},
        {"actions: [{pour: a, into: b}, {time: 1s, pour: b, into: c}]",
         "'b' is being filled from 'a'"},
        {"gravity: [200, -900]\nactions: {pour: a, into: b}", "gravity that points straight down"},
        {"- {<<: *bottle, name: d, at: [16, 0], cork: true}\nactions: {pour: d, into: b}",
         "'d' is corked"},
        {"- {<<: *bottle, name: d, at: [16, 0], fill: 100%}\nactions: {pour: a, into: d}",
         "'d' is full"},
        {"- {type: vessel, name: d, shape: circle, at: [20, 0]}\nactions: {pour: a, into: d}",
         "'d' is closed"},
        {"- {type: vessel, name: d, angle: 100, at: [30, 0]}\nactions: {pour: a, into: d}",
         "does not face up"},
        {"- {type: wall, name: shelf, points: [[-40, 19], [40, 19]]}\nactions: {pour: a, into: b}",
         "'shelf' is in the way"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *yaml = mem_format(BOTTLES "%s", CASES[i][0]);
        assert_contains(scene_refusal(yaml), CASES[i][1]);
        mem_free(yaml);
    }
}

static void a_teapot_pours_with_its_lid_on(void **state) {
    static const char SCENE[] =
        "objects: [{type: vessel, name: pot, shape: teapot, cork: true, fill: 90%%}, {type: "
        "vessel, "
        "name: jar, shape: box, size: [16, 14], fill: 10, at: [%d, 0]}]\nactions: {%s}";
    for (int x = -30; x <= 30; x += 60) {
        Play play = play_start(scene_from_format(SCENE, x, "pour: pot, into: jar, amount: 500"));
        assert_near(vec2_distance(play_brimming(&play), vec2(10, 10.56)), 0, 1);
        assert_near(play_ml(&play, 1), 510, 0);
        assert_int_equal(play.frame.ledger.lost, 0);
        play_end(&play);
    }
    assert_contains(scene_refusal("objects: [{type: vessel, name: pot, shape: teapot, cork: true},"
                                  " {type: vessel, name: jar, fill: 50%, at: [-30, 0]}]\n"
                                  "actions: {pour: jar, into: pot}"),
                    "is corked");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_water_sort_moves_end_as_the_puzzle_says),
        cmocka_unit_test(it_eases_and_turns_about_its_lip_on_either_side),
        cmocka_unit_test(several_pours_run_at_once),
        cmocka_unit_test(without_an_amount_it_stops_when_the_target_is_full),
        cmocka_unit_test(in_front_it_reaches_between_two_rows),
        cmocka_unit_test(an_amount_may_overflow_down_a_tower),
        cmocka_unit_test(it_slides_out_from_under_a_tap),
        cmocka_unit_test(the_amount_is_fixed_when_it_starts),
        cmocka_unit_test(it_passes_in_front_of_a_tap_rather_than_pour_from_above_it),
        cmocka_unit_test(a_teapot_pours_from_its_spout_wherever_the_mug_stands),
        cmocka_unit_test(what_lies_behind_a_ridge_has_to_be_tipped_over_it),
        cmocka_unit_test(the_bodies_in_both_vessels_count),
        cmocka_unit_test(a_hidden_layer_shows_once_it_is_on_top),
        property_test(random_pours_deliver_exactly_and_touch_nothing),
        property_test(random_pours_at_once_keep_clear_of_each_other),
        cmocka_unit_test(it_is_exact_at_any_scale_and_step),
        cmocka_unit_test(a_move_that_cannot_be_made_says_why),
        cmocka_unit_test(a_teapot_pours_with_its_lid_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
