// A tap, or a stream that turns into particles, lines up a whole step's worth of them behind its
// end. A frame between two steps holds them there, where the nozzle or the stream is drawn instead.
#pragma once

#include "frame/frame.h"
#include "scene/scene.h"

typedef struct Queue {
    uint32_t object; // that its particles come from
    Vec2 end, ahead;
    double half_width, timestep;
} Queue;

typedef ARRAY(Queue) Queues;

Queues queues_find(const Scene *scene, const Frame *frame);
// How much of a particle is drawn. It grows over the last `spacing` of its queue, or it would pop.
double queues_show(const Queues *queues, const FrameParticle *particle, double spacing);
