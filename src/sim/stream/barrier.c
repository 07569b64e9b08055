#include "sim/stream/barrier.h"

// From the nearest point of the line to `point`.
static Vec2 offset_from(const Barrier *barrier, Vec2 point) {
    const Outline line = barrier->line;
    Vec2 offset = vec2_sub(point, line.points[0]);
    double least = vec2_dot(offset, offset);
    for (size_t i = 0; i < outline_edge_count(line, barrier->closed); i++) {
        const Vec2 away =
            vec2_sub(point, segment_nearest(line.points[i], outline_next(line, i), point));
        if (vec2_dot(away, away) < least) {
            least = vec2_dot(away, away);
            offset = away;
        }
    }
    return offset;
}

bool barrier_stride(const Barrier *barrier, Slide *slide) {
    const double length = vec2_length(slide->rest);
    if (length == 0) {
        return false;
    }
    const double distance = vec2_length(offset_from(barrier, slide->at));
    const double free = distance - barrier->reach;
    const double stride =
        maths_min(length, maths_max(free, maths_max(distance / 2, barrier->reach / 64)));
    slide->at = vec2_along(slide->at, slide->rest, stride / length);
    slide->rest = vec2_scale(slide->rest, 1 - stride / length);
    slide->touched = false;
    if (stride <= free) {
        return true;
    }
    // A parcel that starts too near, as one from this very rim does, is eased out.
    const double reach = maths_min(barrier->reach, distance + stride / 4);
    const Vec2 offset = offset_from(barrier, slide->at);
    const double sunk = reach - vec2_length(offset);
    if (sunk > 0) {
        slide->touched = true;
        slide->normal = vec2_unit(offset);
        slide->at = vec2_along(slide->at, slide->normal, sunk);
        slide->rest = vec2_along(slide->rest, slide->normal,
                                 maths_max(-vec2_dot(slide->rest, slide->normal), 0));
    }
    return true;
}

bool barrier_separates(const Barrier *barrier, Vec2 a, Vec2 b) {
    const Outline line = barrier->line;
    double t = 0;
    for (size_t i = 0; i < outline_edge_count(line, barrier->closed); i++) {
        if (segments_cross(a, b, line.points[i], outline_next(line, i), &t)) {
            return true;
        }
    }
    return false;
}
