// Functions that give the same bits on every machine; the C library's differ by CPU. Of <math.h>,
// only what IEEE 754 defines exactly may be used: sqrt, fabs, floor, ceil, round, fmod, ldexp.
#pragma once

#include <math.h>

#define MATHS_PI 3.14159265358979323846
#define MATHS_TAU (2 * MATHS_PI)

double maths_sin(double radians);
double maths_cos(double radians);
// Exact at multiples of 90 degrees.
void maths_sincos_degrees(double degrees, double *sine, double *cosine);
double maths_atan2(double y, double x);
double maths_acos(double x);
double maths_exp(double x);
double maths_log(double x);
double maths_pow(double base, double exponent); // for base >= 0
double maths_tanh(double x);
// The least of 1, 2 or 5 times a power of ten that is at least `x`: a step for a scale.
double maths_round_step(double x);

static inline double maths_radians(double degrees) {
    return degrees * (MATHS_PI / 180);
}

static inline double maths_degrees(double radians) {
    return radians * (180 / MATHS_PI);
}

// Unlike fmin and fmax, these pick the same zero of +0 and -0 everywhere.
static inline double maths_min(double a, double b) {
    return a < b ? a : b;
}

static inline double maths_max(double a, double b) {
    return a > b ? a : b;
}

static inline double maths_clamp(double x, double low, double high) {
    return maths_min(maths_max(x, low), high);
}

static inline double maths_lerp(double a, double b, double t) {
    return a + (b - a) * t;
}

// 0 at `from`, 1 at `to`, and flat at both.
static inline double maths_smoothstep(double from, double to, double x) {
    const double t = maths_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}
