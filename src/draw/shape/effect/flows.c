// The effects that run steadily: a waterfall and a fountain.
#include "draw/shape/effect/kinds.h"

enum { COURSE_KNOTS = 24, BANK_KNOTS = 40, ARC_KNOTS = 44 };

// How many times liquid runs the course in one repeat.
static double pace_of(const Easel *easel, const EffectCue *cue) {
    return maths_max(round(cue->seconds * (1.6 - 1.3 * easel->thick)), 1) * cue->phase;
}

// From -1 to 1: bumps that are carried along a course.
static double carried(uint64_t seed, double along, double bumps, double phase) {
    return chance_noise(seed, bumps * (along - phase), bumps);
}

static void add_body(Easel *easel, Course course, uint64_t seed, double rough, double phase,
                     double tilt) {
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t k = 0; k <= BANK_KNOTS; k++) {
            const double along = (double)(side ? BANK_KNOTS - k : k) / BANK_KNOTS;
            const double bump =
                carried(seed + side, along, 5, phase) +
                0.5 * (1 - easel->thick) * carried(seed + 2 + side, along, 11, phase);
            const double out =
                1 + rough * bump * (0.3 + along) / course_at(course, along, 0).radius;
            easel_knot(easel, course_at(course, along, side ? out : -out).at, SHEET_EDGE);
        }
        // Its foot is round.
        const EffectKnot foot = course_at(course, 1, 0);
        for (uint32_t k = 1; k < 8 && !side; k++) {
            easel_knot(
                easel,
                ground_at((Ground){foot.at, foot.radius, .tilt = tilt}, 0.5 + k / 16.0, 1, 0),
                SHEET_EDGE);
        }
    }
    easel_stroke(easel, STROKE_SHEET, 0);
}

// Dark ones first, then light, and white where it has fallen far enough to take in air.
static void add_streaks(Easel *easel, Course course, const EffectCue *cue, double count,
                        double radius, double phase) {
    const double broad = radius * (1 + 0.6 * easel->thick),
                 fewer = count * (1 - 0.35 * easel->thick);
    const Interval whole = {-0.5, 1.2}, across = {-0.95, 0.95};
    const Streaks sets[] = {
        {cue->seed,
         (uint32_t)ceil(0.7 * fewer),
         STROKE_MARK,
         TONE_SHADE,
         whole,
         {-1.05, 1.05},
         0.42,
         1.3 * broad},
        {cue->seed + 1, (uint32_t)(0.4 * fewer * easel->glow), STROKE_MARK, TONE_DEEP, whole,
         across, 0.2, broad},
        {cue->seed + 2,
         (uint32_t)ceil(fewer),
         STROKE_MARK,
         TONE_LIGHT,
         {-0.15, 1.2},
         across,
         0.36,
         0.75 * broad},
        {cue->seed + 3,
         (uint32_t)(count * easel->frothy * (0.6 + cue->energy)),
         STROKE_MARK,
         TONE_LIGHT,
         {0.6, 1.2},
         across,
         0.4,
         1.2 * radius},
        {cue->seed + 4,
         (uint32_t)(count * maths_max(easel->frothy, 0.3) * (0.4 + cue->energy)),
         STROKE_MARK,
         TONE_FROTH,
         {0.42, 1.2},
         across,
         0.24,
         0.6 * radius},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        part_streaks(easel, course, sets[i], phase);
    }
}

// What lies behind the liquid that lands, or in front of it.
static void add_plunge(Easel *easel, Ground ground, const EffectCue *cue, double out, double scale,
                       bool far) {
    const double phase = pace_of(easel, cue);
    const Froth froth = {cue->seed, out,
                         scale * (0.1 + 0.08 * cue->energy) * (1 - 0.2 * easel->thick), phase};
    if (far) {
        easel_coat(easel, coat_for_rings(easel));
        part_rings(easel, ground, cue->seed, (Interval){out, 1}, 3, cue->phase);
    } else {
        easel_coat(easel, (Coat){.tone = easel->frothy > 0.5 ? TONE_FROTH : easel->glow > 0.5,
                                 .bevel = 0.05,
                                 .gloss = 1 - easel->frothy});
        const double count = scale * 56 * cue->energy *
                             (1 - 0.8 * easel->stringy - 0.3 * (easel->thick - easel->stringy));
        part_spray(easel, ground,
                   (DropSpray){cue->seed, (uint32_t)count, out, maths_min(out + 0.5, 0.95),
                               scale * (0.25 + 0.2 * cue->energy), 0.03 + 0.015 * easel->thick},
                   phase);
    }
    part_froth(easel, ground, froth, far);
}

