// Pauses, slow motion and replays.
#include "support/reel.h"

static void the_two_clocks_follow_the_timeline(void **state) {
    Scene *scene = scene_from_text("timeline: [{play: [0s, 8s]}, {hold: 3s}, {play: [6s, 8s], "
                                   "speed: 0.25}, {hold: 1s, at: 2s},"
                                   " {play: 5s, speed: 3}]");
    assert_near(scene->duration, 8, 0);
    assert_int_equal(scene_frame_count(scene), 21 * 30);
    const double times[][2] = {{0, 0},  {5, 5},    {8, 8},  {10.99, 8},  {11, 6},
                               {15, 7}, {19.5, 2}, {20, 2}, {20.5, 3.5}, {21, 5}};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_near(scene_simulated_time(scene, times[i][0]), times[i][1], 1e-12);
    }
    scene_free(scene);
    scene = scene_from_text(
        "duration: 3s\nspeed: 0.5\ntimeline: [hold: 0.1s, hold: 0.2s, play: [1s, end]]");
    assert_near(scene_video_duration(scene), 4.3, 1e-12);
    assert_near(scene_simulated_time(scene, scene_frame_video_time(scene, 9)), 1, 0);
    scene_free(scene);
}

#define SPLASH                                                                                     \
    "duration: 0.8s\nparticles: {spacing: 1.5}\nobjects:\n"                                        \
    "- {type: vessel, name: cup, at: [0, 8], fill: 80%, angle: {0s: 0, 0.4s: 100}}\n"              \
    "- {type: wall, points: [[-30, 9], [-30, 0], [9, 0], [9, 9]]}\n"

static void a_replay_is_the_same_simulation(void **state) {
    Reel plain = reel_start(scene_from_text(SPLASH));
    Reel edited = reel_start(scene_from_text(
        SPLASH "timeline: [play: end, {play: [0.6s, 0.7s], speed: 0.3}, hold: 0.1s,\n"
               "  play: [0.45s, 0.5s], play: [0.7s, 0.8s], play: [0s, 0.1s]]"));
    for (int64_t frame = 0; frame < scene_frame_count(edited.scene); frame++) {
        reel_at(&edited, scene_frame_video_time(edited.scene, frame));
        reel_at(&plain, edited.frame.time);
        assert_int_equal(edited.frame.hash, plain.frame.hash);
        assert_int_equal(frame_motion(&edited.frame), frame_motion(&plain.frame));
        assert_true(edited.frame.time < 0.7 || edited.frame.particles.count > 0);
    }
    reel_end(&plain);
    reel_end(&edited);
}

static void in_a_pause_the_liquid_freezes_and_text_goes_on(void **state) {
    Reel reel = reel_start(scene_from_text(
        "size: 96x54\ncamera: {at: [0, 5], height: 30}\ntimeline: [play: 1s, hold: 3s]\nobjects:\n"
        "- {type: vessel, name: cup, opacity: {1s: 1, 2s: 0}}\n"
        "- {type: tap, over: cup, liquid: champagne, rate: 90}\n"
        "- {type: text, text: Look, size: 20%, opacity: {3s: 0, 3.5s: 1}}"));
    Picture pictures[3];
    for (int i = 0; i < 3; i++) {
        reel_at(&reel, 1.5 + i);
        pictures[i] = reel_shot(&reel);
    }
    assert_memory_equal(pictures[0].pixels, pictures[1].pixels, sizeof(uint32_t[96 * 54]));
    assert_memory_not_equal(pictures[1].pixels, pictures[2].pixels, sizeof(uint32_t[96 * 54]));
    for (int i = 0; i < 3; i++) {
        picture_free(&pictures[i]);
    }
    reel_end(&reel);
}

static void faults_are_named(void **state) {
    const char *cases[][2] = {
        {"duration: 4s\ntimeline: [play: 5s]", "the simulation ends at 4 s, before 5 s"},
        {"timeline: [play: 5s, play: 3s]", "from 5 s to 3 s"},
        {"timeline: [{play: 5s, hold: 1s}]", "either 'play' or 'hold'"},
        {"timeline: [{hold: 1s, speed: 2}]", "only for 'play'"},
        {"timeline: [pause: 1s]", "has no key 'pause'"},
        {"timeline: [hold: 100h]", "past the limit of 1,000,000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(scene_refusal(cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_clocks_follow_the_timeline),
        cmocka_unit_test(a_replay_is_the_same_simulation),
        cmocka_unit_test(in_a_pause_the_liquid_freezes_and_text_goes_on),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
