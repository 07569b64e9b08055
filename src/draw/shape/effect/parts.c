#include "draw/shape/effect/parts.h"

enum { RING_KNOTS = 64, RING_BUMPS = 9, STREAK_KNOTS = 6, ARC_KNOTS = 8 };

Vec2 flight_at(DropFlight flight, double life) {
    const Vec2 thrown = vec2_along(flight.from, flight.reach, life_thrown(life, flight.drag));
    return vec2(thrown.x, thrown.y - flight.fall * life * life);
}

void part_drop(Easel *easel, DropFlight flight, double life, double radius) {
    if (!(life > 0 && life < 1)) {
        return;
    }
    radius *= maths_smoothstep(0, 0.06, life) * life_left(0.4, 1, life);
    const Vec2 head = flight_at(flight, life);
    const double lag = 0.05 + 0.16 * easel->stringy;
    const Vec2 trail = vec2_sub(flight_at(flight, maths_max(life - lag, 0)), head);
    const double length = maths_min(vec2_length(trail), radius * (3 + 4 * easel->stringy));
    const Vec2 back = vec2_unit(trail);
    easel_knot(easel, head, radius);
    easel_knot(easel, vec2_along(head, back, 0.45 * length),
               radius * (0.66 - 0.3 * easel->stringy));
    easel_knot(easel, vec2_along(head, back, length), radius * 0.2);
    easel_stroke(easel, STROKE_STRAND, 0);
}

void part_spray(Easel *easel, Ground ground, DropSpray spray, double phase) {
    for (uint32_t i = 0; i < spray.count; i++) {
        const uint64_t seed = hash_mix(spray.seed, i);
        const double turn = (i + chance(seed, 0, 0, 1)) / spray.count, size = chance(seed, 1, 0, 1);
        const Vec2 from = ground_at(ground, turn, spray.from, 0);
        const Vec2 to =
            ground_at(ground, turn, maths_lerp(spray.from, spray.to, chance(seed, 2, 0.3, 1)), 0);
        part_drop(easel,
                  flight_lobbed(from, vec2_sub(to, from),
                                spray.height * ground.height * chance(seed, 3, 0.4, 1)),
                  cycle_of(phase + chance_spaced(spray.seed, i)) / chance(seed, 4, 0.75, 1),
                  spray.radius * ground.size * (0.45 + 0.55 * size * size));
    }
}

void part_arc(Easel *easel, Ground ground, Interval turns, double out, double radius, double tone) {
    for (uint32_t k = 0; k <= ARC_KNOTS; k++) {
        const double share = (double)k / ARC_KNOTS;
        easel_knot(easel, ground_at(ground, maths_lerp(turns.low, turns.high, share), out, 0),
                   radius * 4 * share * (1 - share));
    }
    easel_stroke(easel, STROKE_MARK, tone);
}

Coat coat_for_rings(const Easel *easel) {
    const bool pale = easel->thick < 0.5;
    return (Coat){.tone = pale ? TONE_LIGHT : TONE_OWN, .bevel = pale ? 0 : 0.1, .gloss = 0.7};
}

void part_ring(Easel *easel, Ground ground, uint64_t seed, Interval out, double width,
               double life) {
    if (!(life > 0 && life < 1)) {
        return;
    }
    const double reach = maths_lerp(out.low, out.high, life_thrown(life, 1.7));
    const double whole =
        maths_min(width * ground.size * (1 + 0.6 * easel->thick), 0.2 * reach * ground.radius) *
        maths_smoothstep(0, 0.1, life) * (1 - life * life * life) * (1 - 0.55 * life);
    // From the side, only its two ends show, as crests that run apart.
    const double open = maths_smoothstep(0, 0.12, ground.tilt);
    for (uint32_t i = 0; i <= RING_KNOTS; i++) {
        const double turn = (double)i / RING_KNOTS, across = maths_cos(MATHS_TAU * turn);
        const double ends = across * across,
                     bumps = chance_noise(seed, RING_BUMPS * turn, RING_BUMPS);
        const double seen = maths_lerp(2.2 * ends * ends * ends - 1,
                                       maths_lerp(0.35 + 0.65 * ground.tilt, 1, ends), open);
        const double torn = life * (1 - 0.5 * easel->thick) * (0.4 + 0.6 * open);
        const double left = 1 - 0.9 * torn + bumps * (0.3 + 0.9 * torn);
        easel_knot(easel, ground_at(ground, turn, reach, 0),
                   whole * (seen > 0 ? seen * left : seen));
    }
    easel_stroke(easel, STROKE_STRAND, 0);
}