void effect_fall(Easel *easel, const EffectCue *cue) {
    const Ground ground = cue_ground(cue, 0.12);
    const double width = maths_lerp(0.08, 0.78, cue->spread) * ground.radius;
    const double phase = pace_of(easel, cue), top = cue->half.y + 0.4;
    EffectKnot knots[COURSE_KNOTS + 1];
    for (uint32_t k = 0; k <= COURSE_KNOTS; k++) {
        const double along = (double)k / COURSE_KNOTS,
                     down = along * maths_lerp(along, 1, 0.55 + 0.25 * easel->thick);
        knots[k] = (EffectKnot){{0, maths_lerp(top, ground.origin.y, down)},
                                width * (1 - (0.06 + 0.2 * easel->stringy) * down * (2 - down))};
    }
    const Course course = {knots, COUNT_OF(knots)};
    const double out = knots[COURSE_KNOTS].radius / ground.radius;
    add_plunge(easel, ground, cue, out, 1, true);
    easel_coat(easel, (Coat){.blend = 0.03,
                             .bevel = maths_min(0.07 + 0.06 * easel->thick, width),
                             .gloss = easel->thick});
    add_body(easel, course, cue->seed, maths_min(0.008 + 0.024 * cue->energy, 0.2 * width), phase,
             ground.tilt);
    // Shreds that come away from its sides.
    for (uint32_t side = 0; side < 2; side++) {
        const double clear = (side ? 1 : -1) * (1 + 0.05 / width);
        part_streaks(easel, course,
                     (Streaks){cue->seed + 9 + side,
                               (uint32_t)(8 * cue->energy * easel->frothy),
                               STROKE_STRAND,
                               0,
                               {0.35, 1},
                               {0.95 * clear, 1.1 * clear},
                               0.14,
                               0.016 / width},
                     phase);
    }
    add_streaks(easel, course, cue, cue->count, maths_min(0.52 / sqrt(cue->count), 0.06 / width),
                phase);
    for (uint32_t side = 0; side < 2; side++) {
        const double x = (side ? 1 : -0.35) * width;
        easel_knot(easel, vec2(x, top), 0.8 * width);
        easel_knot(easel, vec2(x, ground.origin.y), 0.8 * width);
        easel_stroke(easel, STROKE_WASH, side ? -0.7 : 0.4 + 0.4 * easel->glow);
    }
    add_plunge(easel, ground, cue, out, 1, false);
}

