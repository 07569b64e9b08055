#include "support/check.h"

#include "base/maths.h"

static void agrees_with_the_c_library(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        const double x = random_between(&seed, -700, 700), y = random_between(&seed, -3, 3);
        assert_near(maths_sin(x), sin(x), 4e-16);
        assert_near(maths_cos(x), cos(x), 4e-16);
        assert_near(maths_atan2(y, x / 200), atan2(y, x / 200), 2e-15);
        assert_near(maths_acos(y / 3), acos(y / 3), 2e-15);
        assert_near(maths_exp(x) / exp(x), 1, 1e-15);
        assert_near(maths_log(exp(x)), log(exp(x)), 4e-16 * (1 + fabs(x)));
        assert_near(maths_pow(fabs(x), y) / pow(fabs(x), y), 1, 2e-14);
        assert_near(maths_tanh(y * y * y) / tanh(y * y * y), 1, 2e-15);
    }
}

static void right_angles_are_exact(void **state) {
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -12; quarter <= 12; quarter++) {
        double sine, cosine;
        maths_sincos_degrees(90.0 * quarter, &sine, &cosine);
        assert_near(sine, sines[(quarter + 12) % 4], 0);
        assert_near(cosine, sines[(quarter + 13) % 4], 0);
    }
}

static void ends_of_the_ranges_are_tame(void **state) {
    assert_near(maths_exp(-HUGE_VAL), 0, 0);
    assert_near(maths_pow(0, 1.5), 0, 0);
    assert_near(maths_pow(0, 0), 1, 0);
    assert_near(maths_atan2(0, 0), 0, 0);
    assert_near(maths_acos(1.0000001), 0, 0);
    assert_near(maths_tanh(1e300), 1, 0);
}

static void scales_step_by_one_two_or_five(void **state) {
    const double cases[][2] = {{1, 1}, {1.1, 2}, {2, 2}, {3, 5}, {51, 100}, {0.013, 0.02}, {0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_near(maths_round_step(cases[i][0]), cases[i][1], 1e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_c_library),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(ends_of_the_ranges_are_tame),
        cmocka_unit_test(scales_step_by_one_two_or_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