void part_rings(Easel *easel, Ground ground, uint64_t seed, Interval out, uint32_t count,
                double phase) {
    for (uint32_t i = 0; i < count; i++) {
        part_ring(easel, ground, hash_mix(seed, i), out, 0.055 / sqrt(count),
                  cycle_of(phase + (i + chance(seed, 100 + i, 0, 0.3)) / count));
    }
}

void part_froth(Easel *easel, Ground ground, Froth froth, bool far) {
    const bool white = easel->frothy > 0.5;
    const double tone = white ? TONE_FROTH : easel->glow > 0.5 ? TONE_LIGHT : TONE_OWN;
    const double radius = froth.radius * ground.size;
    if (!(radius > 0)) {
        return;
    }
    easel_coat(easel, (Coat){.tone = tone - far,
                             .blend = radius * (white ? 0.12 : 0.7),
                             .bevel = 2 * radius,
                             .gloss = !white});
    const uint32_t count =
        (uint32_t)maths_clamp(4 * froth.out * ground.radius / (0.09 * ground.size), 8, 80);
    const double start = far ? 0 : 0.5;
    for (uint32_t i = 0; i <= 16; i++) {
        easel_knot(easel, ground_at(ground, start + i / 32.0, froth.out, 0), 0.5 * radius);
    }
    easel_stroke(easel, STROKE_STRAND, 0);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t seed = hash_mix(froth.seed, 2 * i + far);
        const double life = cycle_of(froth.phase + chance_spaced(froth.seed + far, i));
        const double swell =
            life_thrown(life_between(0, 0.4, life), 2.5) * maths_smoothstep(1, 0.45, life);
        const double own = radius * chance(seed, 0, 0.65, 1.25) * swell;
        const double turn = start + 0.5 * (i + chance(seed, 1, 0, 1)) / count;
        const Vec2 at = ground_at(ground, turn, froth.out + 1.1 * life * radius / ground.radius, 0);
        const double rise =
            0.45 * own + radius * chance(seed, 2, 0, white ? 1.1 : 0.3) * life * (2 - life);
        easel_dot(easel, STROKE_STRAND, 0, vec2(at.x, at.y + rise * (1 - ground.tilt)), own);
    }
}

EffectKnot course_at(Course course, double along, double across) {
    const double place = maths_clamp(along, 0, 1) * (double)(course.count - 1);
    const size_t i = (size_t)maths_min(place, (double)(course.count - 2));
    const EffectKnot a = course.knots[i], b = course.knots[i + 1];
    const double share = place - (double)i, radius = maths_lerp(a.radius, b.radius, share);
    const Vec2 side = vec2_left(vec2_unit(vec2_sub(b.at, a.at)));
    return (EffectKnot){vec2_along(vec2_lerp(a.at, b.at, share), side, across * radius), radius};
}

void part_streaks(Easel *easel, Course course, Streaks streaks, double phase) {
    for (uint32_t i = 0; i < streaks.count; i++) {
        const uint64_t seed = hash_mix(streaks.seed, i);
        const double length = streaks.length * chance(seed, 0, 0.5, 1.3);
        const double middle = maths_lerp(-length / 2, 1 + length / 2,
                                         cycle_of(phase + chance_spaced(streaks.seed, i)));
        const double lane = (i + chance(seed, 1, 0, 1)) / streaks.count;
        const double radius = streaks.radius * chance(seed, 2, 0.45, 1.2);
        const double from = streaks.along.low + chance(seed, 3, -0.15, 0.15);
        for (uint32_t k = 0; k <= STREAK_KNOTS; k++) {
            const double share = (double)k / STREAK_KNOTS;
            const double along = middle + length * (share - 0.5);
            const double across = maths_lerp(streaks.across.low, streaks.across.high, lane);
            const double shown =
                maths_smoothstep(from, from + 0.25, along) *
                maths_smoothstep(streaks.along.high, streaks.along.high - 0.1, along);
            // Its head is blunter than its tail.
            if (along >= 0 && along <= 1) {
                const EffectKnot on = course_at(course, along, across);
                easel_knot(easel, on.at,
                           on.radius * radius * shown * 4 * share * (1 - share) *
                               (0.7 + 0.6 * share));
            }
        }
        easel_stroke(easel, streaks.role, streaks.tone);
    }
}
