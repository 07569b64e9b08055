#include "draw/body.h"

#include "draw/palette.h"
#include "draw/particles/wetting.h"
#include "draw/path.h"
#include "draw/relief.h"

static const uint32_t WOOD = 0xdd9a52, STONE = 0x8f99ad, BALL = 0xff5a5f, BRASS = 0xf2cf6b;

// A body as it is drawn, in its own frame.
typedef struct Figure {
    const Canvas *canvas;
    const Body *body;
    Color color;
    Box box;
    double radius; // of the largest circle about its middle, or its hinge, that fits
    bool boxy, round;
} Figure;

static Figure figure_of(const Canvas *canvas, const Body *body) {
    Figure figure = {.canvas = canvas, .body = body, .box = outline_bounds(body->outline)};
    const Vec2 size = box_size(figure.box);
    const double area = outline_area(body->outline);
    const double radius = outline_distance(body->outline, true, box_center(figure.box));
    figure.boxy = area > 0.97 * size.x * size.y;
    figure.round = MATHS_PI * radius * radius > 0.96 * area;
    figure.radius =
        body->hinged && !figure.round ? outline_distance(body->outline, true, body->hinge) : radius;
    const uint32_t usual = body->hinged        ? WOOD
                           : body->density > 1 ? STONE
                           : figure.round      ? BALL
                                               : WOOD;
    figure.color =
        body->color.count ? track_color(&body->color, canvas->frame->time) : color_rgb(usual);
    return figure;
}

static Color darker(const Figure *figure, double amount) {
    const Color shade = palette_shade(figure->color, amount);
    return color_mix(shade, (Color){0.12, 0.05, 0.03, 1}, 0.35 * amount);
}

static void stroke_line(const Canvas *canvas, Vec2 from, Vec2 to, Color color, double width) {
    canvas_path(canvas, (Outline){(const Vec2[]){from, to}, 2}, false);
    canvas_stroke(canvas, color, maths_max(width, canvas->pixel));
}

static void box_path(const Canvas *canvas, Box box) {
    const Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    canvas_path(canvas, (Outline){corners, 4}, true);
}

static void draw_nail(const Figure *figure, Vec2 at, double radius) {
    canvas_disc(figure->canvas, at, radius);
    canvas_fill(figure->canvas, darker(figure, 1));
}

static void draw_crate(const Figure *figure) {
    const Canvas *canvas = figure->canvas;
    const double frame = 0.3 * figure->radius, seam = 0.04 * figure->radius;
    const Box inner = box_grow(figure->box, -frame);
    cairo_save(canvas->cairo);
    box_path(canvas, inner);
    cairo_clip(canvas->cairo);
    const int32_t boards = (int32_t)round(box_size(inner).y / (0.36 * figure->radius));
    for (int32_t i = 0; i < boards; i++) {
        const double low = maths_lerp(inner.low.y, inner.high.y, (double)i / boards);
        box_path(canvas, (Box){{inner.low.x, low}, inner.high});
        canvas_fill(canvas, darker(figure, i % 2 ? 0.22 : 0.32));
        if (frame > 3 * canvas->pixel) {
            stroke_line(canvas, vec2(inner.low.x, low), vec2(inner.high.x, low),
                        darker(figure, 0.7), seam);
        }
    }
    stroke_line(canvas, inner.low, inner.high, darker(figure, 0.75), 0.9 * frame + 2 * seam);
    stroke_line(canvas, inner.low, inner.high, figure->color, 0.9 * frame);
    cairo_restore(canvas->cairo);
    box_path(canvas, inner);
    canvas_stroke(canvas, darker(figure, 0.75), maths_max(1.3 * seam, canvas->pixel));
    const Box nails = box_grow(figure->box, -frame / 2);
    for (int32_t i = 0; i < 4; i++) {
        draw_nail(figure,
                  vec2(i & 1 ? nails.high.x : nails.low.x, i & 2 ? nails.high.y : nails.low.y),
                  0.17 * frame);
    }
}

