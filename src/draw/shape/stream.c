// Falling liquid, as ribbons.
#include "draw/shape/above/stream_view.h"
#include "draw/shape/jet_line.h"
#include "draw/shape/objects.h"
#include "draw/shape/particles/landing.h"
#include "draw/shape/stream_owner.h"
#include "draw/shape/vessel/profile.h"

enum { MOST_STOPS = 24 };

// The colour changes along a stream when one layer follows another over the lip.
static void set_colors(const Shaper *shaper, const StreamNode *nodes, size_t node_count,
                       StreamShape *shape) {
    const Vec2 from = nodes[0].at, to = nodes[node_count - 1].at;
    const Vec2 along = vec2_sub(to, from);
    GradientStop stops[MOST_STOPS] = {{0, nodes[0].color}};
    size_t count = 1;
    for (size_t i = 1; i < node_count && count + 2 <= MOST_STOPS; i++) {
        if (color_pack(nodes[i].color) == color_pack(nodes[i - 1].color)) {
            continue;
        }
        for (size_t k = i - 1; k <= i; k++) {
            const double at = vec2_dot(vec2_sub(nodes[k].at, from), along) /
                              maths_max(vec2_dot(along, along), 1e-12);
            stops[count] = (GradientStop){maths_clamp(at, stops[count - 1].at, 1), nodes[k].color};
            count++;
        }
    }
    shape->stops = SHAPE_ARRAY(shaper, stops, count);
    shape->stop_count = count;
}

static void set_points(const Shaper *shaper, const FrameStream *stream, const JetLine *line,
                       StreamShape *shape) {
    const Style *style = shaper->style;
    SCOPED StreamPoint *points = mem_resize(NULL, line->count, sizeof *points);
    for (size_t i = 0; i < line->count; i++) {
        const JetPoint *point = &line->items[i];
        const double noise = style->flutter > 0 && style->shading == SHADING_SMOOTH
                                 ? style->flutter * jet_noise(shaper, stream, point->born, 0.025)
                                 : 0;
        points[i] = (StreamPoint){point->ribbon.at,    point->side,
                                  point->ribbon.width, 1 + 0.7 * (1 - point->pooled) * noise,
                                  point->pooled,       point->proud};
    }
    shape->points = SHAPE_ARRAY(shaper, points, line->count);
    shape->count = line->count;
}

static StreamTrim trim_in_vessel(const Shaper *shaper, uint32_t vessel, const StreamNode *last,
                                 double dip) {
    const GlassProfile *profile = profile_of(shaper, vessel);
    const Pose pose = shaper->frame->vessels.items[vessel].pose;
    const Vec2 own = pose_to_own(pose, last->at);
    const double radius = last->width + dip + 3 * shaper->line;
    if (outline_contains(profile->shape->outside, own)) {
        return (StreamTrim){last->at, radius, pose, profile->open};
    }
    // On a brimful vessel, only a stream that is wider than that is deep reaches the glass. What is
    // kept goes only so far above the mouth.
    const Vec2 center =
        vec2_along(last->at, shaper->frame->up, maths_min(0.9 * profile->size - radius, 0));
    return last->width > box_size(profile->shape->bounds).y && outline_contains(profile->open, own)
               ? (StreamTrim){center, radius, pose, profile->open}
               : (StreamTrim){0};
}

static StreamShape shape_of(const Shaper *shaper, const FrameStream *stream, const DrawnJet *jet) {
    const uint32_t count = stream->nodes.count;
    StreamShape shape = {.up = shaper->frame->up,
                         .clarity = shaper->scene->liquids.items[stream->liquid].clarity,
                         .glow = shaper->scene->liquids.items[stream->liquid].glow};
    SCOPED StreamNode *nodes = mem_resize(NULL, count, sizeof *nodes);
    SCOPED Vec2 *seen = mem_resize(NULL, count, sizeof *seen);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = jet_node(shaper, stream, i);
        seen[i] = pitch_project(shaper->pitch, nodes[i].at, 0);
        shape.widest = maths_max(shape.widest, nodes[i].width);
    }
    shape.nodes = shaper_outline(shaper, (Outline){seen, count});
    if (shaper_is_above(shaper)) {
        shape.trim = jet->trim;
    } else if (jet->landing) {
        shape.trim = landing_trim(shaper, jet->landing, jet->dip);
    } else if (stream->landed && stream->into != FRAME_NONE) {
        shape.trim = trim_in_vessel(shaper, stream->into, &nodes[count - 1], jet->dip);
    }
    set_points(shaper, stream, &jet->line, &shape);
    set_colors(shaper, nodes, count, &shape);
    return shape;
}

static void add_stream(const Shaper *shaper, const FrameStream *stream) {
    const Box bounds = jet_bounds(shaper, stream);
    const bool above = shaper_is_above(shaper);
    if (!shaper_wants(shaper, PASS_STREAM, bounds) &&
        !(above && shaper_wants(shaper, PASS_LIQUID, bounds))) {
        return;
    }
    DrawnJet jet = jet_draw(shaper, stream);
    const StreamShape shape = shape_of(shaper, stream, &jet);
    ARRAY_FREE(&jet.line);
    const DrawItem item = {
        .shape = SHAPE_OF(shaper, SHAPE_STREAM, &shape), .pass = PASS_STREAM, .bounds = bounds};
    shaper_add(shaper, item);
    if (jet.tongue.layers) {
        shaper_add(shaper,
                   (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_TONGUE, &jet.tongue),
                              .pass = PASS_LIQUID,
                              .bounds = box_grow(area_bounds(jet.tongue.face), 4 * shaper->line)});
    }
    if (above) {
        stream_view_add_end(shaper, stream, item, jet.landing);
    }
}

void stream_shapes(const Shaper *shaper) {
    const Scene *scene = shaper->scene;
    for (size_t i = 0; i < shaper->frame->streams.count; i++) {
        const FrameStream *stream = &shaper->frame->streams.items[i];
        const Shaper own = shaper_for(shaper, stream_object(scene, stream));
        if (stream->nodes.count > 0) {
            add_stream(&own, stream);
        }
    }
}
