// The colour passes add up to the full picture, and the masks and normals fit it.
#include <stdlib.h>

#include "support/shot.h"

static const char *const STYLES[] = {"glass", "flat", "toon", "pixel", "diagram", "debug"};

static const char BUSY[] =
    "size: 240x160\nstyle: %s\nbackground: %s\nparticles: {spacing: 0.5}\nobjects:\n"
    "- {type: vessel, name: a, shape: bottle, size: [5, 14], at: [-8, 0],\n"
    "   fill: [{liquid: lava, amount: 30%%}, {liquid: champagne, amount: 40%%}]}\n"
    "- {type: vessel, name: b, shape: beaker, at: [0, 0], fill: {liquid: '#0f08', amount: 20%%}}\n"
    "- {type: vessel, shape: mug, at: [5, 0], opacity: 0.6, fill: 50%%}\n"
    "- {type: vessel, shape: box, size: [8, 6], at: [18, 0], particles: true, fill: 50%%}\n"
    "- {type: body, size: [3, 2], at: [17, 5], density: 0.5}\n"
    "- {type: tap, at: [20, 12], rate: 30}\n"
    "- {type: pipe, points: [[10, 16], [14, 16], [14, 10]], width: 2}\n"
    "actions: {pour: a, into: b, duration: 0.8s}\n";

static double channel(uint32_t pixel, int number) {
    return pixel >> 8 * number & 255;
}

static Picture draw(const Play *play, Passes passes, uint32_t layer) {
    const PainterOptions options = {.width = play->scene->width,
                                    .height = play->scene->height,
                                    .passes = passes,
                                    .layer = layer};
    Painter *painter = painter_create(play->scene, options);
    Picture picture = picture_create(options.width, options.height);
    Error error;
    assert_true(painter_draw(painter, &play->frame, &picture, &error));
    painter_destroy(painter);
    return picture;
}

// As an engine does, which rounds only at the end.
static double worst_difference(const Picture *full, const Picture *parts, size_t count) {
    double worst = 0;
    for (int i = 0; i < full->width * full->height; i++) {
        for (int c = 0; c < 4; c++) {
            double sum = 0;
            for (size_t k = 0; k < count; k++) {
                sum = channel(parts[k].pixels[i], c) +
                      sum * (1 - channel(parts[k].pixels[i], 3) / 255);
            }
            worst = fmax(worst, fabs(round(sum) - channel(full->pixels[i], c)));
        }
    }
    return worst;
}

static void colour_passes_add_up(void **state) {
    enum { COLOR_PASSES = 6 };
    for (size_t i = 0; i < 2 * COUNT_OF(STYLES); i++) {
        Play play =
            play_start(scene_from_format(BUSY, STYLES[i / 2], i % 2 ? "null" : "transparent"));
        play_at(&play, 0.5);
        Picture full = draw(&play, 0, 0), parts[COLOR_PASSES];
        for (size_t k = 0; k < COLOR_PASSES; k++) {
            parts[k] = draw(&play, NAMED_PASSES[k].passes, 0);
        }
        assert_near(worst_difference(&full, parts, COLOR_PASSES), 0, 2);
        assert_true(worst_difference(&full, parts, COLOR_PASSES - 2) > 50);
        for (size_t k = 0; k < COLOR_PASSES; k++) {
            picture_free(&parts[k]);
        }
        picture_free(&full);
        play_end(&play);
    }
}

// Ten pixels to the cm.
static Play box_of(const char *keys) {
    Play play = play_start(scene_from_format("size: 160x200\nphysics: ideal\nbackground: "
                                             "transparent\ncamera: {at: [0.03, 6.04], height: 20}\n"
                                             "objects: [{type: vessel, shape: box, %s}]",
                                             keys));
    play_at(&play, 0);
    return play;
}

static double white_area(const Picture *mask) {
    double sum = 0;
    for (int i = 0; i < mask->width * mask->height; i++) {
        assert_true(mask->pixels[i] == (mask->pixels[i] >> 24) * 0x01010101U);
        sum += channel(mask->pixels[i], 3) / 255;
    }
    return sum / 100;
}

