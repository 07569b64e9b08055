#include "sim/levels/felt.h"

// Velocities are measured over this share of a step.
static const double GLANCE = 1e-4;
// Less than this share of gravity is the error of that measure, and counts as none.
static const double WEIGHTLESS = 1e-3;
// After a jolt downwards, at least this share of gravity is taken to be left.
static const double LEAST_AFTER_JOLT = 0.25;

static Vec2 velocity_at(const Placement *placement, Vec2 own, double time, double glance) {
    const double end = maths_max(time, glance);
    const Vec2 from = pose_to_world(placement_pose(placement, end - glance), own);
    return vec2_scale(vec2_sub(pose_to_world(placement_pose(placement, end), own), from),
                      1 / glance);
}

Vec2 felt_acceleration(const Placement *placement, Vec2 own, const TimeStep *moment) {
    if (placement_is_still(placement)) {
        return vec2(0, 0);
    }
    const double glance = GLANCE * moment->timestep;
    const Vec2 from = velocity_at(placement, own, moment->time, glance);
    const Vec2 to = velocity_at(placement, own, moment->time + moment->timestep, glance);
    const Vec2 gained = vec2_scale(vec2_sub(to, from), 1 / moment->timestep);
    return vec2_length(gained) > 1e-5 * moment->gravity + 1e-3 ? gained : vec2(0, 0);
}

// Turning about a point of its own only stirs waves, so it counts by the nearest to its pivot.
static Vec2 acceleration_of(const Tank *tank, const TimeStep *moment) {
    const Vessel *vessel = tank->vessel;
    const Placement *placement = &vessel->placement;
    if (!tank->restless || tank->scene->physics == PHYSICS_IDEAL ||
        tank->state.pour != SCENE_NONE) {
        return vec2(0, 0);
    }
    const Box own = box_include(tank->glass->bounds, vec2(0, 0));
    const Vec2 point = vec2(maths_clamp(placement->pivot.x, own.low.x, own.high.x),
                            maths_clamp(placement->pivot.y, own.low.y, own.high.y));
    return vec2_scale(felt_acceleration(placement, point, moment), vessel->slosh);
}

Vec2 felt_follow(Tank *tank, const TimeStep *moment) {
    TankState *state = &tank->state;
    Vec2 *eased = state->acceleration;
    const Vec2 plain = pose_unturn(state->to, moment->up);
    const Vec2 now = pose_unturn(state->to, acceleration_of(tank, moment));
    state->gravity = moment->gravity;
    state->leans[0] = state->leans[1];
    const double left =
        vec2_dot(now, now) + vec2_dot(eased[0], eased[0]) + vec2_dot(eased[1], eased[1]);
    if (left < 1e-10 || state->pour != SCENE_NONE) {
        eased[0] = eased[1] = state->leans[1] = vec2(0, 0);
        return plain;
    }
    // The plane follows as the slowest wave would if it did not swing; the waves add the swing.
    const double pull = maths_max(moment->gravity, vec2_length(now));
    const double turn = sqrt(pull * MATHS_PI / box_size(tank->glass->bounds).x) * moment->timestep;
    eased[0] = vec2_lerp(eased[0], now, turn / (1 + turn));
    eased[1] = vec2_lerp(eased[1], eased[0], turn / (1 + turn));

    const Vec2 support = vec2_along(now, plain, moment->gravity);
    Vec2 steady = vec2_along(eased[1], plain, moment->gravity);
    const double least = LEAST_AFTER_JOLT * moment->gravity;
    if (vec2_dot(support, plain) > least) {
        steady = vec2_along(steady, plain, maths_max(least - vec2_dot(steady, plain), 0));
    }
    const double none = WEIGHTLESS * moment->gravity;
    const Vec2 up = vec2_length(steady) > none ? vec2_unit(steady) : state->up;
    state->gravity = vec2_dot(support, up) > none ? vec2_dot(support, up) : 0;
    state->leans[1] = vec2_sub(up, plain);
    return up;
}
