// Streams: where they leave a lip, where they land, and their tails.
#include <stdlib.h>

#include "support/shot.h"

static uint32_t alpha_at(const Picture *picture, int x, int y) {
    return picture->pixels[y * picture->width + x] >> 24;
}

// The first row of a column that is at least half covered.
static int top_of(const Picture *picture, int x) {
    int y = 0;
    while (y < picture->height && alpha_at(picture, x, y) < 128) {
        y++;
    }
    return y;
}

static void the_surface_runs_into_its_stream_with_no_step(void **state) {
    static const char *const SHAPES[] = {"tube", "bottle", "cup", "jug", "beaker", "flask"};
    uint64_t seed = 8;
    for (uint64_t round = 0; round < property_rounds(COUNT_OF(SHAPES)); round++) {
        char *yaml = mem_format(
            "{size: 600x600, style: flat, background: transparent, camera: {pitch: %g}, objects: "
            "[{type: vessel, name: a, shape: %s, fill: {liquid: red, amount: 70%%}}, {type: "
            "vessel, name: b, shape: bucket, at: [24, 0]}], actions: {pour: a, into: b, lift: "
            "0.2s, travel: 0.5s, flow: 1.6s}}",
            random_between(&seed, 10, 40), SHAPES[round % COUNT_OF(SHAPES)]);
        Play play = property_start(yaml);
        mem_free(yaml);
        Picture picture =
            shot_at(&play, random_between(&seed, 1.3, 1.7), 1U << PASS_LIQUID | 1U << PASS_STREAM);
        const Vec2 lip = play.frame.nodes.items[0].at;
        const int column = (int)(shot_index(&play, lip) % 600);
        assert_true(play.frame.streams.items[0].attached);
        for (int x = column - 25; x < column; x++) {
            assert_true(abs(top_of(&picture, x + 1) - top_of(&picture, x)) <= 2);
        }
        picture_free(&picture);
        play_end(&play);
    }
}

static void a_stream_cuts_no_slit_in_foam(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 500x500, background: transparent, camera: {pitch: 20}, liquids: {stout: {like: "
        "beer, color: '#301808', clarity: 0}}, objects: [{type: vessel, name: a, shape: longneck, "
        "at: [-11, 0], fill: {liquid: stout, amount: 90%}}, {type: vessel, name: b, shape: pint}],"
        " actions: {empty: a, into: b, flow: 2.6s}}"));
    for (int step = 0; step < 5; step++) {
        Picture picture = shot_at(&play, 1.9 + 0.1 * step, 1U << PASS_LIQUID | 1U << PASS_STREAM);
        const Frame *frame = &play.frame;
        const size_t foot = shot_index(&play, frame->nodes.items[frame->nodes.count - 1].at);
        const int middle = (int)(foot % 500);
        size_t rows = 0;
        for (int y = (int)(foot / 500) - 80; y < (int)(foot / 500); y++) {
            // A row that has foam on both sides, and a little way above.
            bool within = true;
            for (int side = -22; side <= 22; side += 44) {
                within = within && alpha_at(&picture, middle + side, y) == 255 &&
                         alpha_at(&picture, middle + side, y - 4) == 255;
            }
            for (int x = middle - 22; x < middle + 22 && within; x++) {
                assert_in_range(alpha_at(&picture, x, y), 190, 255);
            }
            rows += within;
        }
        assert_true(rows > 10);
        picture_free(&picture);
    }
    play_end(&play);
}

static void the_tail_of_honey_is_a_thread(void **state) {
    int widths[2] = {0};
    for (int honey = 0; honey < 2; honey++) {
        Play play = play_start(scene_from_format(
            "{size: 400x400, style: flat, camera: {at: [0, -5], height: 20}, objects: [{type: tap, "
            "at: [0, 0], liquid: %s, rate: 60, width: 1.2, to: 0.5s}]}",
            honey ? "honey" : "water"));
        Picture picture = shot_at(&play, 0.53, 1U << PASS_STREAM);
        const int row = top_of(&picture, 200) + 15;
        for (int x = 0; x < 400; x++) {
            widths[honey] += alpha_at(&picture, x, row) > 127;
        }
        picture_free(&picture);
        play_end(&play);
    }
    assert_in_range(widths[1], 1, widths[0] / 3);
}

