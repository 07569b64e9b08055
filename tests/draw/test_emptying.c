// What is drawn in a vessel that is being emptied changes by degrees.
#include "draw/shape/vessel/contents.h"
#include "draw/shape/vessel/profile.h"
#include "scene/pour.h"
#include "support/shot.h"

// In pixels, whatever the liquid's opacity.
static double drawn_area(Play *play, double time) {
    SCOPED_BY(picture_free) Picture picture = shot_at(play, time, 1U << PASS_LAYERS);
    double sum = 0;
    for (int32_t i = 0; i < picture.width * picture.height; i++) {
        sum += (picture.pixels[i] >> 24) / 255.0;
    }
    return sum;
}

static void the_liquid_never_jumps(void **state) {
    static const char *const SHOULDERED[] = {"longneck", "bottle", "potion"};
    for (uint64_t round = 0; round < property_rounds(40); round++) {
        uint64_t seed = round;
        const char *shape = round % 4 < 3 ? SHOULDERED[round % 4] : random_preset(&seed);
        const double pitch = round % 3 == 2 ? 0 : random_between(&seed, 10, 30);
        const double fill = random_between(&seed, 30, 90), flow = random_between(&seed, 1.5, 3);
        const char *side = random_between(&seed, 0, 1) < 0.5 ? "left" : "right";
        SCOPED char *yaml = mem_format(
            "{size: 320x320, camera: {pitch: %g}, objects: [{type: vessel, name: a, shape: %s, "
            "fill: %g%%}], actions: {empty: a, side: %s, flow: %gs}}",
            pitch, shape, fill, side, flow);
        Play play = property_start(yaml);
        const Pour *pour = play.scene->pours.items;
        const double full = drawn_area(&play, 0), end = pour_phase_start(pour, POUR_RETURN) + 0.1;
        const double start = end - 0.45 * flow;
        double before = drawn_area(&play, start);
        for (int32_t i = 1; start + i / 60.0 < end; i++) {
            const double area = drawn_area(&play, start + i / 60.0);
            assert_true(area < before + 0.002 * full);
            assert_true(area > before - 0.08 * full);
            before = area;
        }
        assert_near(before, 0, 0);
        play_end(&play);
    }
}

static void the_way_from_a_bottle_to_its_lip_is_never_dry(void **state) {
    for (int side = -1; side <= 1; side += 2) {
        Play play = play_start(scene_from_format(
            "objects:\n- {type: vessel, name: a, shape: bottle, fill: 30%%}\n"
            "- {type: vessel, name: b, shape: beaker, size: [12, 14], at: [%d, 0]}\n"
            "actions: {pour: a, into: b}",
            20 * side));
        const Outline inside = play.scene->vessels.items[0].shape->cavity.inside;
        GlassProfiles profiles = {0};
        int32_t climbs = 0;
        for (int i = 0; i < 200; i++) {
            const Frame *frame = play_at(&play, i / 100.0);
            const FrameVessel *bottle = play_vessel(&play, 0);
            if (frame->streams.count == 0 || !frame->streams.items[0].attached ||
                bottle->volume == 0) {
                continue;
            }
            const Shaper shaper = {.scene = play.scene,
                                   .frame = frame,
                                   .profiles = &profiles,
                                   .style = play.scene->style};
            SCOPED_BY(contents_free) Contents contents = contents_of(&shaper, 0);
            // Along the lower side, as far as the foot of the neck.
            for (size_t k = 0;; k++) {
                const Vec2 own = inside.points[side < 0 ? k : inside.count - 1 - k];
                const Vec2 at = pose_to_world(bottle->pose, own);
                if (fabs(own.x) > 1.1 * fabs(inside.points[0].x)) {
                    break;
                }
                climbs += at.y > bottle->level;
                assert_true(contents_top(&contents, 0, at.x) > at.y);
            }
        }
        assert_true(climbs > 0);
        arena_free(&profiles.arena);
        play_end(&play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        property_test(the_liquid_never_jumps),
        cmocka_unit_test(the_way_from_a_bottle_to_its_lip_is_never_dry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