// One of the arcs that fall from the top of a fountain: a rope whose lumps part into drops.
static void add_arc(Easel *easel, Ground ground, const EffectCue *cue, uint32_t index,
                    double turn) {
    const uint64_t seed = hash_mix(cue->seed, index);
    const double phase = cue->phase * maths_max(round(cue->seconds * (1 - 0.6 * easel->thick)), 1),
                 lumps = 6;
    const double reach =
        maths_min(maths_lerp(0.2, 1.25, cue->spread), 0.97) * chance(seed, 0, 0.72, 1);
    const double peak = maths_lerp(0.7, 0.97, chance_spaced(cue->seed, index)), start = 0.5 * peak;
    // The parabola through the start and the peak that lands at 1.
    const double crest = 1 / (1 + sqrt(peak / (peak - start))),
                 steep = peak / ((1 - crest) * (1 - crest));
    const double girth =
        ground.size * 0.15 / sqrt(maths_max(cue->count, 4)) * (1 + 0.25 * easel->thick);
    const double parts = 0.56 + 0.25 * easel->stringy + chance(seed, 2, -0.06, 0.06);
    const double offset = chance(seed, 3, 0, 1);
    for (uint32_t k = 0; k <= ARC_KNOTS; k++) {
        const double along = (double)k / ARC_KNOTS;
        const double lump = maths_cos(MATHS_TAU * lumps * (along - phase - offset));
        easel_knot(easel,
                   ground_at(ground, turn, reach * along,
                             peak - steep * (along - crest) * (along - crest)),
                   girth * (0.75 + 0.9 * along * (1 - along) + 0.3 * along * lump) *
                       (1 - 1.15 * maths_smoothstep(parts - 0.3, parts + 0.3, along)));
    }
    easel_stroke(easel, STROKE_STRAND, 0);
    for (uint32_t i = 0; i < lumps; i++) {
        const double along = cycle_of(phase + offset + i / lumps);
        const double size = girth * chance(seed, 10 + i, 0.55, 1) * life_swell(along, 0.6, 0.14) *
                            (1.2 - 0.4 * along);
        const double stray = 1 + chance(seed, 30 + i, -0.25, 0.25) * cue->energy *
                                     maths_smoothstep(parts, 1.2, along);
        for (uint32_t k = 0; k < 2; k++) {
            const double at = along - 0.04 * k * along;
            easel_knot(easel,
                       ground_at(ground, turn, reach * at * stray,
                                 peak - steep * (at - crest) * (at - crest)),
                       size * (k ? 0.3 : 1));
        }
        easel_stroke(easel, STROKE_STRAND, 0);
    }
}

static void add_arcs(Easel *easel, Ground ground, const EffectCue *cue, bool far) {
    for (uint32_t i = 0; i < cue->count; i++) {
        // Few come straight at the viewer, where they would hide the column.
        const double even = (i + 0.5 + chance(cue->seed, 50 + i, -0.2, 0.2)) / cue->count;
        const double turn = even - 0.06 * (1 - ground.tilt) * maths_sin(2 * MATHS_TAU * even);
        if (turn_is_far(turn) == far) {
            add_arc(easel, ground, cue, i, turn);
        }
    }
}

void effect_jet(Easel *easel, const EffectCue *cue) {
    Ground ground = cue_leaning_ground(cue, 0.09);
    ground.height *= 1 + 0.1 * cue->tilt;
    const double phase = pace_of(easel, cue),
                 width = 0.085 * ground.size * (1 + 0.3 * easel->thick);
    const double out = 1.5 * width / ground.radius;
    easel_coat(easel, (Coat){.tone = TONE_SHADE, .blend = 0.04, .bevel = 0.07, .gloss = 1});
    add_arcs(easel, ground, cue, true);
    add_plunge(easel, ground, cue, out, 0.62, true);
    easel_coat(easel, (Coat){.blend = 0.05, .bevel = 0.09, .gloss = 1});
    EffectKnot knots[COURSE_KNOTS + 1];
    for (uint32_t k = 0; k <= COURSE_KNOTS; k++) {
        const double along = (double)k / COURSE_KNOTS, up = 0.8 * along * (1.6 - 0.6 * along);
        const double sway = 0.03 * cue->energy * along * carried(cue->seed, along, 3, phase);
        knots[k] =
            (EffectKnot){ground_at(ground, 0, sway, up), width * (0.85 + 0.45 * along * along)};
        easel_knot(easel, knots[k].at,
                   knots[k].radius * (1 + 0.18 * along * carried(cue->seed + 1, along, 6, phase)));
    }
    easel_stroke(easel, STROKE_STRAND, 0);
    add_arcs(easel, ground, cue, false);
    add_streaks(easel, (Course){knots, COUNT_OF(knots)}, cue, 7, 0.26, phase);
    easel_dot(easel, STROKE_WASH, 0.6, knots[COURSE_KNOTS].at, 0.6 * ground.size);
    // Its head boils over.
    Ground head = ground;
    head.origin = knots[COURSE_KNOTS].at;
    part_spray(easel, head,
               (DropSpray){cue->seed + 1, (uint32_t)(5 + 16 * cue->energy), 0.02,
                           0.15 + 0.4 * cue->spread, 0.17, 0.045},
               phase);
    add_plunge(easel, ground, cue, out, 0.62, false);
}
