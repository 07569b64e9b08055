#include "draw/zone.h"

#include "base/hash.h"
#include "draw/palette.h"
#include "draw/relief.h"

// In lines: between the bars of a drain, and between the arrows of a field.
static const double BAR_STEP = 9, ARROW_STEP = 44;

static Box region_bounds(Region region, Pose pose) {
    Box bounds = box_empty();
    for (size_t i = 0; i < region.loop_count; i++) {
        bounds = box_union(bounds, outline_bounds_posed(region.loops[i], pose));
    }
    return bounds;
}

static void region_path(const Canvas *canvas, Region region) {
    for (size_t i = 0; i < region.loop_count; i++) {
        canvas_path(canvas, region.loops[i], true);
    }
}

// A dark opening behind a grate.
static void draw_drain(const Canvas *canvas, uint32_t index) {
    const Drain *drain = &canvas->scene->drains.items[index];
    const Style style = canvas->style;
    const Pose pose = placement_pose(&drain->placement, canvas->frame->time);
    const Color metal = color_rgb(style == STYLE_DEBUG     ? 0xff6b6b
                                  : style == STYLE_DIAGRAM ? 0x5b6272
                                                           : 0x7486b0);
    const bool open = style == STYLE_DEBUG || style == STYLE_DIAGRAM;
    canvas_enter(canvas, pose);
    region_path(canvas, drain->region);
    canvas_fill(canvas, open ? color_fade(metal, 0.15) : color_rgb(0x080a18));

    const Box box = region_bounds(drain->region, pose_make(vec2(0, 0), 0));
    const double step = style == STYLE_PIXEL ? 3 * canvas->line : BAR_STEP * canvas->line;
    const int32_t gaps = (int32_t)maths_clamp(round(box_size(box).x / step), 2, 2000);
    cairo_save(canvas->cairo);
    region_path(canvas, drain->region);
    cairo_clip(canvas->cairo);
    for (int32_t i = 1; i < gaps && style != STYLE_FLAT; i++) {
        const double x = maths_lerp(box.low.x, box.high.x, (double)i / gaps);
        canvas_path(canvas, (Outline){(const Vec2[]){{x, box.low.y}, {x, box.high.y}}, 2}, false);
    }
    const double bar = open || style == STYLE_PIXEL ? canvas->line : 2.6 * canvas->line;
    canvas_stroke(canvas, open ? metal : palette_shade(metal, 0.4), bar);
    region_path(canvas, drain->region);
    canvas_stroke(canvas, metal, 2 * bar);
    cairo_restore(canvas->cairo);
    if (style == STYLE_TOON) {
        region_path(canvas, drain->region);
        canvas_stroke(canvas, palette_ink(), 2.2 * canvas->line);
    }
    cairo_restore(canvas->cairo);
}

void drain_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const Object *own = &canvas->scene->objects.items[object];
    const Drain *drain = &canvas->scene->drains.items[own->index];
    const Pose pose = placement_pose(&drain->placement, canvas->frame->time);
    if (own->visible) {
        ARRAY_PUSH(list, (DrawItem){.object = object,
                                    .pass = PASS_BACK,
                                    .draw = draw_drain,
                                    .index = own->index,
                                    .bounds = box_grow(region_bounds(drain->region, pose),
                                                       2 * canvas->line),
                                    .state = hash_bytes(1, &pose, sizeof pose)});
    }
}

static Vec2 field_force(const Field *field, Pose pose, double time, Vec2 at) {
    const Vec2 out = vec2_unit(vec2_sub(at, pose.origin));
    const Vec2 pulled =
        vec2_along(track_point(&field->push, time), out, -track_number(&field->pull, time));
    return vec2_along(pulled, vec2_left(out), track_number(&field->swirl, time));
}

// Each drifts the way that the field pushes, fading in and out.
static void draw_arrows(const Canvas *canvas, const Field *field, Pose pose, Box box, Color color) {
    const double step = ARROW_STEP * maths_max(box_size(canvas->view).y / 720, canvas->pixel / 3);
    const bool drifts = canvas->style == STYLE_GLASS || canvas->style == STYLE_TOON;
    const Vec2 first = vec2(floor((box.low.x - pose.origin.x) / step) - 1,
                            floor((box.low.y - pose.origin.y) / step) - 1);
    for (int32_t row = 0; (row - 3) * step < box_size(box).y; row++) {
        for (int32_t column = 0; (column - 3) * step < box_size(box).x; column++) {
            const Vec2 place = vec2(first.x + column + 0.5, first.y + row + 0.5);
            const Vec2 home = vec2_along(pose.origin, place, step);
            const Vec2 force = field_force(field, pose, canvas->frame->time, home);
            const Vec2 way = vec2_unit(force);
            const double age =
                drifts ? canvas_phase(canvas, 0.9, hash_unit(hash_bytes(0, &place, sizeof place)))
                       : 0.5;
            const Pose arrow = {vec2_along(home, way, (age - 0.5) * 0.7 * step), 0, way.x, way.y};
            const double size = 0.11 * step,
                         strength = vec2_length(force) / (vec2_length(force) + 50);
            const Vec2 head[] = {pose_to_world(arrow, vec2(-size, size)), arrow.origin,
                                 pose_to_world(arrow, vec2(-size, -size))};
            canvas_path(canvas, (Outline){head, 3}, false);
            canvas_stroke(canvas, color_fade(color, 4 * age * (1 - age) * strength),
                          maths_max(0.04 * step, canvas->line));
        }
    }
}

static void draw_field(const Canvas *canvas, uint32_t index) {
    const Field *field = &canvas->scene->fields.items[index];
    const Pose pose = placement_pose(&field->placement, canvas->frame->time);
    const Color color = color_rgb(canvas->light ? 0x6a4fd0 : 0xc4b5ff);
    Box box = canvas->view;
    if (field->region.loop_count > 0) {
        box = box_intersection(box, region_bounds(field->region, pose));
        canvas_enter(canvas, pose);
        region_path(canvas, field->region);
        canvas_fill(canvas, color_fade(color, 0.07));
        const double dash = canvas->style == STYLE_PIXEL ? 2 * canvas->line : 6 * canvas->line;
        cairo_set_dash(canvas->cairo, &dash, 1, 0);
        region_path(canvas, field->region);
        canvas_stroke(canvas, color_fade(color, 0.4), canvas->line);
        region_path(canvas, field->region);
        cairo_restore(canvas->cairo);
        cairo_clip(canvas->cairo);
    }
    if (canvas->style != STYLE_FLAT && !box_is_empty(box)) {
        draw_arrows(canvas, field, pose, box,
                    color_fade(color, field->region.loop_count > 0 ? 0.55 : 0.25));
    }
}

void field_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const Object *own = &canvas->scene->objects.items[object];
    const Field *field = &canvas->scene->fields.items[own->index];
    const Pose pose = placement_pose(&field->placement, canvas->frame->time);
    const Box bounds =
        field->region.loop_count > 0 ? region_bounds(field->region, pose) : canvas->view;
    if (own->visible) {
        ARRAY_PUSH(list, (DrawItem){.object = object,
                                    .pass = PASS_BACK,
                                    .draw = draw_field,
                                    .index = own->index,
                                    .bounds = box_grow(bounds, canvas->line)});
    }
}
