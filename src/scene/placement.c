#include "scene/placement.h"

enum { POSES_BETWEEN_KEYS = 48, POSES_OF_ONE_TRACK = 2000, MOST_POINTS_POSED = 2000000 };

// A thing that turns right round may point anywhere, so it counts as a disc about its pivot. So
// does one with too many points and keyframes to try.
static double turning_radius(const Placement *placement, Outline outline) {
    bool turns = placement->spin != 0 ||
                 (placement->at.count + placement->angle.count) * outline.count > MOST_POINTS_POSED;
    for (size_t i = 1; i < placement->angle.count; i++) {
        turns = turns || fabs(placement->angle.keys[i].value[0] -
                              placement->angle.keys[i - 1].value[0]) >= 360;
    }
    double radius = 0;
    for (size_t i = 0; i < outline.count && turns; i++) {
        radius = maths_max(radius, vec2_distance(outline.points[i], placement->pivot));
    }
    return radius;
}

Box placement_swept(const Placement *placement, Outline outline) {
    const double radius = turning_radius(placement, outline);
    if (radius > 0) {
        outline = (Outline){&placement->pivot, 1};
    }
    Box box = outline_bounds_posed(outline, placement_pose(placement, 0));
    const Track *tracks[] = {&placement->at, &placement->angle};
    for (size_t t = 0; t < COUNT_OF(tracks); t++) {
        const Keyframe *keys = tracks[t]->keys;
        const int32_t poses =
            tracks[t]->count * POSES_BETWEEN_KEYS > POSES_OF_ONE_TRACK ? 4 : POSES_BETWEEN_KEYS;
        for (size_t i = 1; i < tracks[t]->count; i++) {
            for (int32_t k = 1; k <= poses; k++) {
                const double time =
                    k == poses ? keys[i].time
                               : maths_lerp(keys[i - 1].time, keys[i].time, (double)k / poses);
                box =
                    box_union(box, outline_bounds_posed(outline, placement_pose(placement, time)));
            }
        }
    }
    return box_grow(box, radius);
}
