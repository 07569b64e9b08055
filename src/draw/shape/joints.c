// The ropes and the pins of bodies.
#include "draw/shape/body.h"
#include "draw/shape/extrusion.h"
#include "draw/shape/objects.h"

enum { ROPE_PIECES = 24 };

static void bow(Vec2 from, Vec2 to, Vec2 bulge, Vec2 points[ROPE_PIECES + 1]) {
    for (size_t i = 0; i <= ROPE_PIECES; i++) {
        const double t = (double)i / ROPE_PIECES;
        points[i] = vec2_along(vec2_lerp(from, to, t), bulge, 4 * t * (1 - t));
    }
}

// A slack rope keeps its length. It sags, or where it hangs nearly plumb it bows to one side.
static Outline lay_rope(Vec2 from, Vec2 to, double length, Vec2 up, Vec2 points[ROPE_PIECES + 1]) {
    const double plumb = fabs(vec2_dot(vec2_unit(vec2_sub(to, from)), up));
    const Vec2 way = vec2_along(vec2_scale(up, -1), vec2_left(up), -plumb * plumb * plumb);
    const Outline line = {points, ROPE_PIECES + 1};
    Interval depth = {0, vec2_distance(from, to) < 0.999 * length ? length : 0};
    for (int32_t round = 0; round < 16; round++) {
        const double middle = (depth.low + depth.high) / 2;
        bow(from, to, vec2_scale(way, middle), points);
        *(outline_length(line) < length ? &depth.low : &depth.high) = middle;
    }
    return line;
}

static void add_rope(const Shaper *shaper, const Body *body, Pose pose) {
    const Rope *rope = &body->rope;
    const Vec2 at = track_point(&rope->at, shaper->frame->time);
    const Vec2 end =
        rope->to == SCENE_NONE ? at : pose_to_world(shaper->frame->bodies.items[rope->to].pose, at);
    Vec2 points[ROPE_PIECES + 1];
    const Outline line =
        lay_rope(pose_to_world(pose, rope->from), end, rope->length, shaper->frame->up, points);
    const double size = vec2_length(box_size(outline_bounds(body->hull)));
    const RopeShape shape = {shaper_outline(shaper, line),
                             maths_clamp(0.035 * size, 2.5 * shaper->line, 5 * shaper->line),
                             rope->to == SCENE_NONE};
    shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_ROPE, &shape),
                                  .pass = PASS_FRONT,
                                  .bounds = box_grow(outline_bounds(line), 5 * shape.width)});
}

void rope_shapes(const Shaper *shaper) {
    for (size_t i = 0; i < shaper->frame->bodies.count; i++) {
        const Body *body = &shaper->scene->bodies.items[i];
        Shaper own;
        if (body->rope.length > 0 && body_shaper(shaper, i, &own)) {
            add_rope(&own, body, shaper->frame->bodies.items[i].pose);
        }
    }
}

static void add_pin(const Shaper *shaper, const Body *body, Pose pose) {
    const double room = outline_distance(body->hull, true, body->hinge.at);
    const PinShape pin = {pose_make(pose_to_world(pose, body->hinge.at), pose.angle),
                          maths_clamp(0.16 * room, 4 * shaper->line, 9 * shaper->line),
                          body->hinge.motor.count > 0};
    const Box at = {pin.pose.origin, pin.pose.origin};
    shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_PIN, &pin),
                                  .pass = PASS_FRONT,
                                  .bounds = box_grow(at, 3 * pin.radius)});
}

void pin_shapes(const Shaper *shaper) {
    for (size_t i = 0; i < shaper->frame->bodies.count; i++) {
        const Body *body = &shaper->scene->bodies.items[i];
        Shaper own;
        if (body->hinge.present && !body->front.image && body_shaper(shaper, i, &own)) {
            own = extrusion_front(&own, body->bulk.form == FORM_SLAB ? body->bulk.depth : 0);
            add_pin(&own, body, shaper->frame->bodies.items[i].pose);
        }
    }
}
