#include "draw/vessel/fittings.h"

#include "draw/label.h"
#include "draw/palette.h"
#include "draw/ribbon.h"
#include "geom/derive.h"

// A cork takes this many seconds to arrive before it shuts the mouth, and to leave afterwards.
static const double CORK_TRAVEL = 0.25;
// It starts to leave this much early, so that it is just clear of the mouth when liquid may pass.
static const double CORK_LEAD = 0.1;

static const ShapePart *find_part(const Shape *shape, PartKind kind) {
    for (size_t i = 0; i < shape->part_count; i++) {
        if (shape->parts[i].kind == kind) {
            return &shape->parts[i];
        }
    }
    return NULL;
}

// Adds a part that is a line to the path as a polygon, moved up by `rise`.
static void line_path(const Canvas *canvas, const ShapePart *part, double width, double rise) {
    ARRAY(RibbonPoint) line = {0};
    for (size_t i = 0; i < part->outline.count; i++) {
        ARRAY_PUSH(&line, (RibbonPoint){vec2_add(part->outline.points[i], vec2(0, rise)), width});
    }
    Points polygon = {0};
    ribbon_outline(line.items, line.count, &polygon);
    canvas_path(canvas, outline_of(&polygon), true);
    ARRAY_FREE(&polygon);
    ARRAY_FREE(&line);
}

void fittings_underline(const Canvas *canvas, double line) {
    const Background *background = &canvas->scene->background;
    if (background->kind == BACKGROUND_COLOR && background->color.a < 1 && !canvas->light) {
        canvas_color(canvas, color_fade(color_rgb(0x24335c), 0.55));
        canvas_line_width(canvas, 2.7 * line);
        cairo_stroke_preserve(canvas->cairo);
    }
}

void fittings_paint(const Canvas *canvas, Finish finish) {
    cairo_save(canvas->cairo);
    if (finish.glossy) {
        fittings_underline(canvas, finish.line);
    }
    cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_WINDING);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    if (finish.line > 0 && canvas->style == STYLE_PIXEL) {
        canvas_ring(canvas, finish.edge);
    } else {
        canvas_stroke(canvas, finish.edge, finish.line);
    }
    cairo_restore(canvas->cairo);
}

