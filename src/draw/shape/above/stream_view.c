#include "draw/shape/above/stream_view.h"

#include "draw/shape/jet_line.h"
#include "draw/shape/stream_owner.h"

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

Area stream_view_silhouettes(const Shaper *shaper, Box box) {
    const Frame *frame = shaper->frame;
    Loops loops = {0};
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        const Shaper own = shaper_for(shaper, stream_object(shaper->scene, stream));
        if (stream->nodes.count == 0 || !box_overlaps(jet_bounds(&own, stream), box)) {
            continue;
        }
        JetLine line = jet_draw(&own, stream).line;
        SCOPED RibbonPoint *points = mem_resize(NULL, line.count, sizeof *points);
        SCOPED Vec2 *sides = mem_resize(NULL, line.count, sizeof *sides);
        const double inset = own.style->pixelated ? 0 : own.pixel;
        for (size_t k = 0; k < line.count; k++) {
            points[k] = line.items[k].ribbon;
            points[k].width = maths_max(points[k].width - inset, 0.7 * points[k].width);
            sides[k] = line.items[k].side;
        }
        ribbon_outline_across(points, sides, line.count, &loops.points);
        loops_close(&loops);
        ARRAY_FREE(&line);
    }
    const Area area = shaper_area(shaper, &loops);
    loops_free(&loops);
    return area;
}
