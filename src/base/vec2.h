// Points and directions in the plane.
#pragma once

#include "base/maths.h"

typedef struct Vec2 {
    double x, y;
} Vec2;

typedef struct Interval {
    double low, high;
} Interval;

static inline Vec2 vec2(double x, double y) {
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 a, double factor) {
    return vec2(a.x * factor, a.y * factor);
}

// `from`, moved by `amount` times `direction`.
static inline Vec2 vec2_along(Vec2 from, Vec2 direction, double amount) {
    return vec2_add(from, vec2_scale(direction, amount));
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, double t) {
    return vec2_along(a, vec2_sub(b, a), t);
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 a) {
    return sqrt(vec2_dot(a, a));
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

// Zero stays zero.
static inline Vec2 vec2_unit(Vec2 a) {
    const double length = vec2_length(a);
    return length > 0 ? vec2(a.x / length, a.y / length) : a;
}

// A quarter turn counter-clockwise.
static inline Vec2 vec2_left(Vec2 a) {
    return vec2(-a.y, a.x);
}
