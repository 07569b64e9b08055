// Each vector kernel in turn takes the place of its plain one, and must leave the same bits.
#include <stdlib.h>
#include <string.h>

#include "sim/particles/state.h"
#include "support/check.h"
#include "support/scenes.h"

// Thick and thin liquids, slanted and moving walls, a body, a field, spray, and several levels of
// multigrid: every kernel runs, on both sides of its branches.
static const char *const SCENE =
    "particles: {spacing: 0.4}\nobjects:\n"
    "- {type: wall, points: [[-9, 12], [-8, -0.5], [3, 0], [9, 2], [9, 12]], thickness: 0.3}\n"
    "- {type: wall, points: [[-2, 0], [2, 0]], at: [-3, 4], spin: 400, thickness: 0}\n"
    "- {type: body, size: [3, 2], at: [4, 5], angle: 20}\n"
    "- {type: blob, size: [15, 6], at: [0, 4.2], velocity: [20, -30]}\n"
    "- {type: blob, shape: circle, size: [4, 4], at: [-3, 10], liquid: honey, time: 0.02s}\n"
    "- {type: field, size: [6, 6], at: [-6, 3], swirl: 500}\n";

static uint64_t hash_with(const Scene *scene, const Kernels *kernels) {
    Transfers transfers = {0};
    Bodies *bodies = bodies_create(scene);
    Particles *particles = particles_create(bodies, NULL, &transfers);
    particles->kernels = kernels;
    const Transfer spray = {TRANSFER_TO_PARTICLES, .volume = 2 * particles->whole, .at = {5, 11},
                            .velocity = {-90, -60}, .width = 2};
    for (int step = 0; step < 10; step++) {
        particles_receive(particles, &spray);
        assert_true(
            particles_step(particles, step * scene->timestep, NULL, &transfers, &(Error){0}));
    }
    assert_true(particles->multigrid.level_count > 2 && viscosity_matters(particles));
    Archive archive = {.mode = ARCHIVE_HASH};
    particles_archive(particles, &archive);
    particles_destroy(particles);
    bodies_destroy(bodies);
    ARRAY_FREE(&transfers);
    return archive.hash;
}

static const Kernels *vector_kernels(void) {
    return kernels_avx2() ? kernels_avx2() : kernels_neon();
}

static void each_kernel_gives_the_bits_of_the_plain_one(void **state) {
    const Kernels *vector = vector_kernels();
    if (!vector) {
        skip();
        return;
    }
    print_message("checking the %s kernels\n", vector->name);
    Scene *scene = scene_from_text(SCENE);
    const uint64_t expected = hash_with(scene, kernels_plain());
    const size_t size = sizeof vector->scatter;
    for (size_t at = offsetof(Kernels, scatter); at < sizeof(Kernels); at += size) {
        Kernels mixed = *kernels_plain();
        memcpy((char *)&mixed + at, (const char *)vector + at, size);
        if (hash_with(scene, &mixed) != expected) {
            fail_msg("kernel %zu of the table differs", at / size);
        }
    }
    assert_int_equal(hash_with(scene, vector), expected);
    scene_free(scene);
}

static void the_environment_can_turn_vectors_off(void **state) {
    setenv("POURTRAIT_SIMD", "off", 1);
    assert_ptr_equal(kernels_choose(), kernels_plain());
    unsetenv("POURTRAIT_SIMD");
    assert_ptr_equal(kernels_choose(), vector_kernels() ? vector_kernels() : kernels_plain());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kernel_gives_the_bits_of_the_plain_one),
        cmocka_unit_test(the_environment_can_turn_vectors_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
