// Bodies: their faces, the light on them, their hollows, and the liquid in front of them.
#include "draw/raster/path.h"
#include "draw/style/solid/body_pattern.h"
#include "draw/style/solid/relief.h"
#include "draw/style/solid/soak.h"

// The least that level liquid tints a body, so that a style with no wetting still shows a
// waterline.
#define LEAST_WASH 0.25

// The light on a sphere, which does not turn with it.
static void shade_ball(const Canvas *canvas, Vec2 center, double radius, double strength) {
    const GradientStop stops[] = {{0, {1, 1, 1, 0.3}},
                                  {0.35, {1, 1, 1, 0}},
                                  {0.5, {0.04, 0.05, 0.2, 0}},
                                  {1, {0.04, 0.05, 0.2, 0.5}}};
    const Vec2 lit = vec2_along(center, canvas->style->light, 0.5 * radius);
    gradient_radial(canvas, lit, vec2(1.55 * radius, 1.55 * radius), stops, COUNT_OF(stops));
    blend_paint_with_alpha(canvas->cairo, strength * canvas->style->contrast);
    gradient_glow(canvas, lit, vec2(0.3 * radius, 0.3 * radius),
                  tone_white(0.8 * canvas->style->gloss));
}

// Across what is turned about its axis, and otherwise from the light, as on a polished face.
static void shade_across(const Canvas *canvas, const BodyShape *body) {
    const GradientStop stops[] = {{0, {1, 1, 1, 0.1}},
                                  {0.25, {1, 1, 1, 0.36}},
                                  {0.5, {1, 1, 1, 0}},
                                  {0.52, {0.04, 0.05, 0.2, 0}},
                                  {0.88, {0.04, 0.05, 0.2, 0.36}},
                                  {1, {0.04, 0.05, 0.2, 0.26}}};
    const Vec2 middle = pose_to_world(body->pose, box_center(body->box));
    const Vec2 size = box_size(body->box), light = canvas->style->light;
    const Vec2 side = pose_turn(body->pose, vec2(-size.x / 2 * style_hand(canvas->style), 0));
    const Vec2 way =
        body->solid.extrusion.form == FORM_ROUND ? side : vec2_scale(light, vec2_length(size) / 2);
    gradient_linear(canvas, vec2_add(middle, way), vec2_sub(middle, way), stops, COUNT_OF(stops));
    blend_paint_with_alpha(canvas->cairo, canvas->style->contrast);
}

static void clip_to(const Canvas *canvas, Area area) {
    cairo_save(canvas->cairo);
    canvas_area(canvas, area, true);
    cairo_clip(canvas->cairo);
}

// Light gathers along the edges of what is clear. It adds to the opacity, unlike a bevel.
static void draw_clear_edges(const Canvas *canvas, const BodyShape *body, Color light, Color rim) {
    const Style *style = canvas->style;
    const Vec2 size = box_size(body->box);
    const double side = maths_min(size.x, size.y);
    clip_to(canvas, body->solid.area);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    for (int32_t i = 1; style->shading == SHADING_SMOOTH && i <= 4; i++) {
        canvas_area(canvas, body->solid.area, true);
        canvas_stroke(canvas, color_fade(light, 0.09 * style->contrast), 0.07 * i * side);
    }
    canvas_area(canvas, body->solid.area, true);
    canvas_stroke(canvas, color_fade(rim, 0.6), maths_min(3 * canvas->line, 0.15 * side));
    // A glint follows the edges that face the light, a little way in.
    const Vec2 middle = pose_to_world(body->pose, box_center(body->box));
    const Outline edge = area_loop(body->solid.area, 0);
    for (size_t i = 0; i < edge.count && !body->ball; i++) {
        const Vec2 a = edge.points[i], b = outline_next(edge, i);
        if (vec2_dot(vec2_left(vec2_unit(vec2_sub(a, b))), style->light) > 0.35) {
            canvas_segment(canvas, vec2_lerp(middle, a, 0.76), vec2_lerp(middle, b, 0.76));
        }
    }
    canvas_stroke(canvas, color_fade(tone_tint(light, 0.5), 0.75 * style->gloss), 0.05 * side);
    cairo_restore(canvas->cairo);
}

