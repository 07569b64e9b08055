#include "support/check.h"

#include "keys/ease.h"

static void ends_hold_and_the_ease_leads_up_to_its_key(void **state) {
    const Keyframe keys[] = {
        {1, {10}, .ease = ease_step}, {3, {30}, .ease = ease_in}, {4, {0}, .ease = NULL}};
    const Track track = {keys, 3};
    assert_near(track_number(&track, -5), 10, 0);
    assert_near(track_number(&track, 2), 15, 1e-12);
    assert_near(track_number(&track, 3), 30, 0);
    assert_near(track_number(&track, 3.5), 15, 1e-12);
    assert_near(track_number(&track, 9), 0, 0);
    assert_near(track_number(&(Track){0}, 1), 0, 0);
    assert_near(track_integral(&track, 0, 9), 10 + (20 + 40.0 / 3) + 15, 1e-12);
}

static void every_ease_runs_from_0_to_1_without_a_jump(void **state) {
    for (size_t i = 0; i < EASE_COUNT; i++) {
        Ease *ease = EASES[i].ease;
        assert_near(ease(0), 0, 1e-12);
        assert_near(ease(1), 1, 1e-12);
        for (int k = 0; k < 1000 && ease != ease_step; k++) {
            assert_near(ease((k + 1) / 1000.0), ease(k / 1000.0), 0.02);
        }
    }
}

static void integrals_match_a_fine_sum(void **state) {
    uint64_t seed = 1;
    for (size_t i = 0; i < EASE_COUNT; i++) {
        const Keyframe keys[] = {{1, {2}, .ease = NULL}, {2, {5}, .ease = EASES[i].ease}};
        const Track track = {keys, 2};
        const double from = random_between(&seed, 0, 1.5), to = random_between(&seed, 1.5, 3);
        double sum = 0;
        for (int k = 0; k < 20000; k++) {
            sum += track_number(&track, maths_lerp(from, to, (k + 0.5) / 20000));
        }
        assert_near(track_integral(&track, from, to), sum * (to - from) / 20000, 3e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ends_hold_and_the_ease_leads_up_to_its_key),
        cmocka_unit_test(every_ease_runs_from_0_to_1_without_a_jump),
        cmocka_unit_test(integrals_match_a_fine_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
