// Straws, ice, layers that fade or glow, and what vessels stand on.
#include "support/shot.h"

enum { BLUE, GREEN, RED, ALPHA };

static double level_at(const Play *play, const Picture *picture, Vec2 at, int channel) {
    return picture->pixels[shot_index(play, at)] >> 8 * channel & 255;
}

// An upright green straw at x = 2, in a glass of radius 5 that is filled to 8 cm.
static Play straw(int pitch, double clarity, const char *keys) {
    return play_start(scene_from_format("{size: 320x400, background: black, style: {gloss: false}, "
                                        "camera: {pitch: %d, at: [0, 8], height: 20},"
                                        " liquids: {p: {color: blue, clarity: %g}}, objects: "
                                        "[{type: vessel, shape: box, form: round,"
                                        " size: [10, 12], color: '#ff000001', liquid: p, fill: "
                                        "8cm}, {type: wall, points: [[2, 1], [2, 17]],"
                                        " thickness: 0.6, color: lime, solid: false %s}]}",
                                        pitch, clarity, keys));
}

// The middle of what is green in a row.
static double straw_at(const Play *play, const Picture *picture, double y) {
    double sum = 0, weight = 0;
    for (int i = 0; i < 80; i++) {
        const Vec2 at = {i / 20.0, y};
        const double green =
            fmax(level_at(play, picture, at, GREEN) - level_at(play, picture, at, RED) - 20, 0);
        sum += green * at.x;
        weight += green;
    }
    assert_true(weight > 0);
    return sum / weight;
}

static void a_straw_breaks_at_the_surface_of_clear_liquid(void **state) {
    for (int i = 0; i < 4; i++) {
        const bool clear = i % 2;
        Play play = straw(i / 2 * 15, clear * 0.6, "");
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
        assert_near(straw_at(&play, &picture, 8.6), 2, 0.1);
        // Seen through a cylinder of water, what is near its middle is a third further out.
        assert_near(straw_at(&play, &picture, 7.4), clear ? 2 * 1.333 : 2, 0.15);
        play_end(&play);
    }
}

static void a_straw_stands_between_the_halves_of_the_rim(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 300x300, style: flat, camera: {pitch: 45}, objects: [{type: vessel, shape: box, "
        "form: round,"
        " size: [8, 12], thickness: 0.6, color: white, fill: {liquid: blue, amount: 11.9cm}},"
        " {type: wall, points: [[0, 1], [0, 20]], color: lime, solid: false}]}"));
    SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
    assert_int_equal(picture.pixels[shot_index(&play, vec2(0, 12 + 4.3))], 0xff00ff00);
    assert_int_equal(picture.pixels[shot_index(&play, vec2(0, 12 - 4.3))], 0xffffffff);
    play_end(&play);
}

static void stripes_take_half_of_a_straw(void **state) {
    Play play = straw(0, 0, ", stripes: red");
    SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
    double red = 0;
    for (int i = 0; i < 160; i++) {
        const Vec2 at = {2, 8.5 + i / 20.0};
        red += level_at(&play, &picture, at, RED) > level_at(&play, &picture, at, GREEN);
    }
    assert_near(red / 160, 0.5, 0.07);
    play_end(&play);
}

static void a_stream_falls_past_a_straw(void **state) {
    Play play =
        play_start(scene_from_text("objects: [{type: vessel, shape: box, size: [10, 10]}, {type: "
                                   "tap, at: [0, 20], amount: 20},"
                                   " {type: wall, points: [[-9, 14], [9, 15]], solid: false}]"));
    play_at(&play, 2);
    assert_near(play_ml(&play, 0), 20, 1e-9);
    play_end(&play);
}

static void ice_from_above_is_a_turned_cube_that_lets_the_drink_through(void **state) {
    Play play = play_start(
        scene_from_text("{size: 200x200, background: black, camera: {pitch: 20}, objects: [{type: "
                        "vessel, shape: box, form: round,"
                        " size: [10, 12], visible: false, fill: {liquid: red, amount: 9cm}},"
                        " {type: body, shape: cube, size: 3, material: ice, at: [0, 4]}]}"));
    SCOPED_BY(picture_free)
    Picture picture = shot_at(&play, 0, 0), ice = shot_at(&play, 0, 1U << PASS_FRONT);
    assert_true(level_at(&play, &picture, vec2(0.6, 3.6), RED) >
                level_at(&play, &picture, vec2(0.6, 3.6), BLUE) + 40);
    assert_true(level_at(&play, &picture, vec2(0.6, 3.6), BLUE) > 60);
    // Its nearest edge reaches lower than its sides, as a square's would not.
    double lowest = 0, side = 0;
    for (int i = 0; i < 60; i++) {
        for (int k = -12; k <= 12; k++) {
            lowest =
                level_at(&play, &ice, vec2(k / 10.0, 4 - i / 20.0), ALPHA) > 0 ? i / 20.0 : lowest;
        }
        side = level_at(&play, &ice, vec2(-1.35, 4 - i / 20.0), ALPHA) > 0 ? i / 20.0 : side;
    }
    assert_true(lowest > side + 0.1);
    play_end(&play);
}

