#include "plan/steps.h"

#include "sim/world.h"

// Steps of the world, times its objects.
static const double MOST_WORK = 2e6;
enum { HALVINGS = 60 };
// In ml. A step falls short by more than rounding can add, so a layer that ends there leaves no
// film.
static const double SHORTFALL = 4e-6;

// Simulated times as x, and what the vessel holds as y.
static bool record(const Scene *scene, const Clip *clip, Points *held, Error *error) {
    const double from = scene_simulated_time(scene, clip->from);
    const double to = scene_simulated_time(scene, clip->to);
    World *world = world_create(scene, NULL);
    SCOPED_BY(frame_free) Frame frame = {0};
    bool good = true;
    for (int64_t step = (int64_t)floor(from / scene->timestep); good; step++) {
        const double time = maths_clamp((double)step * scene->timestep, from, to);
        good = world_frame_at(world, time, &frame, error);
        if (good) {
            ARRAY_PUSH(held, vec2(time, volume_ml(frame.vessels.items[clip->stepped].volume)));
        }
        if (time >= to) {
            break;
        }
    }
    world_destroy(world);
    return good;
}

// A moment of the clip that shows this simulated time.
static double video_time_of(const Scene *scene, const Clip *clip, double time) {
    Interval range = {clip->from, clip->to};
    for (int32_t i = 0; i < HALVINGS; i++) {
        const double middle = (range.low + range.high) / 2;
        *(scene_simulated_time(scene, middle) < time ? &range.low : &range.high) = middle;
    }
    return range.high;
}

typedef ARRAY(double) StepTimes;

// From the last moment before the amount changes, to the first at which it has done so in full.
static void find_steps(const Scene *scene, const Clip *clip, Outline held, StepTimes *out) {
    const double first = held.points[0].y, change = held.points[held.count - 1].y - first;
    size_t next = 1;
    while (held.points[next].y == first) {
        next++;
    }
    ARRAY_PUSH(out, video_time_of(scene, clip, held.points[next - 1].x));
    for (int64_t step = 1; step <= clip->steps; step++) {
        const double share = (double)step / (double)clip->steps;
        while ((held.points[next].y - first) / change < share) {
            next++;
        }
        const Vec2 before = held.points[next - 1], after = held.points[next];
        const double aim = first + share * change - (step < clip->steps ? SHORTFALL : 0);
        const double part = (aim - before.y) / (after.y - before.y);
        ARRAY_PUSH(out, video_time_of(scene, clip, maths_lerp(before.x, after.x, part)));
    }
}

// The video's own frames that lie in `range`.
static void add_frames(const Scene *scene, const Clip *clip, Interval range, StepTimes *out) {
    for (int64_t i = 0; i < clip_frame_count(scene, clip); i++) {
        const double time = clip_frame_time(scene, clip, i);
        if (time > range.low && time < range.high) {
            ARRAY_PUSH(out, time);
        }
    }
}

bool steps_plan(Scene *scene, Clip *clip, double *work, Error *error) {
    const char *name = scene->vessels.items[clip->stepped].name;
    *work += (double)world_steps_for(scene, scene_simulated_time(scene, clip->to)) *
             (double)scene->objects.count;
    if (scene_pours_particles(scene) || *work > MOST_WORK) {
        return error_set(error, ERROR_INPUT, "'steps' runs the scene while it loads, so it %s",
                         *work > MOST_WORK ? "is limited to 2,000,000 timesteps times objects, "
                                             "over all clips"
                                           : "cannot have particles");
    }
    SCOPED Points held = {0};
    if (!record(scene, clip, &held, error)) {
        return false;
    }
    if (held.items[0].y == held.items[held.count - 1].y) {
        return error_set(error, ERROR_INPUT,
                         "'%s' holds %.9g ml at both ends of this clip, so there are no steps",
                         name, held.items[0].y);
    }
    SCOPED StepTimes steps = {0}, all = {0};
    find_steps(scene, clip, outline_of(&held), &steps);
    // A frame that all but falls on a step would only repeat it.
    const double close = 0.25 * scene->fps.denominator / scene->fps.numerator;
    add_frames(scene, clip, (Interval){-1, steps.items[0] - close}, &all);
    for (size_t i = 0; i < steps.count; i++) {
        if (i > 0 && steps.items[i] < steps.items[i - 1]) {
            return error_set(error, ERROR_INPUT, "a clip with 'steps' cannot hold a replay");
        }
        ARRAY_PUSH(&all, steps.items[i]);
    }
    add_frames(scene, clip, (Interval){steps.items[steps.count - 1] + close, HUGE_VAL}, &all);
    clip->times = arena_copy(&scene->arena, all.items, all.count, sizeof *all.items);
    clip->frames = (int64_t)all.count;
    return true;
}
