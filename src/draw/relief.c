#include "draw/relief.h"

#include "draw/palette.h"

enum { SHADOW_RINGS = 10 };
// In lines.
static const double SHADOW_BLUR = 13, SHADOW_DROP = 6;

double relief_reach(const Canvas *canvas) {
    return (SHADOW_BLUR + SHADOW_DROP) * canvas->line;
}

static void begin_mask(const Canvas *canvas) {
    cairo_push_group_with_content(canvas->cairo, CAIRO_CONTENT_ALPHA);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    canvas_color(canvas, palette_ink());
}

static void cut_out(const Canvas *canvas, const Loops *area) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    canvas_loops(canvas, area);
    cairo_fill(canvas->cairo);
}

static void paint_mask(const Canvas *canvas) {
    cairo_pattern_t *mask = cairo_pop_group(canvas->cairo);
    cairo_mask(canvas->cairo, mask);
    cairo_pattern_destroy(mask);
}

// Tints what is drawn wherever a copy of the area, moved by `shift`, is not.
static void tint_edge(const Canvas *canvas, const Loops *area, Vec2 shift, Color color) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    canvas_color(canvas, color);
    begin_mask(canvas);
    cairo_paint(canvas->cairo);
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, shift.x, shift.y);
    cut_out(canvas, area);
    cairo_restore(canvas->cairo);
    paint_mask(canvas);
}

// Only outside, so that areas which overlap share one outline.
static void draw_outline(const Canvas *canvas, const Loops *area, Color color, double width) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ADD);
    canvas_color(canvas, color);
    begin_mask(canvas);
    canvas_loops(canvas, area);
    canvas_stroke(canvas, palette_ink(), 2 * width);
    cut_out(canvas, area);
    paint_mask(canvas);
}

void relief_face(const Canvas *canvas, const Loops *area, Color color) {
    canvas_loops(canvas, area);
    canvas_fill(canvas, canvas->style == STYLE_DEBUG ? color_fade(color, 0.25)
                        : canvas->style == STYLE_DIAGRAM
                            ? color_mix(color, palette_white(color.a), 0.55)
                            : color);
}

void relief_finish(const Canvas *canvas, const Loops *area, double bevel) {
    const double line = canvas->line;
    const Vec2 down = vec2(0.55, -0.835), up = vec2(-0.55, 0.835);
    const Color shade = color_rgb(0x0b1030);
    cairo_save(canvas->cairo);
    switch (canvas->style) {
    case STYLE_GLASS:
        tint_edge(canvas, area, vec2_scale(up, bevel), color_fade(shade, 0.14));
        tint_edge(canvas, area, vec2_scale(up, 0.5 * bevel), color_fade(shade, 0.2));
        tint_edge(canvas, area, vec2_scale(down, 0.85 * bevel), palette_white(0.12));
        tint_edge(canvas, area, vec2_scale(down, maths_min(1.3 * line, 0.5 * bevel)),
                  palette_white(0.42));
        break;
    case STYLE_TOON:
        tint_edge(canvas, area, vec2_scale(up, bevel), color_fade(shade, 0.25));
        draw_outline(canvas, area, palette_ink(), 2.2 * line);
        break;
    case STYLE_PIXEL:
        tint_edge(canvas, area, vec2(0, -line), palette_white(0.35));
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
        canvas_loops(canvas, area);
        canvas_ring(canvas, palette_ink());
        break;
    case STYLE_DIAGRAM:
        draw_outline(canvas, area, palette_ink(), 1.3 * line);
        break;
    case STYLE_DEBUG:
        draw_outline(canvas, area, color_rgb(0x5fe08a), line);
        break;
    case STYLE_FLAT:
        break;
    }
    cairo_restore(canvas->cairo);
}

// Nested strokes, each of which replaces the fainter one under it.
void relief_shadow(const Canvas *canvas, const Loops *area) {
    const Color color = color_fade(color_rgb(0x03040f), canvas->light ? 0.14 : 0.3);
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, 0.4 * SHADOW_DROP * canvas->line, -SHADOW_DROP * canvas->line);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    for (int32_t ring = SHADOW_RINGS; ring > 0; ring--) {
        const double out = (double)ring / SHADOW_RINGS, dark = 1 - out + 0.7 / SHADOW_RINGS;
        canvas_loops(canvas, area);
        canvas_stroke(canvas, color_fade(color, dark * dark), 2 * out * SHADOW_BLUR * canvas->line);
    }
    canvas_loops(canvas, area);
    canvas_fill(canvas, color);
    cairo_restore(canvas->cairo);
}
