#include "draw/shape/particles/queue.h"

#include "draw/shape/particles/landing.h"
#include "draw/shape/stream_owner.h"
#include "draw/shape/tap.h"

Queues queues_find(const Scene *scene, const Frame *frame) {
    Queues queues = {0};
    for (size_t i = 0; i < scene->taps.count; i++) {
        const Tap *tap = &scene->taps.items[i];
        const Pose mouth = tap_pose(tap, frame->time);
        if (tap->particles) {
            ARRAY_PUSH(&queues, (Queue){tap->object, mouth.origin, pose_turn(mouth, vec2(0, -1)),
                                        0.6 * tap->width, scene->timestep});
        }
    }
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        const StreamNode *end = landing_of(scene, frame, stream);
        if (end) {
            const Vec2 ahead = vec2_unit(end->velocity);
            // Those in the last spacing are already part of what the stream lands on.
            ARRAY_PUSH(&queues, (Queue){stream_object(scene, stream),
                                        vec2_along(end->at, ahead, -scene->particles.spacing),
                                        ahead, 0.6 * end->width, scene->timestep});
        }
    }
    return queues;
}

double queues_show(const Queues *queues, const FrameParticle *particle, double spacing) {
    for (size_t i = 0; i < queues->count; i++) {
        const Queue *queue = &queues->items[i];
        const Vec2 way = vec2_sub(queue->end, vec2(particle->x, particle->y));
        const double behind = vec2_dot(way, queue->ahead);
        // By the step's end it may have struck something and turned, so its speed is what counts.
        const double length = vec2_length(vec2(particle->vx, particle->vy)) * queue->timestep;
        if (queue->object == particle->object && behind > 0 &&
            fabs(vec2_cross(way, queue->ahead)) < queue->half_width && behind < length) {
            return maths_smoothstep(maths_min(spacing, length), 0, behind);
        }
    }
    return 1;
}
