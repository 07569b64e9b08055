#include "draw/raster/disc.h"
#include "support/check.h"

enum { SIDE = 24 };

// The sum of one channel, in whole pixels, after a red disc is drawn on a plain ground.
static double drawn(cairo_operator_t how, uint32_t ground, Vec2 at, double inner, double outer,
                    int shift) {
    uint32_t pixels[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = ground;
    }
    const Canvas canvas = {.cairo = canvas_open(&(Picture){SIDE, SIDE, pixels}), .pixel = 1};
    cairo_set_operator(canvas.cairo, how);
    disc_fill(&canvas, at, inner, outer, color_rgb(0xff0000));
    cairo_destroy(canvas.cairo);
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        sum += (pixels[i] >> shift & 255) / 255.0;
    }
    return sum;
}

static void a_disc_has_its_true_area_wherever_it_lies(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 400; trial++) {
        const double x = random_between(&seed, 11, 13), y = random_between(&seed, 11, 13);
        const double outer = random_between(&seed, 0.1, 10), inner = trial % 2 * 0.7 * outer;
        const double area = MATHS_PI * (outer * outer - inner * inner);
        assert_near(drawn(CAIRO_OPERATOR_OVER, 0, vec2(x, y), inner, outer, 24), area,
                    0.01 * area + 0.45 * maths_min(outer, 1));
    }
    assert_near(drawn(CAIRO_OPERATOR_OVER, 0, vec2(0, SIDE), 0, 8, 24), MATHS_PI * 16, 0.5);
    assert_near(drawn(CAIRO_OPERATOR_OVER, 0, vec2(-1e12, 5), 0, 8, 24), 0, 0);
}

static void atop_keeps_the_alpha_that_is_there(void **state) {
    const Vec2 middle = vec2(12, 12);
    assert_near(drawn(CAIRO_OPERATOR_ATOP, 0x33000033, middle, 0, 6, 24), 0.2 * SIDE * SIDE, 1e-9);
    assert_near(drawn(CAIRO_OPERATOR_ATOP, 0x33000033, middle, 0, 6, 16), 0.2 * MATHS_PI * 36, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_has_its_true_area_wherever_it_lies),
        cmocka_unit_test(atop_keeps_the_alpha_that_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
