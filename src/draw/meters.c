#include "draw/meters.h"

#include <string.h>

#include "draw/copies.h"
#include "stage/stage.h"

static bool has_meters(const Scene *scene) {
    bool found = false;
    for (size_t i = 0; i < scene->vessels.count && !found; i++) {
        found = glassware_is_meter(scene->vessels.items[i].shape);
    }
    return found;
}

const Scene *meters_scene(Arena *arena, const Scene *scene) {
    if (!has_meters(scene)) {
        return scene;
    }
    Scene *copy = arena_copy(arena, scene, 1, sizeof *scene);
    ARENA_COPY_ITEMS(arena, copy->vessels);
    for (size_t i = 0; i < copy->vessels.count; i++) {
        const Glassware *given = copy->vessels.items[i].shape;
        if (given->drawn) {
            Glassware *drawn = arena_copy(arena, given->drawn, 1, sizeof *drawn);
            drawn->fills_towards = given->fills_towards;
            copy->vessels.items[i].shape = drawn;
        }
    }
    return copy;
}

// Its layers get flat tops, which go at the end of the frame's points.
static void level_meter(const Glassware *shape, FrameVessel *vessel, Frame *frame) {
    const bool turned = vec2_length(shape->fills_towards) > 0;
    const Vec2 up = turned ? shape->fills_towards : pose_unturn(vessel->pose, frame->up);
    const Vec2 right = vec2_scale(vec2_left(up), -1);
    const Interval across = outline_range(shape->hull, right);
    vessel->up = pose_turn(vessel->pose, up);
    vessel->compartments = (Slice){0};
    Volume held = 0;
    for (uint32_t i = 0; i < vessel->layers.count; i++) {
        FrameLayer *layer = &frame->layers.items[vessel->layers.first + i];
        held += layer->volume;
        const double level = cavity_level(&shape->cavity, up, volume_ml(held));
        const Vec2 middle = vec2_scale(up, level);
        vessel->height = level - outline_range(shape->cavity.inside, up).low;
        layer->top = (Slice){(uint32_t)frame->points.count, 2};
        frame->points.items[frame->points.count++] =
            pose_to_world(vessel->pose, vec2_along(middle, right, across.low));
        frame->points.items[frame->points.count++] =
            pose_to_world(vessel->pose, vec2_along(middle, right, across.high));
    }
}

const Frame *meters_frame(Arena *arena, const Scene *scene, const Frame *frame) {
    if (!has_meters(scene)) {
        return frame;
    }
    Frame *copy = arena_copy(arena, frame, 1, sizeof *frame);
    ARENA_COPY_ITEMS(arena, copy->vessels);
    ARENA_COPY_ITEMS(arena, copy->layers);
    copy->points.items =
        arena_alloc(arena, frame->points.count + 2 * frame->layers.count, sizeof(Vec2));
    if (frame->points.count > 0) {
        memcpy(copy->points.items, frame->points.items, frame->points.count * sizeof(Vec2));
    }
    for (size_t i = 0; i < copy->vessels.count; i++) {
        if (glassware_is_meter(scene->vessels.items[i].shape)) {
            Pose *pose = &copy->vessels.items[i].pose;
            pose->origin = pitch_project(stage_of_frame(scene, frame).pitch, pose->origin, 0);
            level_meter(scene->vessels.items[i].shape, &copy->vessels.items[i], copy);
        }
    }
    return copy;
}
