#include "sim/levels/surface.h"

#include "sim/levels/room.h"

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
    SCOPED Points slid = {0};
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
    return cavity_level_near(&(Cavity){outline_of(&slid), FORM_SLAB, 1, 0}, up, area, level);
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
    if (tank->state.bowl > 0) {
        for (int32_t i = 0; i <= 2 * WAVE_PIECES; i++) {
            const double radius = reach * (i - WAVE_PIECES) / WAVE_PIECES;
            push_point(frame, pose, up, glass->shape->cavity.axis + radius,
                       level + tank->state.bowl * radius * radius);
        }
        return (Slice){(uint32_t)first, 2 * WAVE_PIECES + 1};
    }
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

// Moves liquid between a layer that runs out in this step and those that go on losing, and between
// one that begins in it and those that were gaining before. They took their turns, so no film of
// the one is left while the other changes. The sum is kept.
static void take_turns(const Layers *layers, Volume *shown) {
    for (size_t i = 0; i < layers->count; i++) {
        const Layer *brief = &layers->items[i];
        const bool ends = brief->portion.volume == 0, begins = brief->before == 0;
        for (size_t k = 0; k < layers->count && (ends || begins) && shown[i] > 0; k++) {
            const Layer *other = &layers->items[k];
            const Volume room = (ends ? other->before : other->portion.volume) - shown[k];
            if (other->before > 0 && other->portion.volume > 0 && room > 0) {
                const Volume moved = volume_min(shown[i], room);
                shown[i] -= moved;
                shown[k] += moved;
            }
        }
    }
}

// Appends to the frame's `layers`, and adds to `volume`. Equal liquids that touch are one layer.
static Slice push_layers(const Layers *layers, const Scene *scene, Blend *blend, Volume *volume,
                         Frame *frame) {
    Slice slice = {(uint32_t)frame->layers.count, 0};
    SCOPED Volume *volumes = mem_alloc(layers->count, sizeof *volumes);
    for (size_t i = 0; i < layers->count; i++) {
        volumes[i] = blend_volume(blend, layers->items[i].before, layers->items[i].portion.volume);
    }
    take_turns(layers, volumes);
    for (size_t i = 0; i < layers->count; i++) {
        const Layer *layer = &layers->items[i];
        const FrameLayer shown = {.liquid = layer->portion.liquid,
                                  .color = portion_color(scene, &layer->portion, frame->time),
                                  .volume = volumes[i],
                                  .hidden = layer_hidden(layer, frame->time)};
        FrameLayer *below = slice.count > 0 ? &frame->layers.items[frame->layers.count - 1] : NULL;
        *volume += shown.volume;
        if (below && below->liquid == shown.liquid && below->hidden == shown.hidden) {
            below->volume += shown.volume;
        } else if (shown.volume > 0) {
            ARRAY_PUSH(&frame->layers, shown);
            slice.count++;
        }
    }
    return slice;
}

// One vessel at the frame's moment.
typedef struct Glimpse {
    const Tank *tank;
    Pose pose;
    Vec2 up; // the frame's, in the vessel's own frame
    Waves waves;
    double floor, depth; // of all its liquid, as if it had one level
} Glimpse;

static double level_of(const Glimpse *glimpse, uint32_t compartment, Volume volume) {
    const Tank *tank = glimpse->tank;
    const TankState *state = &tank->state;
    const Vec2 up = glimpse->waves.up;
    const bool unturned = up.x == state->up.x && up.y == state->up.y;
    if (compartment == WHOLE_TANK && unturned && (volume == 0 || volume == state->volume)) {
        return volume == 0 ? state->span.low : state->level;
    }
    const double guess = volume < state->whole ? room_surface(tank, compartment) : state->span.high;
    return room_level_of(tank, compartment, up, volume_ml(volume), guess);
}

