#include "play/loop.h"

#include "play/loop_layers.h"
#include "play/loop_streams.h"
#include "scene/pour.h"

// Plans that end this near to where they began have come full circle.
static const double NEAR = 1e-6;

#define SWAP_ARRAYS(a, b)                                                                          \
    do {                                                                                           \
        const __typeof__(a) held = (a);                                                            \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

Loop loop_of(const Scene *scene, const Clip *clip) {
    const int64_t count = clip_frame_count(scene, clip);
    const double first = clip_frame_time(scene, clip, 0);
    const double start = scene_simulated_time(scene, first);
    const double last = scene_simulated_time(scene, clip_frame_time(scene, clip, count - 1));
    Loop loop = {.start = start + clip->warmup};
    if (count > 1 && last > start) {
        loop.period = (last - start) * (double)count / (double)(count - 1);
        loop.overlap = loop.period * clip->overlap / (clip->to - clip->from);
    }
    return loop;
}

double loop_share(Loop loop, double time) {
    const double end = loop.start + loop.period;
    return loop.overlap > 0 ? maths_smoothstep(end - loop.overlap, end, time) : 0;
}

static double turn_between(double from, double to) {
    return to - from - 360 * round((to - from) / 360);
}

static Pose pose_between(Pose a, Pose b, double share) {
    return pose_make(vec2_lerp(a.origin, b.origin, share),
                     a.angle + share * turn_between(a.angle, b.angle));
}

static bool is_mid_pour(const Scene *scene, uint32_t vessel, double time) {
    for (size_t i = 0; i < scene->pours.count; i++) {
        const Pour *pour = &scene->pours.items[i];
        if (pour->from == vessel && time > pour->time + NEAR &&
            time < pour_phase_start(pour, POUR_PHASES) - NEAR) {
            return true;
        }
    }
    return false;
}

static bool comes_full_circle(const Scene *scene, Loop loop, uint32_t vessel) {
    const double end = loop.start + loop.period;
    const Placement *placement = &scene->vessels.items[vessel].placement;
    const Pose a = placement_pose(placement, loop.start), b = placement_pose(placement, end);
    return vec2_distance(a.origin, b.origin) < NEAR &&
           fabs(turn_between(a.angle, b.angle)) < NEAR && !is_mid_pour(scene, vessel, loop.start) &&
           !is_mid_pour(scene, vessel, end);
}

static Vec2 blend_up(const Scene *scene, Loop loop, const Frame *frame, const Frame *earlier,
                     double share) {
    const double apart = vec2_distance(track_point(&scene->gravity, loop.start),
                                       track_point(&scene->gravity, loop.start + loop.period));
    const Vec2 up = vec2_unit(vec2_lerp(frame->up, earlier->up, share));
    return apart > NEAR && vec2_dot(up, up) > 0 ? up : frame->up;
}

// A motion that loops by itself is left as it was planned.
static void blend_vessels(const Scene *scene, Loop loop, Frame *frame, const Frame *earlier,
                          double share) {
    SCOPED_BY(frame_free) Frame blended = {.up = blend_up(scene, loop, frame, earlier, share)};
    // Compartments are not blended, and keep their points.
    if (frame->compartments.count > 0) {
        points_append(&blended.points, outline_of(&frame->points));
    }
    for (uint32_t i = 0; i < frame->vessels.count; i++) {
        FrameVessel vessel = frame->vessels.items[i];
        if (!comes_full_circle(scene, loop, i)) {
            vessel.pose = pose_between(vessel.pose, earlier->vessels.items[i].pose, share);
            vessel.lift = maths_lerp(vessel.lift, earlier->vessels.items[i].lift, share);
        }
        vessel.froth = maths_lerp(vessel.froth, earlier->vessels.items[i].froth, share);
        vessel.crest = maths_lerp(vessel.crest, earlier->vessels.items[i].crest, share);
        vessel.fizz = maths_lerp(vessel.fizz, earlier->vessels.items[i].fizz, share);
        vessel.crept = maths_lerp(vessel.crept, earlier->vessels.items[i].crept, share);
        // A vessel that speeds up feels a gravity that leans away from the scene's.
        const Vec2 lean = vec2_lerp(vec2_sub(vessel.up, frame->up),
                                    vec2_sub(earlier->vessels.items[i].up, earlier->up), share);
        vessel.up =
            vessel.compartments.count > 0 ? vessel.up : vec2_unit(vec2_add(blended.up, lean));
        const bool particles = scene->vessels.items[i].particles;
        if (particles) {
            const FrameVessel *other = &earlier->vessels.items[i];
            vessel.particles += (Volume)(share * (double)(other->particles - vessel.particles));
            vessel.level = maths_lerp(vessel.level, other->level, share);
            vessel.height = maths_lerp(vessel.height, other->height, share);
            vessel.slope = maths_lerp(vessel.slope, other->slope, share);
            vessel.layers = (Slice){0};
        }
        ARRAY_PUSH(&blended.vessels, vessel);
        if (!particles) {
            loop_layers_blend(scene->vessels.items[i].shape, frame, earlier, share, &blended);
        }
    }
    loop_streams_blend(frame, earlier, share, &blended);
    frame->up = blended.up;
    SWAP_ARRAYS(frame->vessels, blended.vessels);
    SWAP_ARRAYS(frame->layers, blended.layers);
    SWAP_ARRAYS(frame->points, blended.points);
    SWAP_ARRAYS(frame->streams, blended.streams);
    SWAP_ARRAYS(frame->nodes, blended.nodes);
}

// The earlier ones go on top, where they will be once the loop has started again.
static void blend_impacts(Frame *frame, const Frame *earlier, double share) {
    for (size_t i = 0; i < frame->impacts.count; i++) {
        frame->impacts.items[i].faded = share;
    }
    for (size_t i = 0; i < earlier->impacts.count; i++) {
        FrameImpact impact = earlier->impacts.items[i];
        impact.time += frame->time - earlier->time;
        impact.faded = 1 - share;
        ARRAY_PUSH(&frame->impacts, impact);
    }
    for (size_t i = 0; i < frame->puffs.count; i++) {
        frame->puffs.items[i].impact.faded = share;
    }
    for (size_t i = 0; i < earlier->puffs.count; i++) {
        FramePuff puff = earlier->puffs.items[i];
        puff.impact.time += frame->time - earlier->time;
        puff.impact.faded = 1 - share;
        ARRAY_PUSH(&frame->puffs, puff);
    }
}

void loop_blend(const Scene *scene, Loop loop, Frame *frame, Frame *earlier) {
    const double share = loop_share(loop, frame->time);
    blend_vessels(scene, loop, frame, earlier, share);
    blend_impacts(frame, earlier, share);
    for (size_t i = 0; i < frame->bodies.count; i++) {
        frame->bodies.items[i].pose =
            pose_between(frame->bodies.items[i].pose, earlier->bodies.items[i].pose, share);
    }
    for (size_t i = 0; i < frame->hollows.count; i++) {
        FrameHollow *hollow = &frame->hollows.items[i];
        const FrameHollow *other = &earlier->hollows.items[i];
        hollow->liquid = hollow->ml > 0 ? hollow->liquid : other->liquid;
        hollow->ml = maths_lerp(hollow->ml, other->ml, share);
    }
    SWAP_ARRAYS(frame->overlap, earlier->particles);
    frame->overlap_share = share;
}
