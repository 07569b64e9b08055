// Bodies in liquid, on walls, on each other and on hinges.
#include "particles/checks/checks.h"

#define COARSE "particles: {spacing: 1}\nobjects:\n"

static Pose first_body(Play *play, double time) {
    return play_at(play, time)->bodies.items[0].pose;
}

// The share under water of a body 60 × 16 cm, on average over the time that is watched.
static double draught(double density, double start, double from, double to) {
    Play play =
        trial(COARSE "- {type: vessel, shape: box, size: [120, 90], particles: true, fill: 36cm}\n"
                     "- {type: body, size: [60, 16], at: [0.3, %g], density: %g}",
              start, density);
    double sum = 0;
    for (int i = 0; i < 100; i++) {
        sum += first_body(&play, maths_lerp(from, to, i / 100.0)).origin.y - 8;
    }
    // The level is where the water and the sunken part of the body fill the tank.
    const double area = volume_ml(play.frame.ledger.particles) / 5, keel = sum / 100;
    play_end(&play);
    return ((area - 60 * keel) / (120 - 60) - keel) / 16;
}

static void floating(void) {
    reading("Wide body of density 0.5: share under water", draught(0.5, 45, 4, 8), 0.45, 0.55);
}

static void floating_others(void) {
    reading("Of density 0.02", draught(0.02, 45, 4, 8), 0, 0.07);
    reading("Of density 0.8, let go on the floor", draught(0.8, 8, 8, 14), 0.75, 0.85);
}

// A cylinder drags along its own volume of liquid, so it starts at g·(1 - ρ) / (1 + ρ).
static void added_mass(void) {
    static const double DENSITIES[] = {0.1, 3};
    for (size_t i = 0; i < COUNT_OF(DENSITIES); i++) {
        Play play = trial(
            COARSE "- {type: vessel, shape: box, size: [360, 360], particles: true, fill: 340cm}\n"
                   "- {type: body, shape: circle, size: [50, 50], at: [0, 170], density: %g}",
            DENSITIES[i]);
        const double middle = first_body(&play, 0.05).origin.y;
        const double bend = first_body(&play, 0.1).origin.y - 2 * middle + 170;
        reading_near(i ? "The same at density 3"
                       : "Acceleration of a sunken cylinder of density 0.1, cm/s²",
                     bend / (0.05 * 0.05), GRAVITY * (1 - DENSITIES[i]) / (1 + DENSITIES[i]), 10);
        play_end(&play);
    }
}

// Faxén (1946): the drag on a cylinder that sinks midway between two walls, k being its diameter
// over their distance.
static void sinking(void) {
    Play play = trial("particles: {spacing: 0.125}\nobjects:\n"
                      "- {type: vessel, shape: box, size: [8, 24], particles: true,"
                      " fill: {liquid: honey, amount: 22cm}}\n"
                      "- {type: body, shape: circle, size: [2, 2], at: [0, 13], density: 3}");
    const double k = 0.25;
    const double hindrance =
        -log(k) - 0.9157 + 1.7244 * pow(k, 2) - 1.7302 * pow(k, 4) + 2.4056 * pow(k, 6);
    const double start = first_body(&play, 0.25).origin.y;
    reading_near("Speed of a cylinder that sinks in honey (Faxén), cm/s",
                 (start - first_body(&play, 0.75).origin.y) / 0.5,
                 (3 - 1.42) * GRAVITY * hindrance / (4 * 100), 15);
    play_end(&play);
}

static double angle(const Frame *frame) {
    return frame->bodies.items[0].pose.angle;
}

static void pendulum(void) {
    Play play = trial(COARSE "- {type: body, size: [4, 40], hinge: [0, 20], angle: 5}");
    const double period = MATHS_TAU * sqrt(((16 + 1600) / 12.0 + 400) / (GRAVITY * 20));
    const Swing swing = watch_swing(&play, angle, period, 3);
    reading_near("Period of a hinged bar, s", swing.period, period, 0.5);
    reading("Amplitude left after three periods", swing.kept, 0.99, 1.01);
    play_end(&play);
}

