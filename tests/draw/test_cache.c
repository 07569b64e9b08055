// Whatever a painter has drawn before, and whatever a picture held, the pixels are the same.
#include <string.h>

#include "base/hash.h"
#include "draw/compose/stack.h"
#include "draw/raster/canvas.h"
#include "support/shot.h"

enum { RING = 3 };

static size_t bytes_of(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * sizeof *picture->pixels;
}

// One painter draws into a ring of pictures, as in the pipeline.
static void check_against_fresh(Scene *scene, int frames, double interval) {
    Play play = play_start(scene);
    Painter *painter =
        painter_create(scene, (PainterOptions){.width = scene->width, .height = scene->height});
    Picture pictures[RING];
    TileDigests digests[RING] = {0};
    for (int i = 0; i < RING; i++) {
        pictures[i] = picture_create(scene->width, scene->height);
    }
    for (int i = 0; i < frames; i++) {
        Picture fresh = shot_at(&play, i * interval, 0);
        Error error;
        assert_true(
            painter_redraw(painter, &play.frame, &pictures[i % RING], &digests[i % RING], &error));
        if (memcmp(fresh.pixels, pictures[i % RING].pixels, bytes_of(&fresh)) != 0) {
            fail_msg("in style %s, the frame at %g s depends on those before it",
                     scene->style->name, i * interval);
        }
        picture_free(&fresh);
    }
    for (int i = 0; i < RING; i++) {
        picture_free(&pictures[i]);
        ARRAY_FREE(&digests[i]);
    }
    painter_destroy(painter);
    play_end(&play);
}

static void cached_equals_fresh_in_every_style(void **state) {
    const char *styles[] = {"glass", "flat", "toon", "pixel", "diagram", "debug"};
    uint64_t seed = 7;
    for (size_t i = 0; i < property_rounds(1) * COUNT_OF(styles); i++) {
        const int width = (int)random_between(&seed, 180, 240);
        const char *preset = random_preset(&seed);
        check_against_fresh(
            scene_from_format(
                "size: [%d, 131]\nstyle: %s\nphysics: %s\nduration: 2\n"
                "camera: {at: {1.3s: [10, 8], 1.4s: [12, 8]}, height: 34}\n"
                "objects:\n"
                "  - {type: vessel, name: cup, shape: %s, size: [6, 9], at: [-8, 4],\n"
                "     fill: [{liquid: oil, amount: 30%%}, {liquid: water, amount: 50%%}],\n"
                "     angle: {0.2s: 0, 0.7s: 70}, color: {0.9s: white, 1.1s: red}}\n"
                "  - {type: tower, name: t, rows: 2, at: [12, 0], opacity: {1s: 1, 1.2s: 0.4}}\n"
                "  - {type: tap, over: t, liquid: gold, rate: 4 glasses/s, to: 1s}\n"
                "  - {type: wall, points: [[-14, -3], [30, -2]], at: {0.4s: [0, 0], 0.6s: [1, "
                "0]}}\n",
                width, styles[i % COUNT_OF(styles)], i % 4 == 1 ? "ideal" : "natural", preset),
            16, 0.1);
    }
}

static void cached_equals_fresh_with_more_cels_than_are_kept(void **state) {
    check_against_fresh(scene_from_text("size: 70x50\nphysics: ideal\nobjects:\n"
                                        "  - {type: tower, name: t, rows: 45}\n"
                                        "  - {type: tap, over: t, rate: 900 glasses/s}\n"),
                        RING + 1, 0.1);
}

static uint32_t random_pixel(uint64_t *seed, bool opaque) {
    const uint32_t straight = (uint32_t)random_between(seed, 0, UINT32_MAX);
    return pixel_premultiply(opaque ? straight | 0xff000000U : straight);
}

static void lay_with_cairo(CelTile *tile, uint32_t alpha, Picture *picture) {
    cairo_t *cairo = canvas_open(picture);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)tile->pixels, CAIRO_FORMAT_ARGB32, TILE_WIDTH, TILE_HEIGHT, TILE_WIDTH * 4);
    const size_t column = tile->place % tiles_across(picture);
    const size_t row = tile->place / tiles_across(picture);
    cairo_set_source_surface(cairo, surface, (double)column * TILE_WIDTH,
                             (double)row * TILE_HEIGHT);
    cairo_paint_with_alpha(cairo, alpha / 255.0);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

static void a_stack_blends_as_cairo_does(void **state) {
    static CelTile tiles[24];
    uint64_t seed = 3;
    Picture background = picture_create(TILE_WIDTH + 5, TILE_HEIGHT + 3);
    Picture picture = picture_create(background.width, background.height);
    Picture expected = picture_create(background.width, background.height);
    for (size_t i = 0; i < bytes_of(&background) / 4; i++) {
        background.pixels[i] = random_pixel(&seed, false);
    }
    Stack stack = {0};
    TileDigests shown = {0};
    for (size_t trial = 0; trial < 2 * COUNT_OF(tiles); trial++) {
        memcpy(expected.pixels, background.pixels, bytes_of(&background));
        stack_begin(&stack, &background, &picture);
        for (size_t i = 0; i < COUNT_OF(tiles); i++) {
            CelTile *tile = &tiles[i];
            tile->place = (uint32_t)random_between(&seed, 0, 4);
            tile->opaque = random_between(&seed, 0, 1) < 0.15;
            for (size_t k = 0; k < TILE_AREA; k++) {
                tile->pixels[k] = random_pixel(&seed, tile->opaque);
            }
            tile->digest = hash_bytes(0, tile->pixels, sizeof tile->pixels);
            const uint32_t alpha = i % 3 ? 255 : (uint32_t)random_between(&seed, 0, 255);
            if (i == trial) {
                stack_make_eager(&stack);
            }
            stack_add(&stack, tile, 1, alpha);
            lay_with_cairo(tile, alpha, &expected);
        }
        stack_end(&stack, &shown);
        assert_memory_equal(picture.pixels, expected.pixels, bytes_of(&picture));
    }
    stack_free(&stack);
    ARRAY_FREE(&shown);
    picture_free(&background);
    picture_free(&picture);
    picture_free(&expected);
}

static void what_is_still_is_not_touched(void **state) {
    Play play = play_start(scene_from_text(
        "size: 256x128\nphysics: ideal\ncamera: {at: [0, 5], height: 20}\nobjects:\n"
        "  - {type: vessel, shape: box, size: [8, 8], at: [-10, 0], fill: 50%}\n"
        "  - {type: vessel, shape: box, size: [8, 8], at: {0s: [10, 0], 1s: [12, 0]}}\n"));
    Painter *painter = painter_create(play.scene, (PainterOptions){.width = 256, .height = 128});
    Picture picture = picture_create(256, 128);
    TileDigests digests = {0};
    Error error;
    assert_true(painter_redraw(painter, play_at(&play, 0), &picture, &digests, &error));
    const size_t still = shot_index(&play, vec2(-10, 2)), moving = shot_index(&play, vec2(14, 2));
    picture.pixels[still] = picture.pixels[moving] = 1;
    assert_true(painter_redraw(painter, play_at(&play, 1), &picture, &digests, &error));
    assert_int_equal(picture.pixels[still], 1);
    assert_int_not_equal(picture.pixels[moving], 1);
    ARRAY_FREE(&digests);
    picture_free(&picture);
    painter_destroy(painter);
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cached_equals_fresh_in_every_style),
        cmocka_unit_test(cached_equals_fresh_with_more_cels_than_are_kept),
        cmocka_unit_test(a_stack_blends_as_cairo_does),
        cmocka_unit_test(what_is_still_is_not_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
