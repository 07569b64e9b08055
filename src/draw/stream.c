#include "draw/stream.h"

#include "base/hash.h"
#include "draw/palette.h"
#include "draw/particles/landing.h"
#include "draw/tongue.h"
#include "draw/vessel/subject.h"
#include "draw/vessel/vessel.h"

enum { MOST_STOPS = 24 };

// A stream as it is drawn.
typedef struct Jet {
    const FrameStream *stream;
    const StreamNode *nodes;
    size_t node_count;
    JetLine line;
} Jet;

typedef Color Tone(Color color, double amount);

// Smooth noise from -1 to 1 that travels with the liquid, and repeats with a loop.
static double carried_noise(const Canvas *canvas, const Jet *jet, double born, double period) {
    const double cycles = canvas->loop > 0 ? maths_max(round(canvas->loop / period), 1) : 0x1p40;
    const double position = born / (canvas->loop > 0 ? canvas->loop / cycles : period);
    const uint64_t seed =
        hash_mix(hash_mix(canvas->scene->seed, jet->stream->from), jet->stream->source);
    double values[2];
    for (int32_t i = 0; i < 2; i++) {
        const double cell = floor(position) + i;
        values[i] = hash_unit(hash_mix(seed, (uint64_t)(cell - cycles * floor(cell / cycles))));
    }
    return 2 * maths_lerp(values[0], values[1],
                          maths_smoothstep(0, 1, position - floor(position))) -
           1;
}

// A steady flow wavers by a nanolitre, which must not count as a change.
static StreamNode steadied(const Canvas *canvas, StreamNode node) {
    const double step = canvas->pixel / 256, fine = canvas->pixel * 0x1p-20;
    node.at = vec2_scale(vec2(round(node.at.x / fine), round(node.at.y / fine)), fine);
    node.width = step * ceil(node.width / step);
    return node;
}

static void add_point(const Canvas *canvas, Jet *jet, Vec2 at, double width, double born) {
    const bool lively = canvas->style == STYLE_GLASS || canvas->style == STYLE_TOON;
    if (lively) {
        const double unsteady = maths_smoothstep(0.03, 0.25, canvas->frame->time - born);
        width *= 1 + 0.16 * unsteady * carried_noise(canvas, jet, born, 0.022);
    }
    const double least = canvas->style == STYLE_PIXEL ? 1.05 * canvas->pixel : 0;
    ARRAY_PUSH(&jet->line, (JetPoint){{at, maths_max(width, least)}, born, 0, 0});
}

// Pieces of a few pixels, so that the width can vary between nodes.
static void trace_line(const Canvas *canvas, Jet *jet) {
    add_point(canvas, jet, jet->nodes[0].at, jet->nodes[0].width, jet->nodes[0].born);
    for (size_t i = 1; i < jet->node_count; i++) {
        const StreamNode *a = &jet->nodes[i - 1], *b = &jet->nodes[i];
        const double length = vec2_distance(a->at, b->at);
        const uint32_t pieces = (uint32_t)maths_min(ceil(length / (5 * canvas->line)), 8);
        for (uint32_t piece = 1; piece <= pieces; piece++) {
            const double t = (double)piece / pieces;
            add_point(canvas, jet, vec2_lerp(a->at, b->at, t), maths_lerp(a->width, b->width, t),
                      maths_lerp(a->born, b->born, t));
        }
    }
}

static RibbonPoint *ribbon_of(const Jet *jet) {
    RibbonPoint *ribbon = mem_alloc(jet->line.count, sizeof *ribbon);
    for (size_t i = 0; i < jet->line.count; i++) {
        ribbon[i] = jet->line.items[i].ribbon;
    }
    return ribbon;
}

// Adds the stream to the path, narrowed to a share of its width and moved towards the light. At a
// lip it moves right up to the edge, where it meets the light band of the pool.
static void jet_path(const Canvas *canvas, const Jet *jet, double share, double shift) {
    const size_t count = jet->line.count;
    RibbonPoint *whole = ribbon_of(jet), *part = ribbon_of(jet);
    for (size_t i = 0; i < count; i++) {
        const JetPoint *point = &jet->line.items[i];
        const Vec2 side = vec2_left(ribbon_direction(whole, count, i));
        const double lit = shift * vec2_dot(side, vec2(-0.8, 0.6));
        double width = share * part[i].width;
        if (share < 0.3 && canvas->style == STYLE_GLASS) {
            width *= 1 + 0.7 * (1 - point->pooled) * carried_noise(canvas, jet, point->born, 0.025);
        }
        double across = lit * part[i].width;
        if (shift > 0) {
            const double band = maths_clamp(point->proud + canvas->pixel, width, part[i].width);
            width = maths_lerp(width, band, point->pooled);
            const double edge = (part[i].width - width) / 2 * vec2_dot(side, canvas->frame->up);
            across = maths_lerp(across, edge, point->pooled);
        }
        part[i] = (RibbonPoint){vec2_along(part[i].at, side, across), width};
    }
    Points polygon = {0};
    ribbon_outline(part, count, &polygon);
    canvas_path(canvas, outline_of(&polygon), true);
    ARRAY_FREE(&polygon);
    mem_free(whole);
    mem_free(part);
}

