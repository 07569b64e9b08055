// Opaque vessels: their spouts, handles and lids.
#include "support/shot.h"

static Play teapot(const char *style, double pitch, double angle) {
    return play_start(scene_from_format(
        "{size: 600x600, style: %s, background: transparent, camera: {pitch: %g, at: [0, 5], "
        "height: 36}, objects: [{type: vessel, shape: teapot, material: ceramic, color: '#c0c0c0',"
        " cork: true, angle: %g}]}",
        style, pitch, angle));
}

// At a point of the vessel's own frame.
static uint32_t pixel_at(const Play *play, const Picture *picture, Vec2 own) {
    return picture->pixels[shot_index(play, pose_to_world(play->frame.vessels.items->pose, own))];
}

static double green_at(const Play *play, const Picture *picture, Vec2 own) {
    return pixel_at(play, picture, own) >> 8 & 255;
}

static void a_spout_is_open_and_dark_at_any_tilt(void **state) {
    static const char *const STYLES[] = {"glass", "flat", "toon"};
    for (size_t i = 0; i < 5 * COUNT_OF(STYLES); i++) {
        Play play = teapot(STYLES[i / 5], 22, 50 - 25.0 * (double)(i % 5));
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
        const Glassware *shape = play.scene->vessels.items->shape;
        const Vec2 a = shape->cavity.inside.points[shape->mouths[0]];
        const Vec2 across = vec2_sub(outline_next(shape->cavity.inside, shape->mouths[0]), a);
        for (int k = -1; k <= 1; k++) {
            const Vec2 at = vec2_along(vec2_along(a, across, 0.5), vec2_left(across), 0.15 * k);
            assert_int_equal(pixel_at(&play, &picture, at) >> 24, 255);
            assert_true(green_at(&play, &picture, at) < 90);
        }
        play_end(&play);
    }
}

// The light is from the upper left, so the outside of the bend is lit and its inside is in shade.
static void a_handle_is_round_in_section(void **state) {
    for (int i = 0; i < 4; i++) {
        Play play = teapot(i < 2 ? "glass" : "toon", i % 2 * 22, 0);
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
        const GlasswarePart *handle = play.scene->vessels.items->shape->parts;
        assert_int_equal(handle->kind, PART_HANDLE);
        const Vec2 bend = handle->outline.points[handle->outline.count / 2];
        assert_true(green_at(&play, &picture, vec2(bend.x - 0.2 * handle->width, bend.y)) >
                    green_at(&play, &picture, vec2(bend.x + 0.33 * handle->width, bend.y)) + 25);
        play_end(&play);
    }
}

// So its lowest edge lies nowhere above the chord between two of its points.
static void the_belly_runs_into_the_spout_without_a_kink(void **state) {
    Play play = teapot("flat", 22, 0);
    SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 1U << PASS_FRONT);
    double lowest[600] = {0};
    for (int i = 0; i < 600 * 600; i++) {
        const int row = i / 600;
        const double cover = (picture.pixels[i] >> 24) / 255.0;
        lowest[i % 600] = cover > 0 ? row + cover : lowest[i % 600];
    }
    for (int x = 270; x < 390; x++) {
        assert_true(lowest[x] > (lowest[x - 20] + lowest[x + 20]) / 2 - 0.3);
    }
    play_end(&play);
}

static void glaze_has_no_hard_highlight(void **state) {
    for (int pitch = 0; pitch <= 22; pitch += 22) {
        Play play = teapot("glass", pitch, 0);
        SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 0);
        double brightest = 0;
        for (int y = 0; y < 20; y++) {
            for (int x = 0; x < 130; x++) {
                const Vec2 at = {-9 + 0.06 * x, 3 + 0.25 * y};
                const double green = green_at(&play, &picture, at);
                assert_near(green_at(&play, &picture, vec2(at.x + 0.06, at.y)), green, 9);
                brightest = fmax(brightest, green);
            }
        }
        assert_true(brightest > 230);
        play_end(&play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spout_is_open_and_dark_at_any_tilt),
        cmocka_unit_test(a_handle_is_round_in_section),
        cmocka_unit_test(the_belly_runs_into_the_spout_without_a_kink),
        cmocka_unit_test(glaze_has_no_hard_highlight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
