#include "sim/levels/slosh.h"

// Each mode's part in a straight slope that rises by 1 over half the width.
static const double SLOPE_PARTS[SLOSH_MODES] = {8 / (MATHS_PI * MATHS_PI), 0,
                                                -8 / (9 * MATHS_PI * MATHS_PI), 0};
// Wave numbers times width in a round basin: twice the zeros of the slopes of Bessel's J1 and J0.
static const double ROUND_WAVES[SLOSH_MODES] = {3.6824, 7.6634, 10.6629, 14.0312};
// As shares of critical damping. More than water's own, so that a scene comes to rest.
static const double DAMPING[SLOSH_MODES] = {0.07, 0.11, 0.16, 0.2};
// Linear waves are true only while they are low: of the width, and of the depth.
static const double MOST_OF_WIDTH = 0.13, MOST_OF_DEPTH = 0.4;
static const double CALM = 2e-5; // of the width

static double mode_shape(size_t mode, double across) {
    const double phase = (double)(mode + 1) * (MATHS_PI / 2) * across;
    return mode % 2 == 0 ? maths_sin(phase) : maths_cos(phase);
}

void slosh_press(Slosh *slosh, double across, double depth) {
    for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
        slosh->pushes[mode] -= depth * mode_shape(mode, across);
    }
}

// The trapezoid rule is stable at any step, and this frequency makes its period the true one.
static double mode_frequency(const SloshBasin *basin, size_t mode, double timestep) {
    const double wave =
        (basin->round ? ROUND_WAVES[mode] : (double)(mode + 1) * MATHS_PI) / basin->width;
    const double frequency = sqrt(basin->gravity * wave * maths_tanh(wave * basin->depth));
    const double half_step = maths_min(frequency * timestep / 2, 1.4);
    return 2 / timestep * maths_sin(half_step) / maths_cos(half_step);
}

void slosh_step(Slosh *slosh, const SloshBasin *basin, double timestep) {
    // Keeping the area may shift the whole surface by as much as a wave, hence half the freeboard.
    const double most = maths_min(basin->freeboard / 2, maths_min(MOST_OF_WIDTH * basin->width,
                                                                  MOST_OF_DEPTH * basin->depth));
    if (!(most > CALM * basin->width && basin->gravity > 0)) {
        *slosh = (Slosh){0};
        return;
    }
    // A keyframe's corner is a whole jolt in one step, so it is spread over a quarter swing.
    const double asked = basin->lean * basin->width / 2 + slosh->owed;
    const double rise = most * maths_tanh(asked / most);
    const double most_owed = most * MATHS_PI / 2 / (mode_frequency(basin, 0, timestep) * timestep);
    slosh->owed = maths_clamp(asked - rise, -most_owed, most_owed);
    double envelope = 0;
    for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
        const double frequency = mode_frequency(basin, mode, timestep);
        const double damping = DAMPING[mode] + 0.9 * (1 / basin->mobility - 1);
        const double rest = rise * SLOPE_PARTS[mode] + slosh->pushes[mode];
        const double turn = frequency * timestep / 2, speed = slosh->speeds[mode];
        const double mean_speed = (speed + turn * frequency * (rest - slosh->heights[mode])) /
                                  (1 + 2 * damping * turn + turn * turn);
        slosh->heights[mode] += mean_speed * timestep;
        slosh->speeds[mode] = 2 * mean_speed - speed;
        slosh->pushes[mode] = 0;
        envelope += vec2_length(vec2(slosh->heights[mode], slosh->speeds[mode] / frequency));
    }
    if (envelope < CALM * basin->width) {
        *slosh = (Slosh){0};
    } else if (envelope > most) {
        for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
            slosh->heights[mode] *= most / envelope;
            slosh->speeds[mode] *= most / envelope;
        }
    }
}

bool slosh_is_calm(const Slosh *slosh) {
    for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
        if (slosh->heights[mode] != 0 || slosh->speeds[mode] != 0 || slosh->pushes[mode] != 0) {
            return false;
        }
    }
    return true;
}

double slosh_height(const double *heights, double across) {
    double height = 0;
    for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
        height += heights[mode] * mode_shape(mode, maths_clamp(across, -1, 1));
    }
    return height;
}

double slosh_rise(const double *heights) {
    double rise = 0;
    for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
        rise += 1.5 * SLOPE_PARTS[mode] * heights[mode];
    }
    return rise;
}