static void veins_stay_in_a_tipped_flask_of_lava(void **state) {
    for (int pitch = 0; pitch <= 22; pitch += 22) {
        Play play = play_start(scene_from_format(
            "{size: 300x300, camera: {pitch: %d}, liquids: {rock: {like: lava, bubbles: 0}}, "
            "objects: [{type: vessel, shape: flask, closed: true, angle: -112, fill: {liquid: "
            "rock, amount: 80%%}}]}",
            pitch));
        Picture liquid = shot_at(&play, 1, 1U << PASS_LIQUID),
                inside = shot_at(&play, 1, 1U << PASS_MASK);
        int outside = 0;
        for (int i = 0; i < 300 * 300; i++) {
            outside += liquid.pixels[i] >> 24 > 127 && inside.pixels[i] == 0;
        }
        assert_int_equal(outside, 0);
        picture_free(&liquid);
        picture_free(&inside);
        play_end(&play);
    }
}

static void a_spent_layer_draws_back_towards_the_lip(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 400x400, camera: {pitch: 25}, objects: [{type: vessel, name: a, shape: tube, "
        "layering: stack, fill: [{liquid: blue, amount: 30%}, {liquid: red, amount: 30%}]}, {type: "
        "vessel, name: b, shape: cup, at: [12, 0]}], actions: {pour: a, into: b, flow: 2s}}"));
    int split = 0;
    for (int step = 120; step < 190; step++) {
        Picture picture = shot_at(&play, step / 60.0, 1U << PASS_LIQUID);
        const double level = play_vessel(&play, 0)->level;
        const size_t row = shot_index(&play, vec2(0, level)) / 400;
        int reds = 0, blues = 0, last_blue = 0, first_red = 400;
        for (int x = 0; x < 400; x++) {
            const uint32_t pixel = picture.pixels[row * 400 + (size_t)x];
            const int redder = (int)(pixel >> 16 & 255) - (int)(pixel & 255);
            first_red = redder > 100 && reds++ == 0 ? x : first_red;
            last_blue = redder < -100 && ++blues ? x : last_blue;
        }
        split += reds > 15 && blues > 15 && last_blue < first_red &&
                 play_vessel(&play, 0)->layers.count == 2;
        picture_free(&picture);
    }
    assert_true(split >= 4);
    play_end(&play);
}

static void foam_and_spray_keep_out_of_the_wall(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 300x300, camera: {pitch: 16}, objects: [{type: vessel, name: a, shape: highball, "
        "thickness: 0.6}, {type: tap, over: a, liquid: champagne, rate: 60}]}"));
    for (int step = 0; step < 12; step++) {
        Picture liquid = shot_at(&play, 1 + 0.1 * step, 1U << PASS_LIQUID),
                inside = shot_at(&play, 1 + 0.1 * step, 1U << PASS_MASK);
        for (int i = 0; i < 300 * 300; i++) {
            assert_false(liquid.pixels[i] >> 24 > 200 && inside.pixels[i] == 0);
        }
        picture_free(&liquid);
        picture_free(&inside);
    }
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        property_test(the_surface_runs_into_its_stream_with_no_step),
        cmocka_unit_test(a_stream_cuts_no_slit_in_foam),
        cmocka_unit_test(a_spent_layer_draws_back_towards_the_lip),
        cmocka_unit_test(foam_and_spray_keep_out_of_the_wall),
        cmocka_unit_test(the_tail_of_honey_is_a_thread),
        cmocka_unit_test(veins_stay_in_a_tipped_flask_of_lava),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