static void draw_plank(const Figure *figure) {
    // Where each line of the grain starts and ends along it, and where it lies across it.
    static const double GRAIN[][3] = {
        {-0.72, 0.1, 0.42}, {-0.3, 0.75, -0.02}, {-0.6, -0.1, -0.45}, {0.25, 0.62, -0.48}};
    const Vec2 size = box_size(figure->box);
    const Pose lie = pose_make(box_center(figure->box), size.x > size.y ? 0 : 90);
    const double half = maths_max(size.x, size.y) / 2, radius = maths_min(size.x, size.y) / 2;
    for (size_t i = 0; i < COUNT_OF(GRAIN); i++) {
        stroke_line(figure->canvas,
                    pose_to_world(lie, vec2(GRAIN[i][0] * half, GRAIN[i][2] * radius)),
                    pose_to_world(lie, vec2(GRAIN[i][1] * half, GRAIN[i][2] * radius)),
                    darker(figure, 0.35), 0.08 * radius);
    }
    draw_nail(figure, pose_to_world(lie, vec2(half - 0.8 * radius, 0)), 0.16 * radius);
    draw_nail(figure, pose_to_world(lie, vec2(0.8 * radius - half, 0)), 0.16 * radius);
}

// Curved panels, which show how it turns.
static void draw_ball(const Figure *figure) {
    static const Vec2 OUT[] = {{0, 0}, {0.45, -0.22}, {0.85, -0.15}, {1.1, 0.1}};
    static const Vec2 CORNER = {1.1, 0.75};
    static const Vec2 BACK[] = {{0.463, 1.003}, {0.555, 0.661}, {0.416, 0.28}, {0, 0}};
    const Canvas *canvas = figure->canvas;
    const Color panel = figure->body->density > 1 ? darker(figure, 0.3) : color_rgb(0xfff6ea);
    for (int32_t third = 0; third < 3; third++) {
        canvas_enter(canvas, pose_make(box_center(figure->box), 120.0 * third));
        cairo_scale(canvas->cairo, figure->radius, figure->radius);
        path_move(canvas->cairo, OUT[0]);
        path_curve(canvas->cairo, OUT);
        path_line(canvas->cairo, OUT[3], CORNER);
        path_line(canvas->cairo, CORNER, BACK[0]);
        path_curve(canvas->cairo, BACK);
        canvas_fill(canvas, panel);
        cairo_restore(canvas->cairo);
    }
    canvas_disc(canvas, box_center(figure->box), 0.17 * figure->radius);
    canvas_fill(canvas, panel);
}

static void draw_wheel(const Figure *figure, Vec2 hub) {
    const Canvas *canvas = figure->canvas;
    const double radius = 0.8 * figure->radius;
    canvas_disc(canvas, hub, radius);
    canvas_fill(canvas, darker(figure, 0.95));
    for (int32_t spoke = 0; spoke < 8; spoke++) {
        const Pose turn = pose_make(hub, 45.0 * spoke);
        stroke_line(canvas, hub, pose_to_world(turn, vec2(radius, 0)), darker(figure, 0.15),
                    0.15 * radius);
        draw_nail(figure, pose_to_world(turn, vec2(1.125 * radius, 0)), 0.035 * radius);
    }
    canvas_disc(canvas, hub, radius);
    canvas_stroke(canvas, darker(figure, 0.55), 0.05 * radius);
    canvas_disc(canvas, hub, 0.3 * radius);
    canvas_fill(canvas, figure->color);
}

static void draw_pattern(const Figure *figure) {
    const Vec2 size = box_size(figure->box);
    const Body *body = figure->body;
    if (figure->boxy) {
        (size.x > 2.2 * size.y || size.y > 2.2 * size.x ? draw_plank : draw_crate)(figure);
    } else if (figure->round && !body->hinged) {
        draw_ball(figure);
    } else if (body->hinged && figure->radius > 0.15 * maths_max(size.x, size.y)) {
        draw_wheel(figure, figure->round ? box_center(figure->box) : body->hinge);
    }
}

