#include "keys/track.h"

#include <stdbool.h>

#include "keys/ease.h"

// Every ease is smooth within each of this many equal parts, a bounce included.
enum { EASE_PANELS = 22 };
// A panel in which a number meets the end of its range has a corner, and is halved so often.
enum { CORNER_HALVINGS = 10 };

// How many keys lie at or before `time`.
static size_t keys_reached(const Track *track, double time) {
    size_t low = 0, high = track->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has_range(const Keyframe *key) {
    return key->range.low < key->range.high;
}

static void sample(const Track *track, double time, size_t count, double *value) {
    if (track->count == 0) {
        return;
    }
    const size_t next = keys_reached(track, time);
    const Keyframe *a = &track->keys[next > 0 ? next - 1 : 0];
    const Keyframe *b = &track->keys[next < track->count ? next : next - 1];
    double share = 0;
    if (a != b && time > a->time) {
        share = (b->ease ? b->ease : ease_linear)((time - a->time) / (b->time - a->time));
    }
    for (size_t i = 0; i < count; i++) {
        value[i] = maths_lerp(a->value[i], b->value[i], share);
    }
    if (has_range(b)) {
        value[0] = maths_clamp(value[0], b->range.low, b->range.high);
    }
}

double track_number(const Track *track, double time) {
    double value = 0;
    sample(track, time, 1, &value);
    return value;
}

Vec2 track_point(const Track *track, double time) {
    double value[2] = {0};
    sample(track, time, 2, value);
    return vec2(value[0], value[1]);
}

Color track_color(const Track *track, double time) {
    double value[4] = {0};
    sample(track, time, 4, value);
    return (Color){maths_clamp(value[0], 0, 1), maths_clamp(value[1], 0, 1),
                   maths_clamp(value[2], 0, 1), maths_clamp(value[3], 0, 1)};
}

Interval track_bracket(const Track *track, double time) {
    if (track->count == 0) {
        return (Interval){0, 0};
    }
    const size_t next = keys_reached(track, time);
    const double a = track->keys[next > 0 ? next - 1 : 0].value[0];
    const double b = track->keys[next < track->count ? next : next - 1].value[0];
    return (Interval){maths_min(a, b), maths_max(a, b)};
}

// The shares of the change from one key to the next that keep the number in its range.
static Interval shares_in_range(const Keyframe *a, const Keyframe *b) {
    const double change = b->value[0] - a->value[0];
    if (!has_range(b) || change == 0) {
        return (Interval){-HUGE_VAL, HUGE_VAL};
    }
    const double one = (b->range.low - a->value[0]) / change;
    const double other = (b->range.high - a->value[0]) / change;
    return (Interval){maths_min(one, other), maths_max(one, other)};
}

// The integral of an ease that stops at the ends of `shares`, by three-point Gauss quadrature.
static double panel_sum(Ease *ease, Interval shares, double low, double high, int32_t halvings) {
    const double middle = (low + high) / 2, reach = (high - low) / 2 * sqrt(0.6);
    const double times[] = {middle - reach, middle + reach, middle, low, high};
    double values[COUNT_OF(times)];
    size_t stopped = 0;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const double share = ease(times[i]);
        values[i] = maths_clamp(share, shares.low, shares.high);
        stopped += fabs(values[i] - share) > 1e-12;
    }
    if (stopped > 0 && stopped < COUNT_OF(times) && halvings > 0) {
        return panel_sum(ease, shares, low, middle, halvings - 1) +
               panel_sum(ease, shares, middle, high, halvings - 1);
    }
    return (high - low) * (5 * (values[0] + values[1]) + 8 * values[2]) / 18;
}

// The mean share of the change between two keys, from `from` to `to`.
static double mean_share(const Keyframe *a, const Keyframe *b, double from, double to) {
    if (!b->ease || b->ease == ease_linear) {
        return (from + to) / 2;
    }
    if (to <= from) {
        return b->ease(from);
    }
    const Interval shares = shares_in_range(a, b);
    double sum = 0;
    for (int32_t panel = (int32_t)(from * EASE_PANELS); panel < to * EASE_PANELS; panel++) {
        const double low = maths_max(from, (double)panel / EASE_PANELS);
        const double high = maths_min(to, (double)(panel + 1) / EASE_PANELS);
        sum += panel_sum(b->ease, shares, low, high, CORNER_HALVINGS);
    }
    return sum / (to - from);
}

double track_integral(const Track *track, double from, double to) {
    if (track->count == 0) {
        return 0;
    }
    const double sign = to < from ? -1 : 1, end = maths_max(from, to);
    double time = maths_min(from, to), sum = 0;
    for (size_t next = keys_reached(track, time); time < end; next++) {
        const Keyframe *a = &track->keys[next > 0 ? next - 1 : 0];
        const double stop = next < track->count ? maths_min(end, track->keys[next].time) : end;
        double mean = a->value[0];
        if (next > 0 && next < track->count) {
            const Keyframe *b = a + 1;
            const double span = b->time - a->time;
            if (span > 0) {
                mean =
                    maths_lerp(mean, b->value[0],
                               mean_share(a, b, (time - a->time) / span, (stop - a->time) / span));
            }
        }
        sum += mean == 0 ? 0 : mean * (stop - time);
        time = stop;
    }
    return sign * sum;
}

static Track constant(Arena *arena, Keyframe key) {
    key.ease = ease_linear;
    return (Track){arena_copy(arena, &key, 1, sizeof key), 1};
}

Track track_of_number(Arena *arena, double number) {
    return constant(arena, (Keyframe){.value = {number}});
}

Track track_of_point(Arena *arena, Vec2 point) {
    return constant(arena, (Keyframe){.value = {point.x, point.y}});
}

Track track_of_color(Arena *arena, Color color) {
    return constant(arena, (Keyframe){.value = {color.r, color.g, color.b, color.a}});
}

double track_greatest(const Track *track) {
    double greatest = track->count > 0 ? track->keys[0].value[0] : 0;
    for (size_t i = 1; i < track->count; i++) {
        greatest = maths_max(greatest, track->keys[i].value[0]);
    }
    return greatest;
}
