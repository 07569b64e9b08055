// Seeded scenes of very unlike bodies, thrown about in a shut vessel. None may get out.
#include "base/text.h"
#include "support/play.h"

static void add_body(uint64_t *seed, int place, Text *yaml) {
    static const char *const SHAPES[] = {
        "box",
        "box",
        "circle",
        "cube",
        "ball",
        "[[0, 0], [4, 0], [1, 3]]",
        "[[0, 3], [0, 0], [4, 0], [4, 3], [3.6, 3], [3.6, 0.4], [0.4, 0.4], [0.4, 3]]"};
    const size_t count = COUNT_OF(SHAPES);
    const size_t shape = (size_t)random_between(seed, 0, (double)count);
    const double width = random_between(seed, 1, 6.5);
    const double height = shape >= 2 && shape <= 4 ? width : random_between(seed, 0.3, 6.5);
    const double angle = random_between(seed, 0, 360);
    const double density = 0.05 * maths_pow(400, random_between(seed, 0, 1));
    const double x_speed = random_between(seed, -300, 300),
                 y_speed = random_between(seed, -600, 100);
    const double bounce = maths_max(random_between(seed, -1, 0.8), 0);
    const int x = place % 2 * 10 - 5, y = 5 + place / 2 * 10;
    text_format(yaml,
                "- {type: body, shape: %s, size: [%.3f, %.3f], at: [%d, %d], angle: %.1f,"
                " density: %.4f, velocity: [%.0f, %.0f], bounce: %.2f}\n",
                SHAPES[shape], width, height, x, y, angle, density, x_speed, y_speed, bounce);
}

static void no_body_leaves_its_walls(void **state) {
    for (uint64_t round = 0; round < property_rounds(24); round++) {
        uint64_t seed = round;
        Text yaml = {0};
        const double turn = round % 2 ? random_between(&seed, -200, 200) : 0;
        const double shove = round % 3 ? 0 : random_between(&seed, -30, 30);
        text_format(&yaml,
                    "depth: 7\nobjects:\n- {type: vessel, shape: box, size: [20, 40], closed: true,"
                    " thickness: 0.1, fill: %d%%, pivot: center, angle: {0.3s: 0, 0.9s: %.1f},"
                    " at: {0.5s: [0, 0], 0.8s: [%.1f, 0]}}\n",
                    round % 4 == 3 ? 30 : 0, turn, shove);
        for (int place = (int)random_between(&seed, 2, 9); place-- > 0;) {
            add_body(&seed, place, &yaml);
        }
        Play play = property_start(yaml.items);
        const Outline inside = play.scene->vessels.items[0].shape->cavity.inside;
        for (int step = 0; step <= 45; step++) {
            const Frame *frame = play_at(&play, step / 30.0);
            for (size_t i = 0; i < frame->bodies.count; i++) {
                const Outline hull = play.scene->bodies.items[i].hull;
                for (size_t k = 0; k < hull.count; k++) {
                    const Vec2 at =
                        pose_to_own(frame->vessels.items[0].pose,
                                    pose_to_world(frame->bodies.items[i].pose, hull.points[k]));
                    // Not even a corner gets as far as the outside of the glass.
                    assert_near(outline_contains(inside, at) ? 0
                                                             : outline_distance(inside, true, at),
                                0, 0.1);
                }
            }
        }
        play_end(&play);
        ARRAY_FREE(&yaml);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {property_test(no_body_leaves_its_walls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
