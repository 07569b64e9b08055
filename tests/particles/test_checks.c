#include "particles/checks/checks.h"

static void holds(void **state) {
    const size_t before = readings_missed();
    ((const Check *)*state)->run();
    assert_int_equal(readings_missed(), before);
}

int main(void) {
    ARRAY(struct CMUnitTest) tests = {0};
    for (const Check *const *list = ALL_CHECKS; *list; list++) {
        for (const Check *check = *list; check->name; check++) {
            if (!check->slow) {
                ARRAY_PUSH(&tests,
                           (struct CMUnitTest){check->name, holds, NULL, NULL, (void *)check});
            }
        }
    }
    const int failed = _cmocka_run_group_tests("checks", tests.items, tests.count, NULL, NULL);
    ARRAY_FREE(&tests);
    return failed;
}