// Grey would have as much blue as red.
static void ice_is_amber_under_cola_and_white_over_it(void **state) {
    static const char *const STYLES[] = {"glass", "toon", "flat"};
    for (size_t i = 0; i < 2 * COUNT_OF(STYLES); i++) {
        Play play = play_start(scene_from_format(
            "{size: 240x240, style: %s, background: black, camera: {pitch: %d, at: [0, 8], height: "
            "12}, objects: [{type: vessel, shape: box, form: round, size: [8, 12], visible: false,"
            " liquid: cola, fill: 8cm}, {type: body, shape: cube, size: 4, material: ice,"
            " at: [0, 7.9]}]}",
            STYLES[i / 2], i % 2 ? 10 : 0));
        SCOPED_BY(picture_free) Picture ice = shot_at(&play, 0, 1U << PASS_FRONT);
        const double level = play_vessel(&play, 0)->level;
        const Vec2 wet = {0.3, level - 1.2}, dry = {0.3, level + 0.3};
        assert_true(level_at(&play, &ice, wet, RED) > 1.6 * level_at(&play, &ice, wet, BLUE));
        assert_true(level_at(&play, &ice, dry, BLUE) > 130);
        play_end(&play);
    }
}

static void a_colour_bleeds_up_through_the_next_layer(void **state) {
    for (int pitch = 0; pitch <= 10; pitch += 10) {
        Play play =
            play_start(scene_from_format("{size: 100x200, camera: {pitch: %d}, liquids: {red: "
                                         "{bleed: 1}}, objects: [{type: vessel, shape: box,"
                                         " form: round, size: [4, 16], fill: [{liquid: red, "
                                         "amount: 4cm}, {liquid: yellow, amount: 10cm}]}]}",
                                         pitch));
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 1U << PASS_LIQUID);
        const double foot = level_at(&play, &picture, vec2(0, 3), GREEN);
        double last = foot;
        for (int i = 1; i < 20; i++) {
            const double green = level_at(&play, &picture, vec2(0, 3 + i / 2.0), GREEN);
            assert_near(green - last, 11, 14);
            last = green;
        }
        assert_true(last > foot + 170);
        play_end(&play);
    }
}

static void each_layer_glows_in_its_own_colour(void **state) {
    for (int pitch = 0; pitch <= 20; pitch += 20) {
        Play play = play_start(scene_from_format(
            "{size: 100x100, background: black, camera: {pitch: %d, at: [0, 15], height: 40},"
            " liquids: {blue: {glow: 1}, lime: {glow: 1}, red: {glow: 1}}, objects: [{type: "
            "vessel, shape: box,"
            " form: round, size: [6, 32], fill: [{liquid: blue, amount: 10cm}, {liquid: lime, "
            "amount: 10cm},"
            " {liquid: red, amount: 10cm}]}]}",
            pitch));
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
        for (int own = BLUE; own <= RED; own++) {
            const Vec2 at = {4, 5 + 10 * own};
            assert_true(level_at(&play, &picture, at, own) > 12);
            for (int other = 1; other < 3; other++) {
                assert_true(level_at(&play, &picture, at, own) >
                            4 * level_at(&play, &picture, at, (own + other) % 3));
            }
        }
        play_end(&play);
    }
}

static void a_shadow_falls_on_the_pedestal_and_nowhere_else(void **state) {
    static const char SCENE[] =
        "{size: 200x200, background: white, camera: {pitch: %d, at: [0, 10], height: 24}, objects: "
        "["
        "{type: vessel, shape: box, form: round, size: [6, 8], at: [0, 10.3], style: {shadow: %s}},"
        "{type: wall, shape: box, size: [9, 10], at: [0, 5], color: white}]}";
    for (int pitch = 0; pitch <= 25; pitch += 25) {
        Play lit = play_start(scene_from_format(SCENE, pitch, "false")),
             play = play_start(scene_from_format(SCENE, pitch, "true"));
        SCOPED_BY(picture_free) Picture plain = shot_at(&lit, 0, 0), shaded = shot_at(&play, 0, 0);
        const Vec2 beside = pitch > 0 ? vec2(3.6, 9.8) : vec2(0, 9.6);
        assert_true(level_at(&play, &shaded, beside, GREEN) <
                    level_at(&lit, &plain, beside, GREEN) - 12);
        for (int y = 0; y < 60; y++) {
            const size_t off = shot_index(&play, vec2(4.9, y / 5.0));
            assert_int_equal(shaded.pixels[off], plain.pixels[off]);
        }
        play_end(&lit);
        play_end(&play);
    }
}