// The colour changes along a stream when one layer follows another over the lip.
static void use_color(const Canvas *canvas, const Jet *jet, Tone *tone, double amount) {
    const Vec2 from = jet->nodes[0].at, to = jet->nodes[jet->node_count - 1].at;
    const Vec2 along = vec2_sub(to, from);
    GradientStop stops[MOST_STOPS] = {{0, tone(jet->nodes[0].color, amount)}};
    size_t count = 1;
    for (size_t i = 1; i < jet->node_count && count + 2 <= MOST_STOPS; i++) {
        if (color_pack(jet->nodes[i].color) == color_pack(jet->nodes[i - 1].color)) {
            continue;
        }
        for (size_t k = i - 1; k <= i; k++) {
            const double at = vec2_dot(vec2_sub(jet->nodes[k].at, from), along) /
                              maths_max(vec2_dot(along, along), 1e-12);
            stops[count] = (GradientStop){maths_clamp(at, stops[count - 1].at, 1),
                                          tone(jet->nodes[k].color, amount)};
            count++;
        }
    }
    if (count == 1) {
        canvas_color(canvas, stops[0].color);
    } else {
        canvas_linear(canvas, from, to, stops, count);
    }
}

static void fill_jet(const Canvas *canvas, const Jet *jet, Tone *tone, double amount, double share,
                     double shift) {
    use_color(canvas, jet, tone, amount);
    jet_path(canvas, jet, share, shift);
    cairo_fill(canvas->cairo);
}

static double widest(const Jet *jet) {
    double most = 0;
    for (size_t i = 0; i < jet->node_count; i++) {
        most = maths_max(most, jet->nodes[i].width);
    }
    return most;
}

