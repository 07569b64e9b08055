#include "draw/vessel/measures.h"

#include <stdio.h>

#include "draw/label.h"
#include "draw/palette.h"
#include "draw/vessel/bath.h"
#include "geom/curve.h"

// In fine lines; the least is never under as many pixels.
static const double TEXT_SIZE = 18, LEAST_TEXT_SIZE = 9;

static double text_size(const Canvas *canvas) {
    return TEXT_SIZE * canvas->line;
}

static Color ink(const Canvas *canvas) {
    return canvas->light ? palette_ink() : palette_white(1);
}

static void stroke_dashed(const Canvas *canvas, Vec2 from, Vec2 to, Color color) {
    cairo_save(canvas->cairo);
    cairo_set_dash(canvas->cairo, (double[]){5 * canvas->line, 4 * canvas->line}, 2, 0);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    canvas_path(canvas, (Outline){(Vec2[]){from, to}, 2}, false);
    canvas_stroke(canvas, color, canvas->line);
    cairo_restore(canvas->cairo);
}

// On a plate, so that it reads over any liquid or mark. It shrinks to the room that it has, and
// fades once it would be too small to read.
static void write_within(const Canvas *canvas, const char *text, Vec2 at, Vec2 room,
                         double opacity) {
    const double ems = label_width(text, 1);
    const double fits = maths_min(room.y / 1.45, room.x / (ems + 1.2));
    const double size = maths_min(fits, text_size(canvas));
    opacity *= maths_smoothstep(LEAST_TEXT_SIZE, LEAST_TEXT_SIZE + 0.5,
                                fits / maths_max(canvas->line, canvas->pixel));
    if (opacity > 0) {
        const Vec2 half = vec2((ems - 0.5) * size / 2, 0);
        canvas_path(canvas, (Outline){(Vec2[]){vec2_sub(at, half), vec2_add(at, half)}, 2}, false);
        canvas_stroke(canvas, palette_white(0.92 * opacity), 1.22 * size);
        label_path(canvas->cairo, text, at, vec2(0.5, 0.5), size, false);
        canvas_fill(canvas, color_fade(palette_ink(), opacity));
    }
}

static void mark_amounts(const Canvas *canvas, const Bath *bath) {
    for (uint32_t layer = 0; layer < bath->subject.layer_count; layer++) {
        const FrameLayer *state = &bath->subject.layers[layer];
        const Vec2 range = bath_range(bath, layer);
        const double y = maths_lerp(range.x, range.y, layer == 0 ? 0.42 : 0.5);
        const Vec2 chord = bath_chord(bath, y);
        const double ml = volume_ml(state->volume);
        char text[48];
        snprintf(text, sizeof text, "%.*f ml", ml < 1000 ? 1 : 0, ml);

        write_within(canvas, text, vec2((chord.x + chord.y) / 2, y),
                     vec2(chord.y - chord.x, range.x - range.y), 1 - state->hidden);
    }
}

static double overlap_of(const Canvas *canvas, Box label, Outline outline, Pose pose) {
    const Vec2 shared = box_size(box_intersection(outline_bounds_posed(outline, pose), label));
    return maths_smoothstep(-8, 0, maths_min(shared.x, shared.y) / canvas->line);
}

// Whether a label would run into another vessel or a wall, or off the picture, from 0 to 1.
static double crowding(const Canvas *canvas, uint32_t vessel, Box label) {
    const Scene *scene = canvas->scene;
    double most = maths_smoothstep(-8, 0, (label.high.x - canvas->view.high.x) / canvas->line);
    for (uint32_t other = 0; other < scene->vessels.count; other++) {
        if (other != vessel) {
            most =
                maths_max(most, overlap_of(canvas, label, scene->vessels.items[other].shape->hull,
                                           canvas->frame->vessels.items[other].pose));
        }
    }
    for (size_t i = 0; i < scene->walls.count; i++) {
        const Wall *wall = &scene->walls.items[i];
        const Pose pose = placement_pose(&wall->placement, canvas->frame->time);
        for (size_t line = 0; line < wall->line_count; line++) {
            most = maths_max(most, overlap_of(canvas, label, wall->lines[line], pose));
        }
    }
    return most;
}

