#include "geom/convex.h"
#include "support/check.h"

static Outline random_polygon(uint64_t *seed, Vec2 *points) {
    const size_t count = (size_t)random_between(seed, 2, 20);
    double n[5];
    for (size_t i = 0; i < COUNT_OF(n); i++) {
        n[i] = random_between(seed, 0.1, 9);
    }
    for (size_t i = 0; i < count; i++) {
        const double turn = 2 * M_PI * (double)i / (double)count;
        points[i] = pose_to_world(pose_make(vec2(2 * n[0], 2 * n[1]), 40 * n[2]),
                                  vec2(n[3] * cos(turn), n[4] * sin(turn)));
    }
    return (Outline){points, count};
}

// Corner by corner and edge by edge.
static double slow_gap(Outline a, Outline b) {
    double gap = HUGE_VAL, t = 0;
    for (size_t i = 0; i < a.count; i++) {
        gap = outline_contains(b, a.points[i]) ? 0
                                               : fmin(gap, outline_distance(b, true, a.points[i]));
        for (size_t k = 0; k < b.count; k++) {
            gap =
                segments_cross(a.points[i], outline_next(a, i), b.points[k], outline_next(b, k), &t)
                    ? 0
                    : gap;
        }
    }
    return gap;
}

static void the_gap_is_that_of_the_nearest_corner_and_edge(void **state) {
    uint64_t seed = 0;
    for (int round = 0; round < 3000; round++) {
        Vec2 points[2][20];
        const Outline a = random_polygon(&seed, points[0]), b = random_polygon(&seed, points[1]);
        const double gap = fmin(slow_gap(a, b), slow_gap(b, a)), rough = convex_gap(a, b, 1);
        assert_near(convex_gap(a, b, HUGE_VAL), gap, 2e-6 * gap);
        assert_true(rough <= gap + 1e-9 && rough >= fmin(gap, 1) - 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gap_is_that_of_the_nearest_corner_and_edge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