static double distance_down_slope(const char *shape, double degrees) {
    const Pose slope = pose_make(vec2(0, 0), -degrees);
    const Vec2 start = pose_to_world(slope, vec2(0, 10.55));
    Play play = trial(COARSE "- {type: wall, points: [[-20, 0], [50, 0], [300, 0]], angle: %g}\n"
                             "- {type: body, shape: %s, at: [%.9g, %.9g], angle: %g}",
                      -degrees, shape, start.x, start.y, -degrees);
    const double distance = vec2_distance(first_body(&play, 1).origin, start);
    play_end(&play);
    return distance;
}

static void slopes(void) {
    reading_near("A disc rolls down 20° in 1 s, cm",
                 distance_down_slope("circle, size: [20, 20]", 20),
                 GRAVITY * sin(maths_radians(20)) / 3, 4);
    reading_near("A box slides down 30° in 1 s, cm", distance_down_slope("box, size: [40, 20]", 30),
                 GRAVITY * (0.5 - 0.4 * sqrt(0.75)) / 2, 3);
    reading("And down 15°", distance_down_slope("box, size: [40, 20]", 15), 0, 0.1);
}

static void collisions(void) {
    Play play = trial("gravity: 0\n" COARSE
                      "- {type: body, size: [20, 20], density: 1, velocity: [2000, 0]}\n"
                      "- {type: body, size: [20, 20], density: 3, at: [100, 0]}\n"
                      "bounds: [[-1000, -1000], [1000, 1000]]");
    const double start = first_body(&play, 0.2).origin.x;
    reading_near("A box at 20 m/s hits one three times as heavy: speed, cm/s",
                 (first_body(&play, 0.4).origin.x - start) / 0.2, 500, 1);
    play_end(&play);

    play = trial(COARSE "- {type: body, size: [20, 10], at: [1, 60]}\n"
                        "- {type: body, size: [20, 10], at: [0, 45], density: 2}\n"
                        "- {type: body, size: [20, 10], at: [0, 31]}\n"
                        "- {type: body, size: [20, 10], at: [-2, 18]}\n"
                        "- {type: body, size: [20, 10], at: [0, 6]}\n"
                        "- {type: wall, points: [[-50, 0], [50, 0]], thickness: 0}");
    reading_near("The top of a stack of five after 5 s, cm", first_body(&play, 5).origin.y + 5, 50,
                 1);
    play_end(&play);
}

// With no load, the paddles move nearly as fast as the water that falls on them.
static void wheel(void) {
    Play play =
        trial("particles: {spacing: 0.4}\nobjects:\n"
              "- {type: body, hinge: true, shape: [[1, 1], [1, 11], [-1, 11], [-1, 1],"
              " [-11, 1], [-11, -1], [-1, -1], [-1, -11], [1, -11], [1, -1], [11, -1], [11, 1]]}\n"
              "- {type: tap, at: [-8, 20], velocity: [0, -50], width: 2, rate: 500,"
              " particles: true}\n- {type: drain, size: [200, 4], at: [0, -20]}");
    const double start = first_body(&play, 2).angle;
    const double spin = maths_radians(first_body(&play, 3).angle - start);
    reading("A free water wheel: paddle speed over the jet's",
            spin * 8 / sqrt(50 * 50 + 2 * GRAVITY * 20), 0.6, 1.05);
    play_end(&play);
}

const Check BODY_CHECKS[] = {
    {"floating", floating, false},
    {"floating-others", floating_others, true},
    {"added-mass", added_mass, false},
    {"sinking", sinking, false},
    {"pendulum", pendulum, false},
    {"slopes", slopes, false},
    {"collisions", collisions, false},
    {"wheel", wheel, false},
    {0},
};