void fittings_draw_handle(const Canvas *canvas, const Subject *subject, Finish finish) {
    const ShapePart *handle = find_part(subject->shape, PART_HANDLE);
    if (!handle) {
        return;
    }
    cairo_save(canvas->cairo);
    cairo_push_group(canvas->cairo);
    line_path(canvas, handle, handle->width, 0);
    fittings_paint(canvas, finish);
    if (finish.glossy) {
        ShapePart upper = *handle;
        upper.outline.count = upper.outline.count * 5 / 8;
        line_path(canvas, &upper, 0.24 * handle->width, 0.12 * handle->width);
        canvas_fill(canvas, palette_white(0.5));
    }
    // Without an edge, the handle runs on under the wall so that no seam shows.
    canvas_path(canvas, finish.line > 0 ? subject->shape->outside : subject->shape->cavity.inside,
                true);
    canvas_erase(canvas);
    cairo_pop_group_to_source(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    cairo_paint(canvas->cairo);
    cairo_restore(canvas->cairo);
}

void fittings_draw_stem_light(const Canvas *canvas, const Subject *subject) {
    const ShapePart *stem = find_part(subject->shape, PART_STEM);
    if (!stem) {
        return;
    }
    const double foot = outline_bounds(stem->outline).high.x, top = subject->shape->bounds.low.y;
    canvas_glow(canvas, vec2(-0.02 * foot, 0.52 * top), vec2(0.06 * foot, 0.48 * top),
                palette_white(0.7));
    canvas_glow(canvas, vec2(-0.25 * foot, 0.09 * foot), vec2(0.6 * foot, 0.06 * foot),
                palette_white(0.6));
}

void fittings_draw_marks(const Canvas *canvas, const Subject *subject, Color color) {
    const bool blocky = canvas->style == STYLE_PIXEL;
    const double size = 0.075 * subject->look->size;
    for (size_t i = 0; i < subject->shape->part_count; i++) {
        const ShapePart *mark = &subject->shape->parts[i];
        if (mark->kind != PART_MARK || (blocky && !mark->label)) {
            continue;
        }
        canvas_path(canvas, mark->outline, false);
        canvas_stroke(canvas, color, blocky ? canvas->pixel : mark->width);
        if (mark->label && size > 6 * canvas->pixel) {
            const Vec2 at = vec2_sub(mark->outline.points[0], vec2(0.35 * size, 0));
            label_path(canvas->cairo, mark->label, at, vec2(1, 0.5), size, false);
            canvas_fill(canvas, color);
        }
    }
}

static void draw_collar(const Canvas *canvas, const ShapePart *collar, Finish finish) {
    if (finish.glossy) {
        finish.fill.a = maths_min(1.5 * finish.fill.a, 1);
    }
    if (canvas->style == STYLE_TOON) {
        // As bold as the wall's outline, whose ends would show above it.
        canvas_path(canvas, collar->outline, true);
        canvas_stroke(canvas, finish.edge, 2 * finish.line);
        finish.line *= 0.4;
    }
    canvas_path(canvas, collar->outline, true);
    fittings_paint(canvas, finish);
    if (finish.glossy) {
        const Box box = outline_bounds(collar->outline);
        const Vec2 size = box_size(box);
        canvas_glow(canvas, vec2(box.low.x + 0.34 * size.x, box.high.y - 0.36 * size.y),
                    vec2(0.32 * size.x, 0.3 * size.y), palette_white(0.9));
    }
}

void fittings_draw_rim(const Canvas *canvas, const Subject *subject, Finish finish) {
    const ShapePart *bail = find_part(subject->shape, PART_BAIL);
    if (bail) {
        Finish wire = finish;
        wire.fill = finish.glossy ? color_rgb(0x8f9ab8) : wire.fill;
        wire.line *= canvas->style == STYLE_TOON ? 0.6 : 1;
        line_path(canvas, bail, maths_max(bail->width, canvas->pixel), 0);
        fittings_paint(canvas, wire);
        canvas_disc(canvas, bail->outline.points[0], 1.5 * bail->width);
        canvas_disc(canvas, bail->outline.points[bail->outline.count - 1], 1.5 * bail->width);
        fittings_paint(canvas, wire);
    }
    const ShapePart *collar = find_part(subject->shape, PART_COLLAR);
    if (collar) {
        draw_collar(canvas, collar, finish);
    }
}

double fittings_cork_presence(const Canvas *canvas, const Vessel *vessel) {
    const double time = canvas->frame->time;
    const double away = maths_max(vessel->cork.from - time, time + CORK_LEAD - vessel->cork.to);
    return vessel->cork.present ? maths_smoothstep(CORK_TRAVEL, 0, away) : 0;
}

void fittings_draw_cork(const Canvas *canvas, uint32_t vessel) {
    const Subject subject = subject_of(canvas, vessel);
    const Outline inside = subject.shape->cavity.inside;
    const Vec2 left = inside.points[0], across = vec2_sub(inside.points[inside.count - 1], left);
    const double presence = fittings_cork_presence(canvas, subject.vessel);
    const double half = vec2_length(across) / 2;
    const double length = shape_cork_length(subject.shape);
    const Vec2 corners[] = {{-0.9 * half, -length},
                            {0.9 * half, -length},
                            {half + 0.1 * length, length},
                            {-half - 0.1 * length, length}};
    const Track *own = &subject.vessel->cork.color;
    const Color color = own->count ? track_color(own, canvas->frame->time) : color_rgb(0xd29b62);
    const bool inked = canvas->style != STYLE_GLASS && canvas->style != STYLE_FLAT;

    subject_snap(canvas, &subject);
    canvas_enter(canvas, subject.pose);
    const Vec2 along = vec2_unit(across), mouth = vec2_along(left, across, 0.5);
    canvas_enter(canvas, (Pose){vec2_along(mouth, vec2_left(along), 2.5 * length * (1 - presence)),
                                0, along.x, along.y});
    cairo_push_group(canvas->cairo);
    Points plug = {0};
    derive_rounded((Outline){corners, COUNT_OF(corners)}, true, 0.3 * length, &plug);
    canvas_path(canvas, outline_of(&plug), true);
    const double line = canvas->style == STYLE_TOON ? 3 * canvas->line : canvas->line;
    fittings_paint(canvas, (Finish){color, palette_ink(), inked ? line : 0, false});
    if (canvas->style == STYLE_GLASS) {
        const GradientStop stops[] = {{0, palette_shade(color, 0.25)},
                                      {0.28, palette_tint(color, 0.25)},
                                      {1, palette_shade(color, 0.6)}};
        canvas_linear(canvas, vec2(-half, 0), vec2(half, 0), stops, COUNT_OF(stops));
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
        cairo_paint(canvas->cairo);
    }
    cairo_pop_group_to_source(canvas->cairo);
    cairo_paint_with_alpha(canvas->cairo, maths_min(2 * presence, 1));
    cairo_restore(canvas->cairo);
    cairo_restore(canvas->cairo);
    ARRAY_FREE(&plug);
}
