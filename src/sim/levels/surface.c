#include "sim/levels/surface.h"

#define WAVE_PIECES 24

Volume blend_volume(Blend *blend, Volume before, Volume after) {
    // In whole numbers throughout: a double cannot count the nanolitres of a large tower.
    const Volume scale = 1 << 24, share = (Volume)round(blend->share * (double)scale);
    blend->changed += after - before;
    const Volume rest = (blend->changed % scale + scale) % scale;
    const Volume due = (blend->changed - rest) / scale * share + rest * share / scale;
    const Volume change = due - blend->given;
    blend->given = due;
    return before + change;
}

// The waves on one vessel, as x to the right and y up, in its own frame.
typedef struct Waves {
    Vec2 up;
    Interval chord;
    double heights[WAVE_PIECES + 1];
} Waves;

static double knot_across(const Waves *waves, size_t knot) {
    return maths_lerp(waves->chord.low, waves->chord.high, (double)knot / WAVE_PIECES);
}

static double wave_at(const Waves *waves, double across) {
    const double share = (across - waves->chord.low) / (waves->chord.high - waves->chord.low);
    const double along = maths_clamp(share, 0, 1) * WAVE_PIECES;
    const size_t knot = (size_t)maths_min(along, WAVE_PIECES - 1);
    return maths_lerp(waves->heights[knot], waves->heights[knot + 1], along - (double)knot);
}

// The level about which waves of this scale leave as much area below them as `level` does. Sliding
// each column of the inside down by its wave keeps areas, and makes the surface flat.
static double level_under_waves(const Waves *waves, double scale, Outline inside, double level) {
    const Vec2 up = waves->up, right = right_of(up);
    Points slid = {0};
    for (size_t i = 0; i < inside.count; i++) {
        const Vec2 a = inside.points[i], b = outline_next(inside, i);
        const double from = vec2_dot(a, right), to = vec2_dot(b, right);
        ARRAY_PUSH(&slid, vec2_along(a, up, -scale * wave_at(waves, from)));
        for (size_t k = 0; k <= WAVE_PIECES; k++) {
            const size_t knot = from < to ? k : WAVE_PIECES - k;
            const double across = knot_across(waves, knot);
            if ((across - from) * (across - to) < 0) {
                const Vec2 point = vec2_lerp(a, b, (across - from) / (to - from));
                ARRAY_PUSH(&slid, vec2_along(point, up, -scale * waves->heights[knot]));
            }
        }
    }
    const double area = cavity_volume_below(&(Cavity){inside, FORM_SLAB, 1, 0}, up, level);
    const double found =
        cavity_level_near(&(Cavity){outline_of(&slid), FORM_SLAB, 1, 0}, up, area, level);
    ARRAY_FREE(&slid);
    return found;
}

static void push_point(Frame *frame, Pose pose, Vec2 up, double across, double level) {
    const Vec2 own = vec2_along(vec2_scale(up, level), right_of(up), across);
    ARRAY_PUSH(&frame->points, pose_to_world(pose, own));
}

// With a `scale` of 0 the top is flat.
static Slice push_top(Frame *frame, const Tank *tank, Pose pose, const Waves *waves, double scale,
                      double level) {
    const Glass *glass = tank->glass;
    const size_t first = frame->points.count;
    const Vec2 up = waves->up, size = box_size(glass->bounds);
    const double middle = vec2_dot(box_center(glass->bounds), right_of(up));
    const double reach = (fabs(up.y) * size.x + fabs(up.x) * size.y) / 2 + 0.05 * glass->size;
    if (scale > 0) {
        level = level_under_waves(waves, scale, glass->shape->cavity.inside, level);
    }
    push_point(frame, pose, up, middle - reach, level + scale * waves->heights[0]);
    for (size_t knot = 0; knot <= WAVE_PIECES && scale > 0; knot++) {
        push_point(frame, pose, up, knot_across(waves, knot), level + scale * waves->heights[knot]);
    }
    push_point(frame, pose, up, middle + reach, level + scale * waves->heights[WAVE_PIECES]);
    return (Slice){(uint32_t)first, (uint32_t)(frame->points.count - first)};
}

