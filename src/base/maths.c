#include "base/maths.h"

#include <stdbool.h>
#include <stdint.h>

// Each constant in two parts; the first has so few bits that small multiples of it are exact.
static const double HALF_PI_HIGH = 0x1.921fb544p+0, HALF_PI_LOW = 0x1.0b4611a626331p-34;
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

// Taylor series, for |x| <= pi/4.
static double sine_series(double x) {
    const double q = x * x;
    const double tail = -1.0 / 39916800 + q * (1.0 / 6227020800 - q * (1.0 / 1307674368000));
    return x +
           x * q * (-1.0 / 6 + q * (1.0 / 120 + q * (-1.0 / 5040 + q * (1.0 / 362880 + q * tail))));
}

static double cosine_series(double x) {
    const double q = x * x;
    const double far = 1.0 / 479001600 + q * (-1.0 / 87178291200 + q * (1.0 / 20922789888000));
    const double tail = 1.0 / 40320 + q * (-1.0 / 3628800 + q * far);
    return 1 + q * (-0.5 + q * (1.0 / 24 + q * (-1.0 / 720 + q * tail)));
}

// Of `quarters` right angles, a whole number, plus `rest` radians.
static double sine_of(double quarters, double rest) {
    const double quadrant = quarters - 4 * floor(quarters / 4);
    const double value = quadrant == 1 || quadrant == 3 ? cosine_series(rest) : sine_series(rest);
    return (quadrant >= 2 ? -value : value) + 0.0; // the sum turns -0 into 0
}

static double sine_shifted(double radians, double shift) {
    if (fabs(radians) > 1e6) {
        radians = fmod(radians, MATHS_TAU);
    }
    const double quarters = floor(radians * (2 / MATHS_PI) + 0.5);
    return sine_of(quarters + shift, radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW);
}

double maths_sin(double radians) {
    return sine_shifted(radians, 0);
}

double maths_cos(double radians) {
    return sine_shifted(radians, 1);
}

void maths_sincos_degrees(double degrees, double *sine, double *cosine) {
    const double turn = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    const double quarters = floor(turn / 90 + 0.5);
    const double rest = maths_radians(turn - 90 * quarters);
    *sine = sine_of(quarters, rest);
    *cosine = sine_of(quarters + 1, rest);
}

// x + s x^3/3 + s^2 x^5/5 ...: atan for s = -1 and atanh for s = 1, with |x| <= 0.2.
static double odd_series(double x, double s) {
    const double q = s * x * x;
    double sum = 0;
    for (int32_t n = 23; n >= 3; n -= 2) {
        sum = (sum + 1.0 / n) * q;
    }
    return x + x * sum;
}

double maths_atan2(double y, double x) {
    const bool steep = fabs(y) > fabs(x);
    if (!steep && x == 0) {
        return 0;
    }
    double tangent = steep ? fabs(x / y) : fabs(y / x);
    for (int32_t halving = 0; halving < 2; halving++) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
    }
    double angle = 4 * odd_series(tangent, -1);
    angle = steep ? MATHS_PI / 2 - angle : angle;
    angle = x < 0 ? MATHS_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

double maths_acos(double x) {
    const double held = maths_clamp(x, -1, 1);
    return maths_atan2(sqrt((1 - held) * (1 + held)), held);
}

// exp(x) - 1, for |x| <= 0.35.
static double exp_series(double x) {
    double sum = 0;
    for (int32_t n = 14; n >= 1; n--) {
        sum = (sum + 1) * (x / n);
    }
    return sum;
}

double maths_exp(double x) {
    if (!(x > -708)) {
        return 0;
    }
    if (x > 709) {
        return HUGE_VAL;
    }
    const double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    const double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    return ldexp(1 + exp_series(rest), (int32_t)doublings);
}

double maths_log(double x) {
    if (!(x > 0)) {
        return -HUGE_VAL;
    }
    int32_t doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        doublings--;
    }
    const double series = 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
    return doublings * LN2_HIGH + (series + doublings * LN2_LOW);
}

double maths_pow(double base, double exponent) {
    if (exponent == 0) {
        return 1;
    }
    return maths_exp(exponent * maths_log(base));
}

double maths_tanh(double x) {
    if (fabs(x) > 20) {
        return x < 0 ? -1 : 1;
    }
    const double grown = fabs(x) < 0.17 ? exp_series(2 * x) : maths_exp(2 * x) - 1;
    return grown / (grown + 2);
}

double maths_round_step(double x) {
    if (!(x > 1e-300 && x < 1e300)) {
        return 0;
    }
    double power = 1;
    while (power < x) {
        power *= 10;
    }
    while (power / 10 >= x) {
        power /= 10;
    }
    return power / 5 >= x ? power / 5 : power / 2 >= x ? power / 2 : power;
}
