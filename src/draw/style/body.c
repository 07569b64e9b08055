// Bodies and their patterns.
#include "draw/raster/path.h"
#include "draw/style/relief.h"

static const uint32_t BRASS = 0xf2cf6b;

static Color darker(const BodyShape *body, double amount) {
    const Color shade = tone_shade(body->solid.color, amount);
    return color_mix(shade, (Color){0.12, 0.05, 0.03, 1}, 0.35 * amount);
}

static void stroke_line(const Canvas *canvas, Vec2 from, Vec2 to, Color color, double width) {
    canvas_segment(canvas, from, to);
    canvas_stroke(canvas, color, maths_max(width, canvas->pixel));
}

static void draw_nail(const Canvas *canvas, const BodyShape *body, Vec2 at, double radius) {
    canvas_disc(canvas, at, radius);
    canvas_fill(canvas, darker(body, 1));
}

static void draw_crate(const Canvas *canvas, const BodyShape *body) {
    const double frame = 0.3 * body->radius, seam = 0.04 * body->radius;
    const Box inner = box_grow(body->box, -frame);
    cairo_save(canvas->cairo);
    path_box(canvas->cairo, inner);
    cairo_clip(canvas->cairo);
    const int32_t boards = (int32_t)round(box_size(inner).y / (0.36 * body->radius));
    for (int32_t i = 0; i < boards; i++) {
        const double low = maths_lerp(inner.low.y, inner.high.y, (double)i / boards);
        path_box(canvas->cairo, (Box){{inner.low.x, low}, inner.high});
        canvas_fill(canvas, darker(body, i % 2 ? 0.22 : 0.32));
        if (frame > 3 * canvas->pixel) {
            stroke_line(canvas, vec2(inner.low.x, low), vec2(inner.high.x, low), darker(body, 0.7),
                        seam);
        }
    }
    stroke_line(canvas, inner.low, inner.high, darker(body, 0.75), 0.9 * frame + 2 * seam);
    stroke_line(canvas, inner.low, inner.high, body->solid.color, 0.9 * frame);
    cairo_restore(canvas->cairo);
    path_box(canvas->cairo, inner);
    canvas_stroke(canvas, darker(body, 0.75), maths_max(1.3 * seam, canvas->pixel));
    const Box nails = box_grow(body->box, -frame / 2);
    for (int32_t i = 0; i < 4; i++) {
        draw_nail(canvas, body,
                  vec2(i & 1 ? nails.high.x : nails.low.x, i & 2 ? nails.high.y : nails.low.y),
                  0.17 * frame);
    }
}

static void draw_plank(const Canvas *canvas, const BodyShape *body) {
    // Where each line of the grain starts and ends along it, and where it lies across it.
    static const double GRAIN[][3] = {
        {-0.72, 0.1, 0.42}, {-0.3, 0.75, -0.02}, {-0.6, -0.1, -0.45}, {0.25, 0.62, -0.48}};
    const Vec2 size = box_size(body->box);
    const Pose lie = pose_make(box_center(body->box), size.x > size.y ? 0 : 90);
    const double half = maths_max(size.x, size.y) / 2, radius = maths_min(size.x, size.y) / 2;
    for (size_t i = 0; i < COUNT_OF(GRAIN); i++) {
        stroke_line(canvas, pose_to_world(lie, vec2(GRAIN[i][0] * half, GRAIN[i][2] * radius)),
                    pose_to_world(lie, vec2(GRAIN[i][1] * half, GRAIN[i][2] * radius)),
                    darker(body, 0.35), 0.08 * radius);
    }
    draw_nail(canvas, body, pose_to_world(lie, vec2(half - 0.8 * radius, 0)), 0.16 * radius);
    draw_nail(canvas, body, pose_to_world(lie, vec2(0.8 * radius - half, 0)), 0.16 * radius);
}

// Curved panels, which show how it turns.
static void draw_ball(const Canvas *canvas, const BodyShape *body) {
    static const Vec2 OUT[] = {{0, 0}, {0.45, -0.22}, {0.85, -0.15}, {1.1, 0.1}};
    static const Vec2 CORNER = {1.1, 0.75};
    static const Vec2 BACK[] = {{0.463, 1.003}, {0.555, 0.661}, {0.416, 0.28}, {0, 0}};
    const Color panel = body->dense ? darker(body, 0.3) : color_rgb(0xfff6ea);
    for (int32_t third = 0; third < 3; third++) {
        canvas_enter(canvas, pose_make(box_center(body->box), 120.0 * third));
        cairo_scale(canvas->cairo, body->radius, body->radius);
        path_move(canvas->cairo, OUT[0]);
        path_curve(canvas->cairo, OUT);
        path_line(canvas->cairo, OUT[3], CORNER);
        path_line(canvas->cairo, CORNER, BACK[0]);
        path_curve(canvas->cairo, BACK);
        canvas_fill(canvas, panel);
        cairo_restore(canvas->cairo);
    }
    canvas_disc(canvas, box_center(body->box), 0.17 * body->radius);
    canvas_fill(canvas, panel);
}

