#include "draw/shape/tap.h"

#include "draw/shape/objects.h"

Pose tap_pose(const Tap *tap, double time) {
    const Vec2 flow = vec2_unit(track_point(&tap->velocity, time));
    const Vec2 back = vec2_dot(flow, flow) > 0 ? vec2_scale(flow, -1) : vec2(0, 1);
    return (Pose){track_point(&tap->at, time), 0, back.y, -back.x};
}

void tap_shapes(const Shaper *shaper, uint32_t object) {
    const Object *described = &shaper->scene->objects.items[object];
    const Tap *tap = &shaper->scene->taps.items[described->index];
    const NozzleShape nozzle = {tap_pose(tap, shaper->frame->time), tap->width};
    const Box opening = {nozzle.pose.origin, nozzle.pose.origin};
    if (described->visible) {
        shaper_add(shaper,
                   (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_NOZZLE, &nozzle),
                              .pass = PASS_FRONT,
                              .bounds = box_grow(opening, 2.3 * tap->width + shaper->line)});
    }
}