static void draw_solid(const Canvas *canvas, const BodyShape *body) {
    const Style *style = canvas->style;
    const bool smooth = style->shading == SHADING_SMOOTH, clear = body->solid.color.a < 1;
    const Vec2 size = box_size(body->box);
    relief_face(canvas, &body->solid);
    cairo_set_operator(canvas->cairo, style->wireframe ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_ATOP);
    body_pattern_draw(canvas, body);
    if (smooth && body->ball) {
        shade_ball(canvas, pose_to_world(body->pose, box_center(body->box)), body->radius,
                   clear ? 0.4 : 1);
    } else if (smooth && !clear &&
               (body->pattern == PATTERN_METAL || body->solid.extrusion.form == FORM_ROUND)) {
        shade_across(canvas, body);
    }
    if (clear && !style->wireframe) {
        draw_clear_edges(canvas, body, tone_white(1),
                         canvas->light_ground ? color_rgb(0x7fb4d6) : tone_white(1));
    }
    const double bevel = maths_min(0.1 * maths_min(size.x, size.y), 4 * canvas->line);
    relief_finish(canvas, body->solid.area, smooth && (body->ball || clear) ? 0 : bevel);
    if (body->solid.top.count > 0) {
        cairo_push_group(canvas->cairo);
        relief_top(canvas, &body->solid);
        blend_pop_group_to_source(canvas->cairo);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        blend_paint(canvas->cairo);
    }
}

static void draw_waterline(const Canvas *canvas, const BodyWash *wash) {
    const Style *style = canvas->style;
    const bool inked = style->outline.surface > 0 && !style->pixelated;
    canvas_path(canvas, (Outline){wash->area.points, wash->top_count}, false);
    canvas_stroke(canvas,
                  inked ? tone_shade(wash->color, 0.6)
                        : color_fade(tone_tint(wash->color, 0.55), 0.8),
                  (style->pixelated ? 1 : 1.6) * canvas->line);
}

static Color pale_liquid(const Canvas *canvas, Color color) {
    return color_mix(color, tone_white(color.a), canvas->style->pale.layers);
}

