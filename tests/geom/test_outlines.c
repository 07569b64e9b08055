#include "support/check.h"
#include "support/clip.h"

#include "geom/contour.h"
#include "geom/derive.h"

static const Vec2 SQUARE_POINTS[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
static const Outline SQUARE = {SQUARE_POINTS, 4};

static double take_area(Points *points) {
    const double area = outline_area(outline_of(points));
    ARRAY_FREE(points);
    return area;
}

static void derived_areas_match_their_formulas(void **state) {
    Points out = {0};
    derive_offset(SQUARE, true, 1, &out);
    assert_near(take_area(&out), 16 + 16 + MATHS_PI, 0.01); // Steiner's formula
    derive_offset(SQUARE, true, -1, &out);
    assert_near(take_area(&out), 4, 1e-12);
    derive_rounded(SQUARE, true, 1, &out);
    assert_near(take_area(&out), 16 - 4 + MATHS_PI, 0.01);
    derive_rounded(SQUARE, true, 50, &out);
    assert_near(take_area(&out), 4 * MATHS_PI, 0.04);
    clip_below(SQUARE, vec2_unit(vec2(1, 1)), sqrt(2), &out);
    assert_near(take_area(&out), 2, 1e-12);
}

static void an_offset_past_a_tight_bend_has_no_loop(void **state) {
    Points rounded = {0}, inner = {0};
    derive_rounded((Outline){SQUARE_POINTS, 3}, false, 0.3, &rounded);
    derive_offset(outline_of(&rounded), false, -0.8, &inner);
    Vec2 where;
    assert_false(outline_crosses_itself(outline_of(&inner), false, &where));
    assert_near(outline_length(outline_of(&inner)), 6.4, 0.01);
    ARRAY_FREE(&rounded);
    ARRAY_FREE(&inner);
}

static void a_bow_tie_crosses_itself(void **state) {
    const Vec2 tie[] = {{0, 0}, {4, 4}, {4, 0}, {0, 4}};
    Vec2 where;
    assert_false(outline_crosses_itself(SQUARE, true, &where));
    assert_true(outline_crosses_itself((Outline){tie, 4}, true, &where));
    assert_near(vec2_distance(where, vec2(2, 2)), 0, 1e-12);
}

static void hulls_hold_and_simplified_lines_follow_their_points(void **state) {
    uint64_t seed = 7;
    for (int round = 0; round < 100; round++) {
        Points cloud = {0}, hull = {0}, simple = {0};
        for (int i = 0; i < 40; i++) {
            ARRAY_PUSH(&cloud, vec2(i * 0.1, random_between(&seed, -1, 1)));
        }
        derive_convex_hull(outline_of(&cloud), &hull);
        derive_simplified(outline_of(&cloud), 0.3, &simple);
        assert_true(outline_area(outline_of(&hull)) > 0);
        assert_true(simple.count < cloud.count);
        for (size_t i = 0; i < cloud.count; i++) {
            assert_true(outline_contains(outline_of(&hull), cloud.items[i]) ||
                        outline_distance(outline_of(&hull), true, cloud.items[i]) < 1e-12);
            assert_true(outline_distance(outline_of(&simple), false, cloud.items[i]) <= 0.3);
        }
        ARRAY_FREE(&cloud);
        ARRAY_FREE(&hull);
        ARRAY_FREE(&simple);
    }
}

static void a_ring_has_two_contours_that_run_opposite_ways(void **state) {
    static float values[64 * 64];
    for (int row = 0; row < 64; row++) {
        for (int column = 0; column < 64; column++) {
            values[row * 64 + column] = (float)(6 - fabs(hypot(column - 31.3, row - 30.6) - 20));
        }
    }
    Loops loops = {0};
    contour_trace(&(Grid){values, 64, 64, {1, 2}, 0.5}, 1, &loops);
    assert_int_equal(loops.ends.count, 2);
    assert_near(outline_area(loops_get(&loops, 0)), MATHS_PI * 12.5 * 12.5, 0.3);
    assert_near(outline_area(loops_get(&loops, 1)), -MATHS_PI * 7.5 * 7.5, 0.3);
    assert_near(vec2_distance(outline_centroid(loops_get(&loops, 0)), vec2(16.65, 17.3)), 0, 1e-3);
    loops_free(&loops);
}

static void contours_of_noise_enclose_just_the_high_samples(void **state) {
    uint64_t seed = 3;
    float values[20 * 20];
    for (int i = 0; i < 400; i++) {
        values[i] = (float)random_between(&seed, 0, 1);
    }
    Loops loops = {0};
    contour_trace(&(Grid){values, 20, 20, {0, 0}, 1}, 0.5F, &loops);
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 20; column++) {
            int around = 0;
            for (size_t i = 0; i < loops.ends.count; i++) {
                around += outline_contains(loops_get(&loops, i), vec2(column, row));
            }
            assert_int_equal(around % 2, values[row * 20 + column] > 0.5F);
        }
    }
    loops_free(&loops);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(derived_areas_match_their_formulas),
        cmocka_unit_test(an_offset_past_a_tight_bend_has_no_loop),
        cmocka_unit_test(a_bow_tie_crosses_itself),
        cmocka_unit_test(hulls_hold_and_simplified_lines_follow_their_points),
        cmocka_unit_test(a_ring_has_two_contours_that_run_opposite_ways),
        cmocka_unit_test(contours_of_noise_enclose_just_the_high_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
