// Seamless loops. Towards its end, a loop turns into what leads up to its start: the world as it
// was one period before, or as it began if that is too early. Only the frames that are drawn
// change.
#pragma once

#include "frame/frame.h"
#include "scene/scene.h"

// In simulated seconds.
typedef struct Loop {
    double start, period; // no period means that it cannot loop: time stands still or runs back
    double overlap;
} Loop;

Loop loop_of(const Scene *scene, const Clip *clip);
// How much of the frame at this simulated time is the earlier one: from 0 to 1.
double loop_share(Loop loop, double time);
// Blends an earlier frame into `frame`, and takes its particles.
void loop_blend(const Scene *scene, Loop loop, Frame *frame, Frame *earlier);