static void paint_glass(const Canvas *canvas, const Jet *jet) {
    const double glow = canvas->scene->liquids.items[jet->stream->liquid].glow;
    for (int32_t ring = 0; ring < 6 && glow > 0; ring++) {
        jet_path(canvas, jet, 1.4 + 0.45 * ring, 0);
        canvas_fill(canvas, color_fade(jet->nodes[0].color, 0.06 * glow));
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    fill_jet(canvas, jet, palette_shade, 0.14, 1, 0);
    fill_jet(canvas, jet, glow > 0 ? palette_heat : palette_tint, 0.08 + 0.6 * glow, 0.68, 0.1);
    fill_jet(canvas, jet, palette_tint, 0.6, 0.18, 0.24);
}

static void widen(Jet *jet, double free_by, double pooled_by) {
    for (size_t i = 0; i < jet->line.count; i++) {
        JetPoint *point = &jet->line.items[i];
        point->ribbon.width =
            maths_max(point->ribbon.width + maths_lerp(free_by, pooled_by, point->pooled), 0);
    }
}

// The ink lies outside a falling stream, and moves inside to meet the ink of the pool.
static void paint_outlined(const Canvas *canvas, Jet *jet) {
    const bool toon = canvas->style == STYLE_TOON;
    const double ink = maths_min((toon ? 4.4 : 1.8) * canvas->line, widest(jet));
    widen(jet, ink, 0);
    jet_path(canvas, jet, 1, 0);
    canvas_fill(canvas, palette_ink());
    widen(jet, -ink, -ink);
    fill_jet(canvas, jet, palette_tint, toon ? 0 : 0.25, 1, 0);
    if (toon) {
        fill_jet(canvas, jet, palette_tint, 0.45, 0.32, 0.22);
    }
}

static void paint_nodes(const Canvas *canvas, const Jet *jet) {
    fill_jet(canvas, jet, color_fade, 0.45, 1, 0);
    for (size_t i = 0; i < jet->node_count; i++) {
        canvas_disc(canvas, jet->nodes[i].at, 1.3 * canvas->line);
    }
    canvas_fill(canvas, palette_white(1));
}

static void paint(const Canvas *canvas, Jet *jet) {
    if (canvas->style == STYLE_GLASS) {
        paint_glass(canvas, jet);
    } else if (canvas->style == STYLE_TOON || canvas->style == STYLE_DIAGRAM) {
        paint_outlined(canvas, jet);
    } else if (canvas->style == STYLE_DEBUG) {
        paint_nodes(canvas, jet);
    } else {
        fill_jet(canvas, jet, color_fade, 1, 1, 0);
    }
}

// How far a stream is carried on under a surface, so that a ripple opens no gap.
static double dip_of(const Canvas *canvas, const FrameStream *stream) {
    const bool dips = stream->landed && stream->into != FRAME_NONE &&
                      canvas->frame->vessels.items[stream->into].layers.count > 0;
    return dips ? maths_min(0.05 * look_of(canvas, stream->into)->size,
                            0.35 * canvas->frame->vessels.items[stream->into].height)
                : 0;
}

// Its round end must not show through the glass that it has landed on.
static void erase_beyond(const Canvas *canvas, const Jet *jet, double dip) {
    const Subject subject = subject_of(canvas, jet->stream->into);
    const StreamNode *last = &jet->nodes[jet->node_count - 1];
    if (!outline_contains(subject.shape->outside, pose_to_own(subject.pose, last->at))) {
        return;
    }
    cairo_save(canvas->cairo);
    canvas_disc(canvas, last->at, last->width + dip + 3 * canvas->line);
    cairo_clip(canvas->cairo);
    canvas_enter(canvas, subject.pose);
    canvas_path(canvas, outline_of(&subject.look->open), true);
    canvas_keep(canvas);
    cairo_restore(canvas->cairo);
    cairo_restore(canvas->cairo);
}

static void draw_stream(const Canvas *canvas, uint32_t index) {
    const FrameStream *stream = &canvas->frame->streams.items[index];
    StreamNode *nodes = mem_copy(canvas->frame->nodes.items + stream->nodes.first,
                                 stream->nodes.count, sizeof *nodes);
    for (uint32_t i = 0; i < stream->nodes.count; i++) {
        nodes[i] = steadied(canvas, nodes[i]);
    }
    Jet jet = {.stream = stream, .nodes = nodes, .node_count = stream->nodes.count};
    trace_line(canvas, &jet);
    const StreamNode *last = &jet.nodes[jet.node_count - 1];
    const StreamNode *landing = landing_of(canvas->scene, canvas->frame, stream);
    const double dip = landing ? landing_dip(canvas, landing) : dip_of(canvas, stream);
    if (dip > 0) {
        const Vec2 along = vec2_unit(
            landing ? last->velocity : vec2_sub(last->at, jet.nodes[jet.node_count - 2].at));
        add_point(canvas, &jet, vec2_along(last->at, along, dip), last->width, last->born);
    }
    tongue_shape(canvas, stream, &jet.line);
    paint(canvas, &jet);
    if (landing) {
        landing_trim(canvas, landing, dip);
    } else if (stream->landed && stream->into != FRAME_NONE) {
        erase_beyond(canvas, &jet, dip);
    }
    ARRAY_FREE(&jet.line);
    mem_free(nodes);
}

// A hash of all that draw_stream() reads from the frame, where the style has nothing that travels
// along a stream and it does not end in particles; else zero.
static uint64_t stream_state(Canvas styled, const FrameStream *stream, Style style) {
    if (style == STYLE_GLASS || style == STYLE_TOON ||
        landing_of(styled.scene, styled.frame, stream)) {
        return 0;
    }
    canvas_set_style(&styled, style);
    const Canvas *canvas = &styled;
    const Frame *frame = canvas->frame;
    const double facts[] = {stream->source, stream->from,           stream->into, stream->attached,
                            stream->landed, dip_of(canvas, stream), frame->up.x,  frame->up.y};
    uint64_t hash = hash_bytes(0, facts, sizeof facts);
    for (uint32_t n = 0; n < stream->nodes.count; n++) {
        const StreamNode node = steadied(canvas, frame->nodes.items[stream->nodes.first + n]);
        const double values[] = {node.at.x,    node.at.y,    node.width,  node.color.r,
                                 node.color.g, node.color.b, node.color.a};
        hash = hash_bytes(hash, values, sizeof values);
    }
    if (stream->into != FRAME_NONE) {
        hash = hash_bytes(hash, &frame->vessels.items[stream->into].pose, sizeof(Pose));
    }
    return stream->source == STREAM_TAP ? hash : hash_mix(hash, vessel_state(canvas, stream->from));
}

uint32_t stream_object(const Scene *scene, const FrameStream *stream) {
    return stream->source == STREAM_TAP ? scene->taps.items[stream->from].object
                                        : scene->vessels.items[stream->from].object;
}

void stream_list(const Canvas *canvas, DrawList *list) {
    const Scene *scene = canvas->scene;
    for (uint32_t i = 0; i < canvas->frame->streams.count; i++) {
        const FrameStream *stream = &canvas->frame->streams.items[i];
        Box bounds = box_empty();
        for (uint32_t n = 0; n < stream->nodes.count; n++) {
            const StreamNode *node = &canvas->frame->nodes.items[stream->nodes.first + n];
            bounds = box_union(bounds, box_grow((Box){node->at, node->at}, 2.2 * node->width));
        }
        if (!box_is_empty(bounds)) {
            const Vec2 source = canvas->frame->nodes.items[stream->nodes.first].at;
            bounds =
                box_union(bounds, box_grow((Box){source, source}, tongue_reach(canvas, stream)));
            const uint32_t object = stream_object(scene, stream);
            const StreamNode *landing = landing_of(scene, canvas->frame, stream);
            const double dip = landing ? landing_reach(scene, landing) : dip_of(canvas, stream);
            ARRAY_PUSH(list, (DrawItem){.object = object,
                                        .pass = PASS_STREAM,
                                        .draw = draw_stream,
                                        .index = i,
                                        .state = stream_state(*canvas, stream,
                                                              scene->objects.items[object].style),
                                        .bounds = box_grow(bounds, dip + 3 * canvas->line)});
        }
    }
}
