// Drains and force fields.
#include "draw/style/shape_paints.h"

// In lines: between the bars of a drain.
static const double BAR_STEP = 9;

// A dark opening behind a grate.
void paint_drain(const Canvas *canvas, const void *shape) {
    const ZoneShape *drain = shape;
    const Style *style = canvas->style;
    const Color metal = color_rgb(style->solids.drain);
    const bool open = style->schematic;
    canvas_enter(canvas, drain->pose);
    canvas_area(canvas, drain->area, true);
    canvas_fill(canvas, open ? color_fade(metal, 0.15) : color_rgb(0x080a18));

    const Box box =
        outline_bounds((Outline){drain->area.points, drain->area.ends[drain->area.count - 1]});
    const double step = (style->pixelated ? 3 : BAR_STEP) * canvas->line;
    const int32_t gaps = (int32_t)maths_clamp(round(box_size(box).x / step), 2, 2000);
    cairo_save(canvas->cairo);
    canvas_area(canvas, drain->area, true);
    cairo_clip(canvas->cairo);
    for (int32_t i = 1; i < gaps && style->symbols; i++) {
        const double x = maths_lerp(box.low.x, box.high.x, (double)i / gaps);
        canvas_segment(canvas, vec2(x, box.low.y), vec2(x, box.high.y));
    }
    const double bar = open || style->pixelated ? canvas->line : 2.6 * canvas->line;
    canvas_stroke(canvas, open ? metal : tone_shade(metal, 0.4), bar);
    canvas_area(canvas, drain->area, true);
    canvas_stroke(canvas, metal, 2 * bar);
    cairo_restore(canvas->cairo);
    if (!open && !style->pixelated && style->outline.solids > 0) {
        canvas_area(canvas, drain->area, true);
        canvas_stroke(canvas, canvas->style->ink, style->outline.solids * canvas->line);
    }
}

void paint_field(const Canvas *canvas, const void *shape) {
    const ZoneShape *field = shape;
    const Color color = color_rgb(canvas->light_ground ? 0x6a4fd0 : 0xc4b5ff);
    if (field->area.count > 0) {
        canvas_enter(canvas, field->pose);
        canvas_area(canvas, field->area, true);
        canvas_fill(canvas, color_fade(color, 0.07));
        const double dash = (canvas->style->pixelated ? 2 : 6) * canvas->line;
        cairo_set_dash(canvas->cairo, &dash, 1, 0);
        canvas_area(canvas, field->area, true);
        canvas_stroke(canvas, color_fade(color, 0.4), canvas->line);
        canvas_area(canvas, field->area, true);
        cairo_restore(canvas->cairo);
        cairo_clip(canvas->cairo);
    }
    const Color faint = color_fade(color, field->area.count > 0 ? 0.55 : 0.25);
    for (size_t i = 0; i < field->arrow_count; i++) {
        const Chevron *arrow = &field->arrows[i];
        canvas_path(canvas, (Outline){arrow->points, COUNT_OF(arrow->points)}, false);
        canvas_stroke(canvas, color_fade(faint, arrow->opacity), field->arrow_width);
    }
}
