// However close the camera comes, shapes cover what geometry says that they do.
#include <stdlib.h>

#include "draw/raster/canvas.h"
#include "support/shot.h"

enum { SIDE = 48 };

// Compares each pixel that is clear of the edge with its signed distance from that edge.
static void check_half_plane(const uint32_t *pixels, Vec2 on_edge, Vec2 inward) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double depth = vec2_dot(vec2_sub(vec2(x + 0.5, y + 0.5), on_edge), inward);
            if (fabs(depth) > 1) {
                assert_int_equal(pixels[y * SIDE + x] >> 24, depth > 0 ? 255 : 0);
            }
        }
    }
}

static void huge_triangles_and_discs_keep_their_edge(void **state) {
    uint64_t seed = 11;
    for (size_t trial = 0; trial < property_rounds(200); trial++) {
        uint32_t pixels[SIDE * SIDE] = {0};
        const Canvas canvas = {.cairo = canvas_open(&(Picture){SIDE, SIDE, pixels}), .pixel = 1};
        const double size = pow(10, random_between(&seed, 4, 11));
        const Vec2 on_edge = vec2(random_between(&seed, 0, SIDE), random_between(&seed, 0, SIDE));
        // A Bézier disc is exact only at the ends of its quarters.
        const double angle = random_between(&seed, 0, 360);
        const Pose turn = pose_make(on_edge, trial % 2 ? angle : 90 * floor(angle / 90));
        const Vec2 corners[] = {pose_to_world(turn, vec2(-size, 0)),
                                pose_to_world(turn, vec2(0.7 * size, 0)),
                                pose_to_world(turn, vec2(0, size))};
        if (trial % 2) {
            canvas_path(&canvas, (Outline){corners, 3}, true);
        } else {
            canvas_disc(&canvas, corners[2], size);
        }
        canvas_fill(&canvas, color_rgb(0xffffff));
        cairo_destroy(canvas.cairo);
        check_half_plane(pixels, on_edge, pose_turn(turn, vec2(0, 1)));
    }
}

static uint32_t middle_pixel(const char *style, const char *object, const char *at, double height) {
    Play play = play_start(scene_from_format(
        "size: 96x96\nstyle: %s\nbackground: transparent\ncamera: {at: %s, height: %g}\n"
        "objects: [%s]\n",
        style, at, height, object));
    Picture picture = shot_at(&play, 0, 0);
    const uint32_t pixel = picture.pixels[48 * 96 + 48];
    picture_free(&picture);
    play_end(&play);
    return pixel;
}

static void every_thing_keeps_its_colour_from_close_up(void **state) {
    static const char *const STYLES[] = {"glass", "flat", "toon", "pixel", "diagram", "debug"};
    static const char *const THINGS[][2] = {
        {"{type: wall, shape: [[-90, -70], [80, -90], [60, 90]], color: red}", "[30, -30]"},
        {"{type: vessel, shape: box, size: [90, 80], angle: 13, fill: 60%}", "[3, 27]"},
        {"{type: body, shape: circle, size: [70, 70], angle: 20, color: red}", "[9, 11]"},
        {"{type: text, text: I, size: 300, angle: 7, at: [0, 0], color: red}", "[0, 0]"},
    };
    for (size_t i = 0; i < COUNT_OF(STYLES) * COUNT_OF(THINGS); i++) {
        const char *style = STYLES[i % COUNT_OF(STYLES)];
        const char *const *thing = THINGS[i / COUNT_OF(STYLES)];
        const uint32_t far = middle_pixel(style, thing[0], thing[1], 2);
        assert_true(far >> 24 > 0);
        for (int step = 0; step < 3; step++) {
            const double height = 0.1 / pow(10, step);
            const uint32_t close = middle_pixel(style, thing[0], thing[1], height);
            for (int shift = 0; shift < 32; shift += 8) {
                if (abs((int)(close >> shift & 255) - (int)(far >> shift & 255)) > 3) {
                    fail_msg("%s in %s is %08x at a height of %g, and %08x at 2", thing[0], style,
                             close, height, far);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huge_triangles_and_discs_keep_their_edge),
        cmocka_unit_test(every_thing_keeps_its_colour_from_close_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
