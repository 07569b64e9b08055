#include "scene/read/parts.h"

static const double LIMIT_FRAMES = 1e6, LIMIT_STEPS = 1e7;
// Particles along the side of a square as large as the extent, and the most that detail may ask
// for.
static const double PARTICLES_ACROSS = 160, MOST_PARTICLES_ACROSS = 640;

// The nearest round number below: 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6 or 8, times a power of ten.
static double round_down(double value) {
    static const double STEPS[] = {100, 125, 150, 200, 250, 300, 400, 500, 600, 800};
    double best = 1e-3;
    for (int64_t decade = 1; decade <= 10000000; decade *= 10) {
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            const double step = STEPS[i] * (double)decade / 1e5;
            best = step <= value * (1 + 1e-9) ? step : best;
        }
    }
    return best;
}

static double usual_spacing(const Loader *loader, Vec2 size) {
    const double longest = maths_max(size.x, size.y);
    const double side = maths_max(sqrt(size.x * size.y), maths_max(longest / 2, 10));
    return round_down(
        maths_clamp(loader->finest, side / MOST_PARTICLES_ACROSS, side / PARTICLES_ACROSS));
}

void defaults_from_extent(const Loader *loader, Scene *scene) {
    if (box_is_empty(scene->extent)) {
        scene->extent = (Box){{-10, -10}, {10, 10}};
    }
    const Vec2 size = box_size(scene->extent);
    if (!node_get(loader->root, "bounds")) {
        scene->bounds = box_grow(scene->extent, maths_max(100, 2 * maths_max(size.x, size.y)));
    }
    ParticleSettings *particles = &scene->particles;
    particles->spacing = particles->spacing > 0 ? particles->spacing : usual_spacing(loader, size);
    particles->radius = particles->radius > 0 ? particles->radius : particles->spacing / 2;
}

void defaults_apply(Loader *loader) {
    Scene *scene = loader->scene;
    if (scene->duration == 0) {
        const double end =
            maths_max(maths_max(loader->end, loader->reader.last_keyframe),
                      scene->timeline.count > 0 ? -1 : loader->video_end * scene->speed);
        scene->duration = maths_max(end >= 0             ? end + 1
                                    : loader->played > 0 ? 0
                                                         : 5,
                                    loader->played);
    }
    defaults_from_extent(loader, scene);
    if (scene->pixel_size == 0) {
        // 180 big pixels down a video; a small sprite gets fewer, so that they still show.
        const double side = maths_min(scene->width, scene->height);
        scene->pixel_size = maths_max(1, round(maths_max(side / 180, sqrt(side / 45))));
    }
}

static Span blame(const Loader *loader, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (node_get(loader->root, keys[i])) {
            return node_value_span(loader->root, keys[i]);
        }
    }
    return node_key_span(loader->root, "objects");
}

void defaults_check_length(Loader *loader) {
    const Scene *scene = loader->scene;
    Report *report = loader->report;
    const double fps = (double)scene->fps.numerator / scene->fps.denominator;
    const double frames = ceil(scene_video_duration(scene) * fps - 1e-6),
                 steps = ceil(scene->duration / scene->timestep - 1e-6);
    if (frames > LIMIT_FRAMES) {
        report_error(report,
                     blame(loader, (const char *[]){"timeline", "duration", "speed", "fps"}, 4),
                     "%.9g s of video at %.6g fps is %s frames, past the limit of 1,000,000",
                     scene_video_duration(scene), fps, quantity_text(&report->arena, frames));
    }
    if (steps > LIMIT_STEPS) {
        report_error(report, blame(loader, (const char *[]){"timestep", "duration"}, 2),
                     "%.9g s in steps of %.6g s is %s steps, past the limit of 10,000,000",
                     scene->duration, scene->timestep, quantity_text(&report->arena, steps));
    }
}