// As a height against the world's gravity: that of the middle of the surface.
static double traced_level(const Glimpse *glimpse, uint32_t compartment, double level, Vec2 up) {
    const Vec2 felt = glimpse->waves.up;
    const double base = vec2_dot(glimpse->pose.origin, up);
    if (felt.x == glimpse->up.x && felt.y == glimpse->up.y) {
        return base + (glimpse->tank->state.bowl > 0
                           ? maths_max(level, glimpse->tank->glass->shape->bounds.low.y)
                           : level);
    }
    const Outline inside = room_cavity(glimpse->tank, compartment).inside;
    const Interval span = outline_range(inside, felt);
    const double hair = 1e-9 * (span.high - span.low);
    const Interval chord =
        outline_across(inside, felt, maths_clamp(level, span.low + hair, span.high - hair));
    const double across = chord.low <= chord.high ? (chord.low + chord.high) / 2 : 0;
    return base +
           vec2_dot(vec2_along(vec2_scale(felt, level), right_of(felt), across), glimpse->up);
}

static void push_tops(const Glimpse *glimpse, uint32_t compartment, Slice layers, Frame *frame) {
    const Waves *waves = &glimpse->waves;
    const bool wavy = waves->chord.high > waves->chord.low && glimpse->depth > 0;
    Volume below = 0;
    for (uint32_t i = 0; i < layers.count; i++) {
        FrameLayer *layer = &frame->layers.items[layers.first + i];
        below += layer->volume;
        const double top = level_of(glimpse, compartment, below);
        layer->level = traced_level(glimpse, compartment, top, frame->up);
        // Waves die away towards the floor.
        const double scale = wavy ? (top - glimpse->floor) / glimpse->depth : 0;
        layer->top = push_top(frame, glimpse->tank, glimpse->pose, waves, scale, top);
    }
}

static void push_compartment(const Glimpse *glimpse, uint32_t index, double share, Frame *frame) {
    const Tank *tank = glimpse->tank;
    const Outline outline = partition_outline(&tank->partition, index);
    FrameCompartment shown = {.outline = {(uint32_t)frame->points.count, (uint32_t)outline.count}};
    points_append(&frame->points, outline);
    // Outlines are those of the step's end, and pistons bound them.
    Blend blend = {.share = tank->plungers.count > 0 ? 1 : share};
    const Slice layers =
        push_layers(room_layers(tank, index), tank->scene, &blend, &shown.volume, frame);
    push_tops(glimpse, index, layers, frame);
    shown.level = traced_level(glimpse, index, level_of(glimpse, index, shown.volume), frame->up);
    shown.layers = (Slice){(uint32_t)frame->compartment_layers.count, layers.count};
    for (uint32_t i = 0; i < layers.count; i++) {
        ARRAY_PUSH(&frame->compartment_layers, frame->layers.items[layers.first + i]);
    }
    frame->layers.count = layers.first;
    ARRAY_PUSH(&frame->compartments, shown);
}

// The vessel's level, and that of each of its totals, is the highest in any compartment.
static void push_compartments(const Glimpse *glimpse, double share, FrameVessel *vessel,
                              Frame *frame) {
    const uint32_t count = (uint32_t)glimpse->tank->compartments.count;
    const size_t first = frame->compartment_layers.count;
    vessel->compartments = (Slice){(uint32_t)frame->compartments.count, count};
    for (uint32_t i = 0; i < count; i++) {
        push_compartment(glimpse, i, share, frame);
    }
    double highest = -HUGE_VAL;
    for (uint32_t i = 0; i < vessel->layers.count; i++) {
        FrameLayer *total = &frame->layers.items[vessel->layers.first + i];
        bool found = false;
        for (size_t k = first; k < frame->compartment_layers.count; k++) {
            const FrameLayer *part = &frame->compartment_layers.items[k];
            // A film that rounding has left on a piston is no level.
            if (part->liquid == total->liquid && part->volume > total->volume / 100000 &&
                (!found || part->level > total->level)) {
                total->level = part->level;
                total->top = part->top;
                found = true;
            }
        }
        highest = maths_max(highest, total->level);
    }
    if (vessel->layers.count > 0) {
        vessel->height += highest - vessel->level;
        vessel->level = highest;
    }
}