static void streams_and_particles_are_as_clear_as_their_liquid(void **state) {
    for (int clear = 0; clear < 2; clear++) {
        Play play =
            play_start(scene_from_format("{size: 200x100, particles: {spacing: 1}, liquids: {red: "
                                         "{clarity: %d}}, objects: [{type: tap, at: [-12, 12],"
                                         " liquid: red, rate: 100, width: 2}, {type: vessel, "
                                         "shape: box, size: [10, 10], particles: true,"
                                         " liquid: red, fill: 80%%}]}",
                                         clear));
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0.2, PASSES_WET);
        assert_int_equal(level_at(&play, &picture, vec2(0, 4), ALPHA) < 200, clear);
        assert_int_equal(level_at(&play, &picture, vec2(-12, 10.5), ALPHA) < 200, clear);
        play_end(&play);
    }
}

static void an_opaque_vessel_shows_its_liquid_only_through_its_mouth(void **state) {
    static const char *const STYLES[] = {"glass", "flat", "toon", "pixel"};
    for (size_t i = 0; i < 2 * COUNT_OF(STYLES); i++) {
        const int pitch = i % 2 ? 45 : 0;
        Play play = play_start(
            scene_from_format("{size: 120x160, pixel_size: 1, style: %s, camera: {pitch: %d, at: "
                              "[0, 8], height: 22}, objects: [{type: vessel,"
                              " shape: box, form: round, size: [10, 10], thickness: 0.8, material: "
                              "clay, color: lime, fill: {liquid: blue, amount: 9cm}},"
                              " {type: tap, at: [0, 20], liquid: red, rate: 5, width: 1.2}]}",
                              STYLES[i / 2], pitch));
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0.125, 0);
        assert_true(level_at(&play, &picture, vec2(0, 2), GREEN) >
                    level_at(&play, &picture, vec2(0, 2), BLUE) + 100);
        if (pitch > 0) {
            assert_true(level_at(&play, &picture, vec2(-3.5, 9), BLUE) >
                        level_at(&play, &picture, vec2(-3.5, 9), GREEN) + 40);
            // On the far rim, beside the stream and behind it.
            assert_true(level_at(&play, &picture, vec2(2, 15), GREEN) > 200);
            assert_true(level_at(&play, &picture, vec2(0, 15.4), RED) >
                        level_at(&play, &picture, vec2(0, 15.4), GREEN));
        }
        play_end(&play);
    }
}

static void a_surface_of_particles_runs_on_behind_a_floating_ball(void **state) {
    Play play =
        play_start(scene_from_text("{size: 160x120, style: flat, depth: 6, camera: {pitch: 30}, "
                                   "particles: {spacing: 0.6}, objects: [{type: vessel,"
                                   " shape: box, size: [16, 12], particles: true, fill: 50%}, "
                                   "{type: body, shape: ball, size: 5,"
                                   " density: 0.5, at: [0, 6]}]}"));
    SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0.3, 1U << PASS_LIQUID);
    for (int x = -5; x <= 5; x++) {
        assert_near(level_at(&play, &picture, vec2(x, 7), ALPHA), 255, 0);
    }
    play_end(&play);
}

// That edge is 5 cm in front of the ball, so it shows 5 tan 20° below the level.
static void the_near_edge_of_a_surface_crosses_a_body(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 300x400, camera: {pitch: 20, at: [0, 6], height: 10}, objects: [{type: vessel, "
        "shape: box, form: round, size: [10, 14], fill: {liquid: red, amount: 7cm}}, {type: body, "
        "shape: circle, form: round, size: 4, color: black, density: 1, at: [0, 5]}]}"));
    Picture picture = shot_at(&play, 0, 0);
    const double edge = play_vessel(&play, 0)->level - 5 * tan(maths_radians(20));
    double brightest = 0;
    for (int i = -4; i <= 4; i++) {
        brightest = fmax(brightest, level_at(&play, &picture, vec2(0, edge + 0.02 * i), GREEN));
    }
    assert_true(brightest > 140);
    assert_true(level_at(&play, &picture, vec2(0, edge + 0.3), GREEN) < 80);
    assert_true(level_at(&play, &picture, vec2(0, edge - 0.3), GREEN) < 80);
    picture_free(&picture);
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straw_breaks_at_the_surface_of_clear_liquid),
        cmocka_unit_test(a_straw_stands_between_the_halves_of_the_rim),
        cmocka_unit_test(an_opaque_vessel_shows_its_liquid_only_through_its_mouth),
        cmocka_unit_test(a_surface_of_particles_runs_on_behind_a_floating_ball),
        cmocka_unit_test(stripes_take_half_of_a_straw),
        cmocka_unit_test(a_stream_falls_past_a_straw),
        cmocka_unit_test(ice_from_above_is_a_turned_cube_that_lets_the_drink_through),
        cmocka_unit_test(ice_is_amber_under_cola_and_white_over_it),
        cmocka_unit_test(a_colour_bleeds_up_through_the_next_layer),
        cmocka_unit_test(each_layer_glows_in_its_own_colour),
        cmocka_unit_test(a_shadow_falls_on_the_pedestal_and_nowhere_else),
        cmocka_unit_test(streams_and_particles_are_as_clear_as_their_liquid),
        cmocka_unit_test(the_near_edge_of_a_surface_crosses_a_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
