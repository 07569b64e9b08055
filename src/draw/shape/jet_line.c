#include "draw/shape/jet_line.h"

#include "draw/shape/above/foot.h"
#include "draw/shape/above/root.h"
#include "draw/shape/effect/easel.h"
#include "draw/shape/nappe.h"
#include "draw/shape/particles/landing.h"
#include "draw/shape/vessel/profile.h"

// In its widths: how long a thread the tail of a stream of honey draws.
static const double THREAD = 14;

double jet_noise(const Shaper *shaper, const FrameStream *stream, double born, double period) {
    const double cycles =
        shaper->frame->loop > 0 ? maths_max(round(shaper->frame->loop / period), 1) : 0x1p40;
    const double position =
        born / (shaper->frame->loop > 0 ? shaper->frame->loop / cycles : period);
    const uint64_t seed = hash_mix(hash_mix(shaper->scene->seed, stream->from), stream->source);
    return chance_noise(seed, position, cycles);
}

StreamNode jet_node(const Shaper *shaper, const FrameStream *stream, uint32_t index) {
    const double step = shaper->pixel / 256, fine = shaper->pixel * 0x1p-20;
    StreamNode node = shaper->frame->nodes.items[stream->nodes.first + index];
    node.at = vec2_scale(vec2(round(node.at.x / fine), round(node.at.y / fine)), fine);
    node.width = step * ceil(node.width / step);
    return node;
}

static double least_width(const Shaper *shaper) {
    return shaper->style->pixelated ? 1.05 * shaper->pixel : 0;
}

static JetPoint point_of(const Shaper *shaper, const FrameStream *stream, Vec2 at, double width,
                         double born) {
    if (shaper->style->flutter > 0) {
        const double unsteady = maths_smoothstep(0.03, 0.25, shaper->frame->time - born);
        width *=
            1 + 0.16 * shaper->style->flutter * unsteady * jet_noise(shaper, stream, born, 0.022);
    }
    return (JetPoint){.ribbon = {at, maths_max(width, least_width(shaper))}, .born = born};
}

// Pieces of a few pixels, so that the width can vary between nodes.
static JetLine trace_line(const Shaper *shaper, const FrameStream *stream) {
    JetLine line = {0};
    StreamNode a = jet_node(shaper, stream, 0);
    ARRAY_PUSH(&line, point_of(shaper, stream, a.at, a.width, a.born));
    for (uint32_t i = 1; i < stream->nodes.count; i++) {
        const StreamNode b = jet_node(shaper, stream, i);
        const double length = vec2_distance(a.at, b.at);
        const uint32_t pieces = (uint32_t)maths_min(ceil(length / (5 * shaper->line)), 8);
        for (uint32_t piece = 1; piece <= pieces; piece++) {
            const double t = (double)piece / pieces;
            ARRAY_PUSH(&line,
                       point_of(shaper, stream, vec2_lerp(a.at, b.at, t),
                                maths_lerp(a.width, b.width, t), maths_lerp(a.born, b.born, t)));
        }
        a = b;
    }
    return line;
}

// Thick liquid does not break off square.
static void draw_out_tail(const Shaper *shaper, const FrameStream *stream, JetLine *line) {
    const double thick = liquid_thickness(&shaper->scene->liquids.items[stream->liquid]);
    const double length = THREAD * thick * thick * line->items[0].ribbon.width;
    double run = 0;
    for (size_t i = 0; i + 1 < line->count && run < length; i++) {
        RibbonPoint *point = &line->items[i].ribbon;
        const double kept = maths_lerp(1, 0.1 + 0.9 * maths_smoothstep(0, length, run), thick);
        point->width = maths_max(kept * point->width, least_width(shaper));
        run += vec2_distance(point->at, line->items[i + 1].ribbon.at);
    }
}

// So that a ripple opens no gap.
static double dip_of(const Shaper *shaper, const FrameStream *stream) {
    const bool dips = stream->landed && stream->into != FRAME_NONE &&
                      shaper->frame->vessels.items[stream->into].layers.count > 0;
    return dips ? maths_min(0.05 * profile_of(shaper, stream->into)->size,
                            0.35 * shaper->frame->vessels.items[stream->into].height)
                : 0;
}

static void set_sides(JetLine *line) {
    SCOPED RibbonPoint *plain = mem_resize(NULL, line->count, sizeof *plain);
    for (size_t i = 0; i < line->count; i++) {
        plain[i] = line->items[i].ribbon;
    }
    for (size_t i = 0; i < line->count; i++) {
        JetPoint *point = &line->items[i];
        if (point->side.x == 0 && point->side.y == 0) {
            point->side = vec2_left(ribbon_direction(plain, line->count, i));
        }
    }
}

DrawnJet jet_draw(const Shaper *shaper, const FrameStream *stream) {
    DrawnJet jet = {.line = trace_line(shaper, stream),
                    .landing = landing_of(shaper->scene, shaper->frame, stream)};
    jet.dip = jet.landing ? landing_dip(shaper, jet.landing) : dip_of(shaper, stream);
    if (!stream->attached) {
        draw_out_tail(shaper, stream, &jet.line);
    }
    if (shaper_is_above(shaper)) {
        const bool rooted = root_is_needed(shaper, stream) && jet.line.count > 1;
        if (!rooted) {
            nappe_fit(shaper, stream, &jet.line);
        }
        for (size_t i = 0; i < jet.line.count; i++) {
            RibbonPoint *point = &jet.line.items[i].ribbon;
            point->at = pitch_project(shaper->pitch, point->at, 0);
        }
        if (rooted) {
            jet.tongue = root_fit(shaper, stream, jet_node(shaper, stream, 0), &jet.line);
        }
        if (stream->landed || jet.landing) {
            jet.trim = foot_fit(shaper, &jet.line, jet.dip > 0);
        }
    } else {
        if (jet.dip > 0) {
            const StreamNode last = jet_node(shaper, stream, stream->nodes.count - 1);
            const Vec2 along = vec2_unit(
                jet.landing
                    ? last.velocity
                    : vec2_sub(last.at, jet_node(shaper, stream, stream->nodes.count - 2).at));
            ARRAY_PUSH(&jet.line, point_of(shaper, stream, vec2_along(last.at, along, jet.dip),
                                           last.width, last.born));
        }
        nappe_fit(shaper, stream, &jet.line);
    }
    set_sides(&jet.line);
    return jet;
}

Box jet_bounds(const Shaper *shaper, const FrameStream *stream) {
    const StreamNode *nodes = shaper->frame->nodes.items + stream->nodes.first;
    const double reach = nappe_reach(shaper, stream);
    Box bounds = box_grow((Box){nodes[0].at, nodes[0].at}, reach);
    for (uint32_t i = 0; i < stream->nodes.count; i++) {
        bounds = box_union(bounds, box_grow((Box){nodes[i].at, nodes[i].at}, 2.2 * nodes[i].width));
    }
    const StreamNode *landing = landing_of(shaper->scene, shaper->frame, stream);
    const double dip = landing ? landing_reach(shaper->scene, landing) : dip_of(shaper, stream);
    bounds = box_grow(bounds, dip + 3 * shaper->line);
    if (!shaper_is_above(shaper)) {
        return bounds;
    }
    bounds = pitch_bounds(shaper->pitch, bounds, reach + 2 * nodes[stream->nodes.count - 1].width);
    return root_is_needed(shaper, stream) ? box_union(bounds, root_bounds(shaper, stream)) : bounds;
}
