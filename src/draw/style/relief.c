#include "draw/style/relief.h"

static void cut_out(const Canvas *canvas, Area area) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    canvas_area(canvas, area, true);
    cairo_fill(canvas->cairo);
}

// Tints what is drawn wherever a copy of the area, moved by `shift`, is not.
static void tint_edge(const Canvas *canvas, Area area, Vec2 shift, Color color) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    canvas_color(canvas, color);
    canvas_begin_mask(canvas);
    cairo_paint(canvas->cairo);
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, shift.x, shift.y);
    cut_out(canvas, area);
    cairo_restore(canvas->cairo);
    canvas_paint_mask(canvas);
}

// Only outside, so that areas which overlap share one outline.
static void draw_outline(const Canvas *canvas, Area area) {
    const Style *style = canvas->style;
    const Color color = style->wireframe ? color_rgb(style->solids.wall) : tone_ink();
    if (style->pixelated) {
        canvas_area(canvas, area, true);
        canvas_ring(canvas, color);
        return;
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ADD);
    canvas_color(canvas, color);
    canvas_begin_mask(canvas);
    canvas_area(canvas, area, true);
    canvas_stroke(canvas, tone_ink(), 2 * style->outline.solids * canvas->line);
    cut_out(canvas, area);
    canvas_paint_mask(canvas);
}

void relief_face(const Canvas *canvas, const SolidShape *solid) {
    const Color pale =
        color_mix(solid->color, tone_white(solid->color.a), canvas->style->pale.solids);
    canvas_area(canvas, solid->area, true);
    canvas_fill(canvas, color_fade(pale, canvas->style->wireframe ? 0.25 : 1));
}

void relief_finish(const Canvas *canvas, Area area, double bevel) {
    const Style *style = canvas->style;
    const Vec2 light = style->light;
    const Color shade = color_rgb(0x0b1030);
    cairo_save(canvas->cairo);
    if (style->shading == SHADING_SMOOTH) {
        tint_edge(canvas, area, vec2_scale(light, bevel), color_fade(shade, 0.14));
        tint_edge(canvas, area, vec2_scale(light, 0.5 * bevel), color_fade(shade, 0.2));
        tint_edge(canvas, area, vec2_scale(light, -0.85 * bevel), tone_white(0.12));
        tint_edge(canvas, area, vec2_scale(light, -maths_min(1.3 * canvas->line, 0.5 * bevel)),
                  tone_white(0.42));
    } else if (style->shading == SHADING_CEL && style->pixelated) {
        tint_edge(canvas, area, vec2(0, -canvas->line), tone_white(0.35));
    } else if (style->shading == SHADING_CEL) {
        tint_edge(canvas, area, vec2_scale(light, bevel), color_fade(shade, 0.25));
    }
    if (style->outline.solids > 0) {
        draw_outline(canvas, area);
    }
    cairo_restore(canvas->cairo);
}