static void masks_are_white_and_leave_no_seam(void **state) {
    Play play = box_of("size: [6, 12], angle: 20, fill: [{liquid: red, amount: 60}, "
                       "{liquid: blue, amount: 90}, {liquid: lime, amount: 30}]");
    Picture inside = draw(&play, 1U << PASS_MASK, 0), all = draw(&play, 1U << PASS_LAYERS, 0);
    assert_near(white_area(&inside), 72, 0.1);
    assert_near(white_area(&all), 180 / 5.0, 0.1);
    const double areas[] = {12, 18, 6, 0};
    Picture layers[4];
    for (uint32_t i = 0; i < 4; i++) {
        layers[i] = draw(&play, 1U << PASS_LAYERS, i + 1);
        // It may reach a pixel under the layer above.
        assert_near(white_area(&layers[i]), areas[i] + (i < 2 ? 0.3 : 0), i < 2 ? 0.35 : 0.1);
    }
    assert_near(worst_difference(&all, layers, 4), 0, 1);
    for (uint32_t i = 0; i < 4; i++) {
        picture_free(&layers[i]);
    }
    picture_free(&inside);
    picture_free(&all);
    play_end(&play);
}

// Whole big pixels, in the very places where the liquid has them.
static void masks_fit_the_pixel_style(void **state) {
    Play play = box_of("size: [6, 12], at: [0.07, 0.13], style: pixel, fill: 100%");
    Picture liquid = draw(&play, 1U << PASS_LIQUID, 0);
    Picture masks[] = {draw(&play, 1U << PASS_MASK, 0), draw(&play, 1U << PASS_LAYERS, 1)};
    for (int i = 0; i < liquid.width * liquid.height; i++) {
        assert_int_equal(masks[1].pixels[i] >> 24, liquid.pixels[i] >> 24);
        assert_true(masks[0].pixels[i] >> 24 >= liquid.pixels[i] >> 24);
    }
    picture_free(&liquid);
    picture_free(&masks[0]);
    picture_free(&masks[1]);
    play_end(&play);
}

static void the_glass_takes_no_colour_from_its_liquid(void **state) {
    Play red = box_of("size: [6, 12], fill: {liquid: red, amount: 80%}"),
         empty = box_of("size: [6, 12]");
    Picture a = draw(&red, 1U << PASS_BACK | 1U << PASS_FRONT, 0);
    Picture b = draw(&empty, 1U << PASS_BACK | 1U << PASS_FRONT, 0);
    assert_near(worst_difference(&a, &b, 1), 0, 0);
    picture_free(&a);
    picture_free(&b);
    play_end(&red);
    play_end(&empty);
}

// Across a cylinder of radius r, the normal's x is x / r.
static void a_long_vessel_has_the_normals_of_a_cylinder(void **state) {
    Play play = box_of("size: [4, 18], at: [0, -3], thickness: 0.2");
    // A silhouette is known only to a pixel or so.
    play.scene->width *= 3;
    play.scene->height *= 3;
    Picture normals = draw(&play, 1U << PASS_NORMAL, 0);
    for (int step = -6; step <= 6; step++) {
        const double x = 0.3 * step + 0.08;
        const uint32_t pixel = normals.pixels[shot_index(&play, vec2(x, 6))];
        assert_int_equal(pixel >> 24, 255);
        assert_near(channel(pixel, 2) / 127.5 - 1, x / 2.2, 0.04);
        assert_near(channel(pixel, 1) / 127.5 - 1, 0, 0.02);
        assert_near(channel(pixel, 0) / 127.5 - 1, sqrt(1 - x * x / (2.2 * 2.2)), 0.08);
    }
    assert_true(channel(normals.pixels[shot_index(&play, vec2(0, 14.5))], 1) > 190);
    assert_int_equal(normals.pixels[shot_index(&play, vec2(4, 6))], 0);
    picture_free(&normals);
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_passes_add_up),
        cmocka_unit_test(masks_are_white_and_leave_no_seam),
        cmocka_unit_test(masks_fit_the_pixel_style),
        cmocka_unit_test(the_glass_takes_no_colour_from_its_liquid),
        cmocka_unit_test(a_long_vessel_has_the_normals_of_a_cylinder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