static void draw_wheel(const Canvas *canvas, const BodyShape *body) {
    const Vec2 hub = body->hub;
    const double radius = 0.8 * body->radius;
    canvas_disc(canvas, hub, radius);
    canvas_fill(canvas, darker(body, 0.95));
    for (int32_t spoke = 0; spoke < 8; spoke++) {
        const Pose turn = pose_make(hub, 45.0 * spoke);
        stroke_line(canvas, hub, pose_to_world(turn, vec2(radius, 0)), darker(body, 0.15),
                    0.15 * radius);
        draw_nail(canvas, body, pose_to_world(turn, vec2(1.125 * radius, 0)), 0.035 * radius);
    }
    canvas_disc(canvas, hub, radius);
    canvas_stroke(canvas, darker(body, 0.55), 0.05 * radius);
    canvas_disc(canvas, hub, 0.3 * radius);
    canvas_fill(canvas, body->solid.color);
}

static void draw_pattern(const Canvas *canvas, const BodyShape *body) {
    static void (*const PATTERNS[])(const Canvas *,
                                    const BodyShape *) = {[PATTERN_CRATE] = draw_crate,
                                                          [PATTERN_PLANK] = draw_plank,
                                                          [PATTERN_BALL] = draw_ball,
                                                          [PATTERN_WHEEL] = draw_wheel};
    canvas_enter(canvas, body->pose);
    if (canvas->style->wireframe) {
        stroke_line(canvas, vec2(0, 0), vec2(body->radius, 0), body->solid.color, canvas->line);
    } else if (canvas->style->decoration && PATTERNS[body->pattern]) {
        PATTERNS[body->pattern](canvas, body);
    }
    cairo_restore(canvas->cairo);
}

// The light on a sphere, which does not turn with it.
static void shade_ball(const Canvas *canvas, Vec2 center, double radius) {
    const GradientStop stops[] = {{0, {1, 1, 1, 0.3}},
                                  {0.35, {1, 1, 1, 0}},
                                  {0.5, {0.04, 0.05, 0.2, 0}},
                                  {1, {0.04, 0.05, 0.2, 0.5}}};
    const Vec2 lit = vec2_along(center, canvas->style->light, 0.5 * radius);
    gradient_radial(canvas, lit, vec2(1.55 * radius, 1.55 * radius), stops, COUNT_OF(stops));
    cairo_paint_with_alpha(canvas->cairo, canvas->style->contrast);
    gradient_glow(canvas, lit, vec2(0.3 * radius, 0.3 * radius),
                  tone_white(0.8 * canvas->style->gloss));
}

static void draw_pin(const Canvas *canvas, const BodyShape *body) {
    const Style *style = canvas->style;
    const Vec2 at = pose_to_world(body->pose, body->hinge);
    const double radius = maths_clamp(0.16 * body->radius, 3 * canvas->line, 9 * canvas->line);
    canvas_disc(canvas, at, style->pixelated ? 0.7 * radius : radius);
    canvas_fill(canvas, canvas->style->ink);
    canvas_disc(canvas, at, (style->pixelated ? 0.4 : 0.72) * radius);
    canvas_fill(canvas, style->schematic ? tone_white(1) : color_rgb(BRASS));
    if (style->shading == SHADING_SMOOTH) {
        canvas_disc(canvas, vec2_along(at, style->light, 0.32 * radius), 0.25 * radius);
        canvas_fill(canvas, tone_white(0.8 * style->gloss));
    }
}

void paint_body(const Canvas *canvas, const void *shape) {
    const BodyShape *body = shape;
    const Style *style = canvas->style;
    relief_face(canvas, &body->solid);
    cairo_set_operator(canvas->cairo, style->wireframe ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_ATOP);
    draw_pattern(canvas, body);
    if (style->shading == SHADING_SMOOTH && body->pattern == PATTERN_BALL) {
        shade_ball(canvas, pose_to_world(body->pose, box_center(body->box)), body->radius);
        relief_finish(canvas, body->solid.area, 0);
    } else {
        relief_finish(canvas, body->solid.area, maths_min(0.2 * body->radius, 4 * canvas->line));
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    canvas_area(canvas, body->wet, true);
    canvas_fill(canvas, color_fade(tone_shade(body->wet_color, 0.3), style->solids.wetting));
    if (body->hinged) {
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
        draw_pin(canvas, body);
    }
}
