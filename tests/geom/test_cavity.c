#include "geom/cavity.h"
#include "geom/curve.h"
#include "support/check.h"

static Vec2 up_at(double degrees) {
    return vec2(sin(degrees * M_PI / 180), cos(degrees * M_PI / 180));
}

static void a_sphere_holds_a_cap_at_any_angle(void **state) {
    Points points = {0};
    curve_arc(&points, vec2(3, 5), vec2(5, 5), 90, 450, 4000);
    const Cavity orb = {outline_of(&points), FORM_ROUND, 5, 3};
    for (int i = -8; i <= 8; i++) {
        const Vec2 up = up_at(22.5 * i);
        for (int k = 0; k < 8; k++) {
            const double h = 0.5 + 1.3 * k;
            const double level = vec2_dot(vec2(3, 5), up) - 5 + h;
            const double cap = M_PI * h * h * (5 - h / 3);
            const CavityCut cut = cavity_cut(&orb, up, level);
            assert_near(cut.volume, cap, 2e-3);
            assert_near(cut.area, M_PI * h * (10 - h), 2e-2);
            assert_near(cavity_level(&orb, up, cap), level, 1e-4);
        }
    }
    ARRAY_FREE(&points);
}

static const Vec2 BOX[] = {{-3, 10}, {-3, 0}, {3, 0}, {3, 10}};

// Archimedes' hoof: a plane through a diameter of the floor cuts off 2/3 r² h.
static void a_cylinder_holds_a_hoof(void **state) {
    const Cavity can = {{BOX, 4}, FORM_ROUND, 5, 0};
    for (int angle = 5; angle < 73; angle += 7) {
        const double hoof = 2.0 / 3 * 9 * 3 * tan(angle * M_PI / 180);
        assert_near(cavity_volume_below(&can, up_at(angle), 0), hoof, 1e-5);
        assert_near(cavity_volume_below(&can, up_at(-angle), 0), hoof, 1e-5);
    }
}

static void levels_stay_between_floor_and_top(void **state) {
    for (Form form = FORM_SLAB; form <= FORM_ROUND; form++) {
        const Cavity box = {{BOX, 4}, form, 5, 0};
        const double area = form == FORM_SLAB ? 30 : 9 * M_PI;
        assert_near(cavity_cut(&box, up_at(0), 4).area, area, 1e-12);
        assert_near(cavity_level(&box, up_at(0), 4 * area), 4, 1e-12);
        assert_near(cavity_level(&box, vec2(0, -1), 4 * area), -6, 1e-12);
        assert_near(cavity_level(&box, up_at(0), 0), 0, 0);
        assert_near(cavity_level(&box, up_at(0), 1e6), 10, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_holds_a_cap_at_any_angle),
        cmocka_unit_test(a_cylinder_holds_a_hoof),
        cmocka_unit_test(levels_stay_between_floor_and_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
