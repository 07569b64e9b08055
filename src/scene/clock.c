// The two clocks of a scene: video time and simulated time.
#include "scene/scene.h"

double scene_video_duration(const Scene *scene) {
    if (scene->timeline.count == 0) {
        return scene->duration / scene->speed;
    }
    const Passage *last = &scene->timeline.items[scene->timeline.count - 1];
    return last->start + last->length;
}

// Frames stop before the end, and rounding must not put one on it.
int64_t scene_frame_count(const Scene *scene) {
    const double frames =
        scene_video_duration(scene) * scene->fps.numerator / scene->fps.denominator;
    return (int64_t)maths_max(1, ceil(frames - 1e-6));
}

double scene_frame_video_time(const Scene *scene, int64_t frame) {
    return (double)frame * scene->fps.denominator / scene->fps.numerator;
}

double scene_simulated_time(const Scene *scene, double video_time) {
    if (scene->timeline.count == 0) {
        return maths_clamp(video_time * scene->speed, 0, scene->duration);
    }
    // The last passage that has started. Rounding must not keep its first frame in the one before.
    size_t first = 0, end = scene->timeline.count;
    while (end - first > 1) {
        const size_t middle = (first + end) / 2;
        *(scene->timeline.items[middle].start <= video_time + 1e-9 ? &first : &end) = middle;
    }
    const Passage *passage = &scene->timeline.items[first];
    return maths_clamp(passage->from + (video_time - passage->start) * passage->speed,
                       passage->from, passage->to);
}