void surface_snapshot(const Tank *tank, const Scene *scene, Pose pose, Blend *blend, Frame *frame) {
    FrameVessel vessel = {.pose = pose, .up = frame->up};
    vessel.layers = push_layers(&tank->layers, scene, blend, &vessel.volume, frame);
    Glimpse glimpse = {.tank = tank, .pose = pose, .up = pose_unturn(pose, frame->up)};
    const Vec2 lean = vec2_lerp(tank->state.leans[0], tank->state.leans[1], blend->share);
    glimpse.waves.up = glimpse.up;
    if (vec2_dot(lean, lean) > 0 && vec2_length(vec2_add(glimpse.up, lean)) > 0) {
        glimpse.waves.up = vec2_unit(vec2_add(glimpse.up, lean));
        vessel.up = pose_turn(pose, glimpse.waves.up);
    }
    const double level = level_of(&glimpse, WHOLE_TANK, vessel.volume);
    glimpse.floor = level_of(&glimpse, WHOLE_TANK, 0);
    vessel.height = glimpse.depth = level - glimpse.floor;
    vessel.level = traced_level(&glimpse, WHOLE_TANK, level, frame->up);
    if (vessel.up.x != frame->up.x || vessel.up.y != frame->up.y || tank->state.bowl > 0) {
        const double floor = outline_range(tank->glass->shape->cavity.inside, glimpse.up).low;
        vessel.height =
            vessel.volume > 0 ? vessel.level - vec2_dot(pose.origin, frame->up) - floor : 0;
    }
    if (vessel.volume > 0) {
        vessel.slope = maths_degrees(shape_waves(tank, blend->share, level, &glimpse.waves) +
                                     maths_atan2(-vessel.up.x, vessel.up.y));
    }
    push_tops(&glimpse, WHOLE_TANK, vessel.layers, frame);
    if (tank_is_divided(tank)) {
        push_compartments(&glimpse, blend->share, &vessel, frame);
    }
    ARRAY_PUSH(&frame->vessels, vessel);
}

// The top layer at a point; NULL if it is dry there.
static const FrameLayer *top_layer(const Frame *frame, const FrameVessel *vessel, Vec2 point) {
    const FrameLayer *layers = frame->layers.items;
    Slice slice = vessel->layers;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < vessel->compartments.count; i++) {
        const FrameCompartment *part = &frame->compartments.items[vessel->compartments.first + i];
        const Outline outline = {frame->points.items + part->outline.first, part->outline.count};
        const Vec2 own = pose_to_own(vessel->pose, point);
        const double away =
            outline_contains(outline, own) ? 0 : outline_distance(outline, true, own);
        if (away < least) {
            least = away;
            layers = frame->compartment_layers.items;
            slice = part->layers;
        }
    }
    return slice.count > 0 ? &layers[slice.first + slice.count - 1] : NULL;
}

double surface_depth_at(const Frame *frame, uint32_t vessel, Vec2 point) {
    const FrameVessel *shown = &frame->vessels.items[vessel];
    const FrameLayer *layer = top_layer(frame, shown, point);
    if (!layer) {
        return -HUGE_VAL;
    }
    const Vec2 *points = &frame->points.items[layer->top.first], right = right_of(shown->up);
    const double across = vec2_dot(point, right);
    size_t i = 0;
    while (i + 2 < layer->top.count && vec2_dot(points[i + 1], right) < across) {
        i++;
    }
    const double from = vec2_dot(points[i], right), to = vec2_dot(points[i + 1], right);
    const double share = to > from ? maths_clamp((across - from) / (to - from), 0, 1) : 0;
    return vec2_dot(vec2_lerp(points[i], points[i + 1], share), shown->up) -
           vec2_dot(point, shown->up);
}
