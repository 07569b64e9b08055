// Where a rigid thing is: the map from its own frame to the world.
#pragma once

#include "base/vec2.h"

typedef struct Pose {
    Vec2 origin;
    double angle; // degrees, counter-clockwise
    double cosine, sine;
} Pose;

static inline Pose pose_make(Vec2 origin, double degrees) {
    Pose pose = {origin, degrees, 1, 0};
    maths_sincos_degrees(degrees, &pose.sine, &pose.cosine);
    return pose;
}

static inline Vec2 pose_turn(Pose pose, Vec2 direction) {
    return vec2(pose.cosine * direction.x - pose.sine * direction.y,
                pose.sine * direction.x + pose.cosine * direction.y);
}

static inline Vec2 pose_unturn(Pose pose, Vec2 direction) {
    pose.sine = -pose.sine;
    return pose_turn(pose, direction);
}

static inline Vec2 pose_to_world(Pose pose, Vec2 own) {
    return vec2_add(pose.origin, pose_turn(pose, own));
}

static inline Vec2 pose_to_own(Pose pose, Vec2 world) {
    return pose_unturn(pose, vec2_sub(world, pose.origin));
}

// The pose at this angle that puts the point `own` on the point `world`.
static inline Pose pose_pinned(Vec2 own, Vec2 world, double degrees) {
    Pose pose = pose_make(world, degrees);
    pose.origin = vec2_sub(world, pose_turn(pose, own));
    return pose;
}
