// A value that may change with time: a number, a point or a colour.
#pragma once

#include <stddef.h>

#include "base/color.h"
#include "base/memory.h"
#include "base/vec2.h"

// Maps the share of the time between two keys to the share of the change.
typedef double Ease(double t);

typedef struct Keyframe {
    double time;
    double value[4];
    Ease *ease;     // leads up to this key; NULL is linear
    Interval range; // where a number stops if that ease overshoots; all zeros for nowhere
} Keyframe;

// Keys in order of time. One key is a constant; none is a value that was not given, and reads as 0.
typedef struct Track {
    const Keyframe *keys;
    size_t count;
} Track;

double track_number(const Track *track, double time);
Vec2 track_point(const Track *track, double time);
Color track_color(const Track *track, double time);
// The lesser and the greater number of the keys on either side of this time.
Interval track_bracket(const Track *track, double time);
// Of the number, between two times.
double track_integral(const Track *track, double from, double to);

// Constants.
Track track_of_number(Arena *arena, double number);
Track track_of_point(Arena *arena, Vec2 point);
Track track_of_color(Arena *arena, Color color);
// The greatest number among its keys; 0 when it has none.
double track_greatest(const Track *track);
