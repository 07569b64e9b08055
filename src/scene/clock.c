// The two clocks of a scene: video time and simulated time.
#include "scene/scene.h"

double scene_video_duration(const Scene *scene) {
    return scene->duration / scene->speed;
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
    return maths_clamp(video_time * scene->speed, 0, scene->duration);
}
