// The rigid-body solver on its own, with no liquid of either kind, against formulas.
#include "sim/bodies/bodies.h"
#include "support/check.h"
#include "support/scenes.h"

#define GRAVITY 981.0
#define DT 1e-3
#define UNIT 0.5 // cm

static const char *const SCENE = "particles: {spacing: 0.25}\nobjects:\n"
                                 "- {type: body, size: [4, 2], at: [0, 20], density: 2}\n"
                                 "- {type: wall, points: [[-9, 0], [9, 0]], thickness: 1}\n";

// `added` is a share of its own mass.
static double height_after(int substeps, double added) {
    Scene *scene = scene_from_text(SCENE);
    Bodies *bodies = bodies_create(scene);
    Rigid *rigid = bodies->rigids.items;
    for (int i = 1; i <= substeps; i++) {
        scenery_aim(bodies, NULL, i * DT, 1, DT);
        bodies_plan(bodies, vec2(0, -GRAVITY / UNIT), DT);
        rigid_add_mass(rigid, (Triple){{0, 1, 0}}, added * rigid->weight);
        rigid_factorise(rigid);
        bodies_push(bodies, 0, rigid_scaled(rigid, rigid->impulse));
        bodies_aim(bodies, DT);
        colliders_advance(&bodies->colliders);
    }
    const double height = bodies_pose(bodies, 0, 1).origin.y;
    bodies_destroy(bodies);
    scene_free(scene);
    return height;
}

static void a_body_falls_freely_and_added_mass_slows_it(void **state) {
    // Semi-implicit Euler: g·dt²·n(n + 1) / 2.
    const double fall = GRAVITY * DT * DT * 100 * 101 / 2;
    assert_true(fabs(height_after(100, 0) - (20 - fall)) < 1e-9);
    assert_true(fabs(height_after(100, 3) - (20 - fall / 4)) < 1e-9);
}

static void a_body_comes_to_rest_on_a_wall(void **state) {
    assert_true(fabs(height_after(1000, 0) - 1.5) < 0.05 * UNIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_freely_and_added_mass_slows_it),
        cmocka_unit_test(a_body_comes_to_rest_on_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
