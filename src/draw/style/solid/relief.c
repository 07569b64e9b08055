#include "draw/style/solid/relief.h"

static void cut_out(const Canvas *canvas, Area area) {
    canvas_area(canvas, area, true);
    canvas_erase(canvas);
}

// Tints what is drawn wherever a copy of the area, moved by `shift`, is not.
static void tint_edge(const Canvas *canvas, Area area, Vec2 shift, Color color) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    canvas_color(canvas, color);
    blend_begin_coverage(canvas->cairo);
    blend_paint(canvas->cairo);
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, shift.x, shift.y);
    cut_out(canvas, area);
    cairo_restore(canvas->cairo);
    blend_paint_coverage(canvas->cairo);
}

// Only outside, so that areas which overlap share one outline.
static void draw_outline(const Canvas *canvas, Area area) {
    const Style *style = canvas->style;
    const Color color = style->wireframe ? color_rgb(style->solids.wall) : canvas->style->ink;
    if (style->pixelated) {
        canvas_area(canvas, area, true);
        canvas_ring(canvas, color);
        return;
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ADD);
    canvas_color(canvas, color);
    blend_begin_coverage(canvas->cairo);
    canvas_area(canvas, area, true);
    canvas_stroke(canvas, canvas->style->ink, 2 * style->outline.solids * canvas->line);
    cut_out(canvas, area);
    blend_paint_coverage(canvas->cairo);
}

void relief_face(const Canvas *canvas, const SolidShape *solid) {
    const Color pale =
        color_mix(solid->color, tone_white(solid->color.a), canvas->style->pale.solids);
    canvas_area(canvas, solid->area, true);
    canvas_fill(canvas, color_fade(pale, canvas->style->wireframe ? 0.25 : 1));
}

// The colour of a face that looks up, along its front edge from `from` to `to`.
static Color top_color(const Canvas *canvas, Color color, Vec2 from, Vec2 to) {
    const Style *style = canvas->style;
    const Vec2 normal = vec2_left(vec2_unit(vec2_sub(to, from)));
    const double lit = vec2_dot(normal, style->light);
    const double amount = style->shading == SHADING_SMOOTH             ? 0.5 * lit - 0.16
                          : style->shading == SHADING_CEL && lit < 0.3 ? -0.15
                                                                       : 0.24;
    return amount > 0 ? tone_tint(color, amount) : tone_shade(color, -amount);
}

// The way that a top's front edge runs at one end of a facet: between that facet's and its
// neighbour's, unless they meet in a corner.
static Vec2 way_at(Outline face, size_t facet, bool far_end) {
    const Vec2 *at = face.points + facet, own = vec2_unit(vec2_sub(at[1], at[0]));
    if (far_end ? 2 * facet + 4 >= face.count : facet == 0) {
        return own;
    }
    const Vec2 other = far_end ? vec2_sub(at[2], at[1]) : vec2_sub(at[0], at[-1]);
    // The longer counts for more, so that a long, flat facet stays flat.
    const Vec2 mean = vec2_unit(vec2_along(vec2_scale(own, vec2_distance(at[0], at[1])), other, 1));
    return vec2_dot(own, vec2_unit(other)) > 0.85 ? mean : own;
}

