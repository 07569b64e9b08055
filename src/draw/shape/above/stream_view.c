#include "draw/shape/above/stream_view.h"

#include "draw/shape/above/glass_view.h"
#include "draw/shape/above/root.h"
#include "draw/shape/jet_line.h"
#include "draw/shape/stream_owner.h"
#include "draw/shape/vessel/profile.h"

// The vessel whose surface may show behind the end of a stream; FRAME_NONE if there is none.
static uint32_t vessel_behind(const Shaper *shaper, const FrameStream *stream, Vec2 end) {
    for (uint32_t i = 0;
         i < shaper->frame->vessels.count && stream->into == FRAME_NONE && !stream->landed; i++) {
        const FrameVessel *state = &shaper->frame->vessels.items[i];
        const Glassware *shape = shaper->scene->vessels.items[i].shape;
        const double above = (end.y - state->level) * shaper->pitch.cosine;
        if (state->layers.count > 0 && above > 0 &&
            above < glassware_half_depth(shape) * shaper->pitch.sine &&
            (stream->source == STREAM_TAP || stream->from != i)) {
            const Box box = box_posed(shape->bounds, state->pose);
            if (end.x > box.low.x && end.x < box.high.x) {
                return i;
            }
        }
    }
    return stream->into;
}

void stream_view_add_end(const Shaper *shaper, const FrameStream *stream, DrawItem item,
                         bool on_particles) {
    const StreamNode *end =
        &shaper->frame->nodes.items[stream->nodes.first + stream->nodes.count - 1];
    const uint32_t vessel = vessel_behind(shaper, stream, end->at);
    Shaper own = *shaper;
    double half_depth = shaper->scene->depth / 2, surface = end->at.y;
    if (!on_particles) {
        if (vessel == FRAME_NONE || shaper->frame->vessels.items[vessel].layers.count == 0 ||
            !(shaper_opacity(shaper, shaper->scene->vessels.items[vessel].object) > 0)) {
            return;
        }
        const FrameVessel *state = &shaper->frame->vessels.items[vessel];
        half_depth = 1.15 * glassware_half_depth(shaper->scene->vessels.items[vessel].shape);
        surface = stream->landed ? surface : state->level;
        // A clear stream is twice as dense where this stands above the surface's far edge.
        if (stream->landed && shaper->scene->liquids.items[stream->liquid].clarity > 0 &&
            !shaper->style->pixelated && state->pose.cosine == 1) {
            const Shaper holder = shaper_for(shaper, shaper->scene->vessels.items[vessel].object);
            const Mould mould = glass_above_mould(
                glass_above(&holder, profile_of(&holder, vessel), state->pose), state->pose.origin);
            const double inwards = end->at.x < state->pose.origin.x ? end->width : -end->width;
            const double here =
                mould_half_depth(&mould, vec2(end->at.x + inwards,
                                              maths_min(surface, state->level) - shaper->pixel));
            half_depth = here > 0 ? here : half_depth;
        }
        own.plane = (Plane)state->plane;
    }
    item.pass = PASS_LIQUID;
    item.bounds.high.y = maths_min(item.bounds.high.y,
                                   pitch_project(shaper->pitch, vec2(0, surface), -half_depth).y);
    StreamShape shape = *(const StreamShape *)item.shape.data;
    while (shape.count > 3 &&
           shape.points[2].at.y - 2 * shape.widest > item.bounds.high.y + 3 * shaper->line) {
        shape.points++;
        shape.count--;
    }
    if (!box_is_empty(item.bounds)) {
        shape.points = SHAPE_ARRAY(shaper, shape.points, shape.count);
        item.shape = SHAPE_OF(shaper, SHAPE_STREAM, &shape);
        shaper_add(&own, item);
    }
}

// Less its soft edges.
static double solid_width(const Shaper *shaper, const JetPoint *point) {
    const double width = point->ribbon.width;
    return shaper->style->pixelated ? width : maths_max(width - shaper->pixel, 0.7 * width);
}

Area stream_view_silhouettes(const Shaper *shaper, Box box) {
    const Frame *frame = shaper->frame;
    SCOPED_BY(loops_free) Loops loops = {0};
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        const Shaper own = shaper_for(shaper, stream_object(shaper->scene, stream));
        if (stream->nodes.count == 0 || !box_overlaps(jet_bounds(&own, stream), box)) {
            continue;
        }
        SCOPED JetLine line = jet_draw(&own, stream).line;
        SCOPED RibbonPoint *points = mem_resize(NULL, line.count, sizeof *points);
        SCOPED Vec2 *sides = mem_resize(NULL, line.count, sizeof *sides);
        for (size_t k = 0; k < line.count; k++) {
            points[k] = (RibbonPoint){line.items[k].ribbon.at, solid_width(&own, &line.items[k])};
            sides[k] = line.items[k].side;
        }
        ribbon_outline_across(points, sides, line.count, &loops.points);
        loops_close(&loops);
    }
    return shaper_area(shaper, &loops);
}

Area stream_view_roots(const Shaper *shaper, uint32_t vessel) {
    const Frame *frame = shaper->frame;
    SCOPED_BY(loops_free) Loops loops = {0};
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        if (stream->from != vessel || stream->nodes.count == 0 || !root_is_needed(shaper, stream)) {
            continue;
        }
        SCOPED JetLine line = jet_draw(shaper, stream).line;
        size_t count = 1;
        while (count < line.count && line.items[count].pooled > 0) {
            count++;
        }
        // Out along one side and back along the other, with square ends.
        for (size_t k = 0; k < 2 * count; k++) {
            const JetPoint *point = &line.items[k < count ? k : 2 * count - 1 - k];
            ARRAY_PUSH(&loops.points,
                       vec2_along(point->ribbon.at, point->side,
                                  (k < count ? -0.5 : 0.5) * solid_width(shaper, point)));
        }
        loops_close(&loops);
    }
    return shaper_area(shaper, &loops);
}