// Returns the slope of the line that fits them best; with no waves the chord stays empty.
static double shape_waves(const Tank *tank, double share, double level, Waves *waves) {
    double modes[SLOSH_MODES], size = 0;
    for (size_t mode = 0; mode < SLOSH_MODES; mode++) {
        modes[mode] =
            maths_lerp(tank->state.waves_before[mode], tank->state.slosh.heights[mode], share);
        size += fabs(modes[mode]);
    }
    if (size > 0) {
        waves->chord = tank_chord(tank, waves->up, level);
    }
    if (waves->chord.high <= waves->chord.low) {
        return 0;
    }
    for (size_t knot = 0; knot <= WAVE_PIECES; knot++) {
        waves->heights[knot] = slosh_height(modes, 2.0 * (double)knot / WAVE_PIECES - 1);
    }
    return maths_atan2(2 * slosh_rise(modes), waves->chord.high - waves->chord.low);
}

// Equal liquids that touch are one layer.
static void push_layers(const Tank *tank, const Scene *scene, Blend *blend, FrameVessel *vessel,
                        Frame *frame) {
    vessel->layers.first = (uint32_t)frame->layers.count;
    for (size_t i = 0; i < tank->layers.count; i++) {
        const Layer *layer = &tank->layers.items[i];
        const FrameLayer shown = {.liquid = layer->portion.liquid,
                                  .color = portion_color(scene, &layer->portion, frame->time),
                                  .volume =
                                      blend_volume(blend, layer->before, layer->portion.volume),
                                  .hidden = layer_hidden(layer, frame->time)};
        FrameLayer *below =
            vessel->layers.count > 0 ? &frame->layers.items[frame->layers.count - 1] : NULL;
        vessel->volume += shown.volume;
        if (below && below->liquid == shown.liquid && below->hidden == shown.hidden) {
            below->volume += shown.volume;
        } else if (shown.volume > 0) {
            ARRAY_PUSH(&frame->layers, shown);
            vessel->layers.count++;
        }
    }
}

static double level_of(const Tank *tank, Vec2 up, Volume volume) {
    const TankState *state = &tank->state;
    const bool unturned = up.x == state->up.x && up.y == state->up.y;
    if (unturned && (volume == 0 || volume == state->volume)) {
        return volume == 0 ? state->span.low : state->level;
    }
    const double guess = volume < tank->glass->whole ? state->level : state->span.high;
    return tank_level_near(tank, up, volume_ml(volume), guess);
}

void surface_snapshot(const Tank *tank, const Scene *scene, Pose pose, Blend *blend, Frame *frame) {
    FrameVessel vessel = {.pose = pose, .up = frame->up};
    push_layers(tank, scene, blend, &vessel, frame);
    Waves waves = {.up = pose_unturn(pose, frame->up)};
    const double base = vec2_dot(pose.origin, frame->up);
    const double floor_level = level_of(tank, waves.up, 0);
    const double level = level_of(tank, waves.up, vessel.volume);
    vessel.level = base + level;
    vessel.height = level - floor_level;
    if (vessel.volume > 0) {
        vessel.slope = maths_degrees(shape_waves(tank, blend->share, level, &waves) +
                                     maths_atan2(-frame->up.x, frame->up.y));
    }
    const bool wavy = waves.chord.high > waves.chord.low && vessel.height > 0;
    Volume below = 0;
    for (uint32_t i = 0; i < vessel.layers.count; i++) {
        FrameLayer *layer = &frame->layers.items[vessel.layers.first + i];
        below += layer->volume;
        const double top = below == vessel.volume ? level : level_of(tank, waves.up, below);
        layer->level = base + top;
        // Waves die away towards the floor.
        const double scale = wavy ? (top - floor_level) / vessel.height : 0;
        layer->top = push_top(frame, tank, pose, &waves, scale, top);
    }
    ARRAY_PUSH(&frame->vessels, vessel);
}

double surface_level_at(const Frame *frame, uint32_t vessel, Vec2 point) {
    const FrameVessel *shown = &frame->vessels.items[vessel];
    if (shown->layers.count == 0) {
        return shown->level;
    }
    const Slice top = frame->layers.items[shown->layers.first + shown->layers.count - 1].top;
    const Vec2 *points = &frame->points.items[top.first], right = right_of(frame->up);
    const double across = vec2_dot(point, right);
    size_t i = 0;
    while (i + 2 < top.count && vec2_dot(points[i + 1], right) < across) {
        i++;
    }
    const double from = vec2_dot(points[i], right), to = vec2_dot(points[i + 1], right);
    const double share = to > from ? maths_clamp((across - from) / (to - from), 0, 1) : 0;
    return vec2_dot(vec2_lerp(points[i], points[i + 1], share), frame->up);
}
