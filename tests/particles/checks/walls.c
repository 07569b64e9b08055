// Nothing gets through a wall, however thin it is and however fast either moves.
#include <stdio.h>

#include "particles/checks/checks.h"

// The most particles that were ever outside the first wall, which is closed, or lost.
static double most_escaped(Play *play, double duration) {
    const Wall *wall = &play->scene->walls.items[0];
    double most = 0;
    for (int step = 1; step <= duration * 120; step++) {
        const Frame *frame = play_at(play, step / 120.0);
        const Pose pose = placement_pose(&wall->placement, frame->time);
        double count = ceil(volume_ml(frame->ledger.lost) / 5);
        for (size_t i = 0; i < frame->particles.count; i++) {
            count += !outline_contains(wall->lines[0], pose_to_own(pose, particle_at(frame, i)));
        }
        most = maths_max(most, count);
    }
    assert_true(play->frame.particles.count > 200);
    play_end(play);
    return most;
}

static void wedge(void) {
    static const int SPEEDS[] = {5, 20, 50};
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        Play play = trial("particles: {spacing: 1}\nobjects:\n"
                          "- {type: wall, points: [[0, -22], [150, 3.3], [0, 22]], closed: true,"
                          " thickness: 0}\n"
                          "- {type: tap, at: [10, 0], velocity: [%d, 0], width: 6, rate: %d,"
                          " amount: 4000, particles: true}",
                          SPEEDS[i] * 100, SPEEDS[i] * 3000);
        char what[80];
        snprintf(what, sizeof what, "Jet of %d m/s into a thin wedge: particles outside",
                 SPEEDS[i]);
        reading(what, most_escaped(&play, 0.6), 0, 0);
    }
}

#define BOX                                                                                        \
    "particles: {spacing: 1}\nobjects:\n"                                                          \
    "- {type: wall, points: [[-30, -30], [30, -30], [30, 30], [-30, 30]], closed: true,"           \
    " thickness: 0, %s}\n- {type: blob, size: [60, %d], at: [0, %g]}\n%s"

static void moving_box(void) {
    Play play = trial(BOX, "spin: 343.775", 30, -15.0, "");
    reading("Closed box spun at 6 rad/s: particles outside", most_escaped(&play, 3), 0, 0);
    play = trial(BOX, "spin: 343.775", 60, 0.0, "");
    reading("The same, brim full", most_escaped(&play, 0.5), 0, 0);
    play = trial(BOX, "at: {0.1s: [0, 0], 0.12s: [50, 20], 0.2s: [-50, 0], 0.21s: [0, -20]}", 20,
                 -20.0, "");
    reading("Closed box jerked at up to 54 m/s", most_escaped(&play, 0.5), 0, 0);
    play = trial(BOX, "spin: 120", 12, -24.0,
                 "- {type: body, size: [20, 14], density: 8}\n"
                 "- {type: body, shape: circle, size: [12, 12], at: [0, 18], density: 0.05}");
    reading("Turning box with bodies tumbling in it", most_escaped(&play, 3), 0, 0);
}

const Check WALL_CHECKS[] = {{"wedge", wedge, false}, {"moving-box", moving_box, false}, {0}};