// What is clear would look grey before a dark surface, so its dry part is given a second coat.
static void frost_dry_part(const Canvas *canvas, const BodyShape *body) {
    const BodyWash *wash = &body->washes[body->wash_count - 1];
    const Outline top = {wash->area.points, wash->top_count};
    const Vec2 first = top.points[0], last = top.points[top.count - 1];
    const Vec2 up = vec2_scale(vec2_unit(vec2_left(vec2_sub(last, first))),
                               4 * vec2_length(box_size(body->box)));
    SCOPED Points air = {0};
    points_append(&air, top);
    ARRAY_PUSH(&air, vec2_add(last, up));
    ARRAY_PUSH(&air, vec2_add(first, up));
    cairo_save(canvas->cairo);
    canvas_path(canvas, outline_of(&air), true);
    cairo_clip(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    canvas_area(canvas, body->solid.area, true);
    canvas_fill(canvas, body->solid.color);
    canvas_area(canvas, body->solid.top, true);
    canvas_fill(canvas, body->solid.color);
    cairo_restore(canvas->cairo);
}

// Within the current path, what is clear takes the colour of the liquid, and keeps its glints.
static void soak(const Canvas *canvas, const BodyShape *body, Color liquid) {
    const Style *style = canvas->style;
    const double dark = 1 - color_luma(liquid);
    cairo_save(canvas->cairo);
    cairo_clip(canvas->cairo);
    canvas_color(canvas, color_fade(color_mix(soak_color(liquid), liquid, 0.25),
                                    liquid.a * dark * (0.5 + 0.5 * dark)));
    blend_paint(canvas->cairo);
    if (style->shading != SHADING_NONE) {
        const Color light = color_fade(soak_light(liquid), dark);
        draw_clear_edges(canvas, body, light, style->outline.solids > 0 ? tone_white(0) : light);
    }
    cairo_restore(canvas->cairo);
}

static void draw_washes(const Canvas *canvas, const BodyShape *body) {
    // What is clear has the liquid behind it already.
    const double strength =
        maths_max(0.55 * canvas->style->solids.wetting, LEAST_WASH) * body->solid.color.a;
    const bool soaks = body->solid.color.a < 1 && !body->image && !canvas->style->schematic;
    if (soaks && body->wash_count > 0) {
        frost_dry_part(canvas, body);
    }
    for (size_t i = 0; i < body->wash_count && !canvas->style->wireframe; i++) {
        const Color liquid = pale_liquid(canvas, body->washes[i].color);
        canvas_path(canvas, body->washes[i].area, true);
        if (soaks) {
            soak(canvas, body, liquid);
        } else {
            canvas_fill(canvas, color_fade(liquid, strength));
        }
    }
    for (size_t i = 0; i < body->wash_count && !canvas->style->wireframe; i++) {
        draw_waterline(canvas, &body->washes[i]);
    }
    if (body->side.top_count > 0 && !canvas->style->wireframe) {
        const Color color = pale_liquid(canvas, body->side.color);
        canvas_path(canvas, body->side.area, true);
        canvas_fill(canvas, color_fade(color, 0.6 * strength));
        if (canvas->style->shading == SHADING_SMOOTH) {
            canvas_path(canvas, (Outline){body->side.area.points, body->side.top_count}, false);
            canvas_stroke(canvas, color_fade(tone_tint(color, 0.85), 0.85), 2.4 * canvas->line);
        } else {
            draw_waterline(canvas, &body->side);
        }
    }
}

// Under all that is drawn so far, it paints the far wall of a hollow.
static void draw_far_wall(const Canvas *canvas, const BodyShape *body, Area area) {
    const Color own = color_mix(body->solid.color, tone_white(1), canvas->style->pale.solids);
    const Color wall = canvas->light_ground ? tone_tint(own, 0.55)
                                            : color_mix(own, (Color){0.03, 0.04, 0.1, own.a}, 0.55);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    canvas_area(canvas, area, true);
    canvas_fill(canvas, wall);
}

static void draw_dry_hollows(const Canvas *canvas, const BodyShape *body) {
    for (size_t i = 0; i < body->dry.count; i++) {
        const BodyWash *bilge = &body->bilges[i];
        if (bilge->top_count == 0) {
            continue;
        }
        cairo_save(canvas->cairo);
        canvas_path(canvas, area_loop(body->dry, i), true);
        cairo_clip(canvas->cairo);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        draw_waterline(canvas, bilge);
        canvas_path(canvas, bilge->area, true);
        canvas_fill(canvas, pale_liquid(canvas, bilge->color));
        cairo_restore(canvas->cairo);
    }
    draw_far_wall(canvas, body, body->dry);
    if (body->solid.top.count > 0) {
        // From above that wall reaches as high as the far edge of the faces that look up.
        const Outline face = area_loop(body->solid.top, 0);
        cairo_translate(canvas->cairo, 0, face.points[face.count - 1].y - face.points[0].y);
        draw_far_wall(canvas, body, body->dry);
    }
}

// No particles lie behind a body, so one that is clear is given their colour to show.
static void draw_wetting(const Canvas *canvas, const BodyShape *body) {
    if (body->solid.color.a < 1 && !body->image) {
        clip_to(canvas, body->solid.area);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        canvas_area(canvas, body->wet, true);
        canvas_fill(canvas, pale_liquid(canvas, body->wet_color));
        cairo_restore(canvas->cairo);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    canvas_area(canvas, body->wet, true);
    canvas_fill(canvas, color_fade(tone_shade(body->wet_color, 0.3), canvas->style->solids.wetting *
                                                                         body->solid.color.a *
                                                                         body->solid.color.a));
}

void paint_body(const Canvas *canvas, const void *shape) {
    const BodyShape *body = shape;
    if (body->image) {
        canvas_enter(canvas, body->pose);
        canvas_image(canvas, body->image, body->image_box);
        cairo_restore(canvas->cairo);
    } else {
        draw_solid(canvas, body);
        draw_far_wall(canvas, body, body->flooded);
    }
    draw_wetting(canvas, body);
    cairo_save(canvas->cairo);
    if (body->solid.top.count > 0 && body->dry.count > 0) {
        // The floor of a dry hollow shows, and stays dry.
        path_box(canvas->cairo, box_grow(area_bounds(body->solid.area),
                                         vec2_length(box_size(area_bounds(body->solid.top)))));
        canvas_area(canvas, body->dry, true);
        cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_EVEN_ODD);
        cairo_clip(canvas->cairo);
    }
    draw_washes(canvas, body);
    cairo_restore(canvas->cairo);
    draw_dry_hollows(canvas, body);
}
