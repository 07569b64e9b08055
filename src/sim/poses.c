#include "sim/state.h"

Pose pose_of_vessel(const World *world, uint32_t vessel, double time) {
    const Tank *tank = &world->tanks[vessel];
    const uint32_t pour = tank->state.pour;
    if (pour != SCENE_NONE && time > world->scene->pours.items[pour].time) {
        // Only the planned tilt is known to be clear, so it holds even if a stray drop got in.
        const Pour *plan = &world->scene->pours.items[pour];
        return pour_pose(world->scene, plan, plan->foreseen ? plan->reach : world->pours[pour].tilt,
                         time);
    }
    return tank->restless ? placement_pose(&tank->vessel->placement, time) : tank->state.to;
}

Pose pose_of_source(const World *world, const Jet *jet, double time) {
    if (jet->source == STREAM_PIPE) {
        const uint32_t wall = world->scene->pipes.items[jet->from].wall;
        return placement_pose(&world->scene->walls.items[wall].placement, time);
    }
    return jet->source == STREAM_TAP
               ? pose_make(track_point(&world->scene->taps.items[jet->from].at, time), 0)
               : pose_of_vessel(world, jet->from, time);
}