static void mark_level(const Canvas *canvas, const Bath *bath) {
    const double line = canvas->line,
                 height = canvas->frame->vessels.items[bath->subject.index].height;
    const double y = bath->box.low.y + height, floor_y = bath->box.low.y;
    const double x = outline_bounds_posed(bath->subject.shape->hull, bath->pose).high.x + 14 * line;
    char text[48];
    snprintf(text, sizeof text, "%.1f cm", height);
    const Vec2 at = vec2(x + 8 * line, (y + floor_y) / 2);
    const Box taken = {{x, floor_y}, {at.x + label_width(text, text_size(canvas)), y}};
    const double crowded = crowding(canvas, bath->subject.index, taken);
    const double shown = maths_smoothstep(0, 8 * line, height);
    const Vec2 chord = bath_chord(bath, y - 0.01 * line);
    write_within(canvas, text, vec2((chord.x + chord.y) / 2, y + 0.75 * text_size(canvas)),
                 vec2(chord.y - chord.x, HUGE_VAL), shown * crowded);
    const Color color = color_fade(ink(canvas), shown * (1 - crowded));
    stroke_dashed(canvas, vec2(chord.y, y), vec2(x, y), color_fade(color, 0.6));
    stroke_dashed(canvas, vec2(bath_chord(bath, floor_y + 0.01 * line).y, floor_y),
                  vec2(x, floor_y), color_fade(color, 0.6));
    const double serif = 4 * line;
    const Vec2 bracket[] = {{x - serif, y}, {x + serif, y},       {x, y},
                            {x, floor_y},   {x - serif, floor_y}, {x + serif, floor_y}};
    canvas_path(canvas, (Outline){bracket, COUNT_OF(bracket)}, false);
    canvas_stroke(canvas, color, 1.2 * line);
    label_path(canvas->cairo, text, at, vec2(0, 0.5), text_size(canvas), false);
    canvas_fill(canvas, color);
}

// Between the vertical and the vessel's axis, above its mouth.
static void mark_angle(const Canvas *canvas, const Subject *subject) {
    const double angle = subject->pose.angle - 360 * round(subject->pose.angle / 360);
    const double line = canvas->line;
    const Color color = color_fade(color_rgb(canvas->light ? 0xc2362b : 0xff9a8f),
                                   maths_smoothstep(0.2, 3, fabs(angle)));
    const Box own = subject->shape->bounds;
    const Vec2 mouth = pose_to_world(subject->pose, vec2(box_center(own).x, own.high.y));
    const double radius = maths_min(0.4 * subject->look->size, 48 * line);
    const Vec2 axis = pose_turn(subject->pose, vec2(0, 1));
    stroke_dashed(canvas, mouth, vec2_along(mouth, vec2(0, 1), 1.3 * radius), color);
    stroke_dashed(canvas, mouth, vec2_along(mouth, axis, 1.3 * radius), color);
    Points arc = {0};
    curve_arc(&arc, mouth, vec2(radius, radius), 90, 90 + angle, 32);
    canvas_path(canvas, outline_of(&arc), false);
    canvas_stroke(canvas, color, 1.6 * line);
    ARRAY_FREE(&arc);

    char text[16];
    snprintf(text, sizeof text, "%.0f°", fabs(angle));
    Vec2 at =
        pose_to_world(pose_make(mouth, angle / 2), vec2(0, 1.3 * radius + 0.7 * text_size(canvas)));
    // The camera leaves room for the glass, not for this.
    at.y = maths_min(at.y, maths_max(canvas->view.high.y - 0.7 * text_size(canvas), mouth.y));
    label_path(canvas->cairo, text, at, vec2(0.5, 0.5), text_size(canvas), false);
    canvas_fill(canvas, color);
}

void measures_draw(const Canvas *canvas, uint32_t vessel) {
    // Marks shrink with a small picture, as other text does, for as long as they can be read.
    Canvas fine = *canvas;
    fine.line = maths_min(canvas->line, maths_max(box_size(canvas->view).y / 720,
                                                  canvas->pixel * LEAST_TEXT_SIZE / TEXT_SIZE));
    canvas = &fine;
    Bath bath = bath_make(canvas, vessel, false);
    const bool alone = bath.subject.vessel->tower == SCENE_NONE;
    if (alone) {
        mark_angle(canvas, &bath.subject);
    }
    canvas_enter(canvas, bath.level);
    mark_amounts(canvas, &bath);
    if (alone && bath.subject.layer_count > 0) {
        mark_level(canvas, &bath);
    }
    cairo_restore(canvas->cairo);
    bath_free(&bath);
}