// The light on a sphere, which does not turn with it.
static void shade_ball(const Canvas *canvas, Vec2 center, double radius) {
    const GradientStop stops[] = {{0, {1, 1, 1, 0.3}},
                                  {0.35, {1, 1, 1, 0}},
                                  {0.5, {0.04, 0.05, 0.2, 0}},
                                  {1, {0.04, 0.05, 0.2, 0.5}}};
    const Vec2 lit = vec2_along(center, vec2(-0.33, 0.4), radius);
    canvas_radial(canvas, lit, vec2(1.55 * radius, 1.55 * radius), stops, COUNT_OF(stops));
    cairo_paint(canvas->cairo);
    canvas_glow(canvas, lit, vec2(0.3 * radius, 0.3 * radius), palette_white(0.8));
}

static void draw_pin(const Figure *figure, Vec2 at) {
    const Canvas *canvas = figure->canvas;
    const double radius = maths_clamp(0.16 * figure->radius, 3 * canvas->line, 9 * canvas->line);
    const bool plain = canvas->style == STYLE_DIAGRAM || canvas->style == STYLE_DEBUG;
    canvas_disc(canvas, at, canvas->style == STYLE_PIXEL ? 0.7 * radius : radius);
    canvas_fill(canvas, palette_ink());
    canvas_disc(canvas, at, (canvas->style == STYLE_PIXEL ? 0.4 : 0.72) * radius);
    canvas_fill(canvas, plain ? palette_white(1) : color_rgb(BRASS));
    if (canvas->style == STYLE_GLASS) {
        canvas_disc(canvas, vec2_along(at, vec2(-0.2, 0.25), radius), 0.25 * radius);
        canvas_fill(canvas, palette_white(0.8));
    }
}

static void draw_body(const Canvas *canvas, uint32_t index) {
    const Figure figure = figure_of(canvas, &canvas->scene->bodies.items[index]);
    const Pose pose = canvas->frame->bodies.items[index];
    const Style style = canvas->style;
    Loops area = {0};
    for (size_t i = 0; i < figure.body->outline.count; i++) {
        ARRAY_PUSH(&area.points, pose_to_world(pose, figure.body->outline.points[i]));
    }
    ARRAY_PUSH(&area.ends, area.points.count);
    relief_face(canvas, &area, figure.color);

    cairo_set_operator(canvas->cairo,
                       style == STYLE_DEBUG ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_ATOP);
    canvas_enter(canvas, pose);
    if (style == STYLE_GLASS || style == STYLE_TOON || style == STYLE_PIXEL) {
        draw_pattern(&figure);
    } else if (style == STYLE_DEBUG) {
        stroke_line(canvas, vec2(0, 0), vec2(figure.radius, 0), figure.color, canvas->line);
    }
    cairo_restore(canvas->cairo);
    if (style == STYLE_GLASS && figure.round && !figure.body->hinged) {
        shade_ball(canvas, pose_to_world(pose, box_center(figure.box)), figure.radius);
    } else {
        relief_finish(canvas, &area, maths_min(0.2 * figure.radius, 4 * canvas->line));
    }
    if (style != STYLE_FLAT && style != STYLE_DEBUG) {
        wetting_tint(canvas, outline_of(&area.points));
    }
    if (figure.body->hinged) {
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
        draw_pin(&figure, pose_to_world(pose, figure.body->hinge));
    }
    loops_free(&area);
}

void body_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const Object *own = &canvas->scene->objects.items[object];
    if (own->visible && own->index < canvas->frame->bodies.count) {
        const Body *body = &canvas->scene->bodies.items[own->index];
        const Pose pose = canvas->frame->bodies.items[own->index];
        const Box bounds =
            box_include(outline_bounds_posed(body->outline, pose),
                        body->hinged ? pose_to_world(pose, body->hinge) : pose.origin);
        ARRAY_PUSH(list, (DrawItem){.object = object,
                                    .pass = PASS_FRONT,
                                    .draw = draw_body,
                                    .index = own->index,
                                    .bounds = box_grow(bounds, 10 * canvas->line)});
    }
}