// With smooth shading, in strips too fine to show as bands.
static void fill_facet(const Canvas *canvas, Color color, Outline face, size_t facet) {
    const Vec2 *front = face.points + facet, *back = face.points + face.count - 2 - facet;
    const bool smooth = canvas->style->shading == SHADING_SMOOTH;
    const Vec2 own = vec2_sub(front[1], front[0]), over = vec2(0, canvas->pixel);
    const Vec2 from = smooth ? way_at(face, facet, false) : own,
               to = smooth ? way_at(face, facet, true) : own;
    const int32_t strips = (int32_t)maths_clamp(
        maths_min(fabs(own.x) / canvas->pixel, 60 * vec2_distance(from, to)) + 1, 1, 32);
    for (int32_t i = 0; i < strips; i++) {
        const double a = (double)i / strips, b = (i + 1.0) / strips;
        const Vec2 corners[] = {vec2_sub(vec2_lerp(front[0], front[1], a), over),
                                vec2_sub(vec2_lerp(front[0], front[1], b), over),
                                vec2_add(vec2_lerp(back[1], back[0], b), over),
                                vec2_add(vec2_lerp(back[1], back[0], a), over)};
        Color shown = top_color(canvas, color, vec2(0, 0), vec2_lerp(from, to, (a + b) / 2));
        shown.a = 1;
        canvas_path(canvas, (Outline){corners, COUNT_OF(corners)}, true);
        canvas_fill(canvas, shown);
    }
}

void relief_top(const Canvas *canvas, const SolidShape *solid) {
    const Style *style = canvas->style;
    const Color color =
        color_fade(color_mix(solid->color, tone_white(solid->color.a), style->pale.solids),
                   style->wireframe ? 0.15 : 1);
    cairo_save(canvas->cairo);
    // It goes on under the front, or the ground would show between their soft edges.
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    canvas_area(canvas, solid->top, true);
    if (color.a == 1) {
        canvas_area(canvas, solid->area, true);
    }
    canvas_fill(canvas, top_color(canvas, color, vec2(0, 0), vec2(1, 0)));
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    const cairo_antialias_t usual = cairo_get_antialias(canvas->cairo);
    cairo_set_antialias(canvas->cairo, CAIRO_ANTIALIAS_NONE);
    for (size_t i = 0; i < solid->top.count && style->shading != SHADING_NONE; i++) {
        const Outline face = area_loop(solid->top, i);
        for (size_t k = 0; 2 * k + 2 < face.count; k++) {
            fill_facet(canvas, color, face, k);
        }
    }
    cairo_set_antialias(canvas->cairo, usual);
    if (style->outline.solids > 0) {
        draw_outline(canvas, solid->top);
    }
    cairo_restore(canvas->cairo);
}

void relief_finish(const Canvas *canvas, Area area, double bevel) {
    const Style *style = canvas->style;
    const Vec2 light = style->light;
    const Color shade = color_fade(color_rgb(0x0b1030), style->contrast);
    cairo_save(canvas->cairo);
    if (style->shading == SHADING_SMOOTH && bevel > 0) {
        tint_edge(canvas, area, vec2_scale(light, bevel), color_fade(shade, 0.14));
        tint_edge(canvas, area, vec2_scale(light, 0.5 * bevel), color_fade(shade, 0.2));
        tint_edge(canvas, area, vec2_scale(light, -0.85 * bevel),
                  tone_white(0.12 * style->contrast));
        tint_edge(canvas, area, vec2_scale(light, -maths_min(1.3 * canvas->line, 0.5 * bevel)),
                  tone_white(0.42 * style->gloss));
    } else if (style->shading == SHADING_CEL && style->pixelated) {
        tint_edge(canvas, area, vec2(0, -canvas->line), tone_white(0.35 * style->gloss));
    }
    if (style->shading == SHADING_NONE && style->gloss > 0) {
        tint_edge(canvas, area, vec2_scale(light, -0.5 * bevel), tone_white(0.42 * style->gloss));
    }
    // A pixelled solid's second tone is its lit top.
    const bool banded = style->shading == SHADING_CEL && (!style->pixelated || style->tones > 2);
    for (int32_t i = 0; banded && i < style->tones - 1; i++) {
        const double reach = CEL_TONES[i].reach;
        tint_edge(canvas, area, vec2_scale(light, reach * bevel),
                  reach > 0 ? color_fade(shade, 0.25) : tone_white(0.25 * style->contrast));
    }
    if (style->outline.solids > 0) {
        draw_outline(canvas, area);
    }
    cairo_restore(canvas->cairo);
}
