#include "keys/ease.h"

double ease_linear(double t) {
    return t;
}

double ease_in(double t) {
    return t * t;
}

double ease_out(double t) {
    return t * (2 - t);
}

double ease_in_out(double t) {
    return maths_smoothstep(0, 1, t);
}

double ease_step(double t) {
    return t < 1 ? 0 : 1;
}

static double in_sine(double t) {
    return 1 - maths_cos(t * (MATHS_PI / 2));
}

static double in_cubic(double t) {
    return t * t * t;
}

static double in_expo(double t) {
    return (maths_pow(2, 10 * t) - 1) / 1023;
}

// Draws back by a tenth before it goes.
static double in_back(double t) {
    return t * t * (2.70158 * t - 1.70158);
}

static double in_elastic(double t) {
    return in_expo(t) * maths_cos((1 - t) * (MATHS_TAU / 0.3));
}

// Four parabolas, each a quarter as high as the next.
static double in_bounce(double t) {
    const double x = 11 * (1 - t);
    const double middle = x < 4 ? 0 : x < 8 ? 6 : x < 10 ? 9 : 10.5;
    const double half = x < 4 ? 4 : x < 8 ? 2 : x < 10 ? 1 : 0.5;
    return (half * half - (x - middle) * (x - middle)) / 16;
}

// A family's other two members are its `in` turned round, and the two joined.
#define EASE_FAMILY(family)                                                                        \
    static double out_##family(double t) {                                                         \
        return 1 - in_##family(1 - t);                                                             \
    }                                                                                              \
    static double in_out_##family(double t) {                                                      \
        return t < 0.5 ? in_##family(2 * t) / 2 : 1 - in_##family(2 - 2 * t) / 2;                  \
    }
EASE_FAMILY(sine)
EASE_FAMILY(cubic)
EASE_FAMILY(expo)
EASE_FAMILY(back)
EASE_FAMILY(elastic)
EASE_FAMILY(bounce)

Interval ease_reach(Ease *ease) {
    // How far each family's `in` draws back, rounded up.
    static const double BACK = 0.100005, ELASTIC = 0.37254;
    const struct {
        Ease *ease;
        Interval reach;
    } overshoots[] = {
        {in_back, {-BACK, 1}},
        {out_back, {0, 1 + BACK}},
        {in_out_back, {-BACK / 2, 1 + BACK / 2}},
        {in_elastic, {-ELASTIC, 1}},
        {out_elastic, {0, 1 + ELASTIC}},
        {in_out_elastic, {-ELASTIC / 2, 1 + ELASTIC / 2}},
    };
    for (size_t i = 0; i < COUNT_OF(overshoots); i++) {
        if (overshoots[i].ease == ease) {
            return overshoots[i].reach;
        }
    }
    return (Interval){0, 1};
}

const NamedEase EASES[] = {
    {"linear", ease_linear},
    {"step", ease_step},
    {"in", ease_in},
    {"out", ease_out},
    {"in-out", ease_in_out},
    {"in-sine", in_sine},
    {"out-sine", out_sine},
    {"in-out-sine", in_out_sine},
    {"in-cubic", in_cubic},
    {"out-cubic", out_cubic},
    {"in-out-cubic", in_out_cubic},
    {"in-expo", in_expo},
    {"out-expo", out_expo},
    {"in-out-expo", in_out_expo},
    {"in-back", in_back},
    {"out-back", out_back},
    {"in-out-back", in_out_back},
    {"in-elastic", in_elastic},
    {"out-elastic", out_elastic},
    {"in-out-elastic", in_out_elastic},
    {"in-bounce", in_bounce},
    {"out-bounce", out_bounce},
    {"in-out-bounce", in_out_bounce},
};
