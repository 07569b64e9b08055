#include "draw/style/vessel/rims.h"

#include "draw/raster/path.h"
#include "draw/style/vessel/glass.h"
#include "geom/ribbon.h"

enum { GLINT_PIECES = 12 };

static double rim_width(const Canvas *canvas, const GlassView *view) {
    return maths_max(view->rim_width, canvas->pixel);
}

static double rim_edge(Finish finish) {
    return finish.line * (finish.bold ? 1.7 : finish.glossy ? 0.8 : 1);
}

double rims_underlined_width(const Canvas *canvas, const GlassView *view, Finish finish) {
    return rim_width(canvas, view) + 2.7 * finish.line;
}

void rims_erase(const Canvas *canvas, const GlassView *view, Finish finish) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_CLEAR);
    above_stroke(canvas, view->rims, true, tone_white(1),
                 rim_width(canvas, view) - rim_edge(finish));
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
}

void rims_draw(const Canvas *canvas, const GlassShape *glass, Area lines, bool closed) {
    const Finish finish = above_finish(canvas, glass);
    const double width = rim_width(canvas, glass->above.view), edge = rim_edge(finish);
    cairo_save(canvas->cairo);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    if (finish.glossy && glass_ink_line(canvas, glass) > 0) {
        above_stroke(canvas, lines, closed, canvas->style->ink,
                     width + 2.6 * glass_ink_line(canvas, glass));
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    above_stroke(canvas, lines, closed, finish.edge, edge > 0 ? width + edge : 0);
    const Color fill =
        finish.glossy ? glass_wall_color(glass, tone_tint(glass->color, 0.2), 0.5) : finish.fill;
    above_stroke(canvas, lines, closed, fill,
                 finish.bold ? width - 0.3 * finish.line : width - edge);
    // The ink under a half would show along its cut ends.
    for (size_t i = 0; i < 2 * lines.count && finish.bold && !closed; i++) {
        const Outline half = area_loop(lines, i / 2);
        const Vec2 end = half.points[i % 2 ? half.count - 1 : 0];
        const Vec2 way = vec2_unit(vec2_sub(end, half.points[i % 2 ? half.count - 2 : 1]));
        canvas_segment(canvas, vec2_along(end, way, -canvas->pixel),
                       vec2_along(end, way, 1.5 * canvas->pixel));
        canvas_stroke(canvas, fill, width - 0.3 * finish.line);
    }
    if (finish.glossy && width > 5 * canvas->pixel) {
        // It is a round bead, which is clear in its middle and mirrors the sky along its top.
        above_stroke(canvas, lines, closed, color_fade(fill, 0.62), 0.52 * width);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
        cairo_translate(canvas->cairo, 0, 0.17 * width);
        glass_use_lit(canvas, area_bounds(glass->above.view->rims), 0,
                      tone_white(0.8 * canvas->style->gloss), 0.25);
        canvas_area(canvas, lines, closed);
        canvas_line_width(canvas, 0.17 * width);
        blend_stroke(canvas->cairo);
    }
    cairo_restore(canvas->cairo);
}

// Where a clear rim is broad enough for a seam to show, each half is cut from the whole along one
// edge. That is hard if there is ink, through which a soft one would show.
void rims_draw_half(const Canvas *canvas, const GlassShape *glass, bool near) {
    const GlassView *view = glass->above.view;
    const Area half = near ? view->near_rims : view->far_rims;
    if (half.count == 0 || !above_finish(canvas, glass).glossy ||
        view->rim_width < 5 * canvas->pixel) {
        rims_draw(canvas, glass, half, false);
        return;
    }
    const double ink = glass_ink_line(canvas, glass);
    const double width =
        view->rim_width + (ink > 0 ? 3 : 1.2) * glass_fine_line(canvas, glass) + 3 * ink;
    cairo_save(canvas->cairo);
    if (near) {
        path_box(canvas->cairo, box_grow(area_bounds(half), width));
        above_clip_hard(canvas);
        cairo_push_group(canvas->cairo);
    }
    rims_draw(canvas, glass, view->rims, true);
    if (near) {
        blend_pop_group_to_source(canvas->cairo);
    }
    cairo_set_operator(canvas->cairo, near ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_CLEAR);
    if (ink > 0) {
        cairo_set_antialias(canvas->cairo, CAIRO_ANTIALIAS_NONE);
    }
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    canvas_area(canvas, view->near_rims, false);
    canvas_line_width(canvas, width);
    blend_stroke(canvas->cairo);
    cairo_restore(canvas->cairo);
}

void rims_light(const Canvas *canvas, const GlassShape *glass) {
    const GlassView *view = glass->above.view;
    const double width = maths_max(0.44 * view->rim_width, canvas->line);
    for (size_t i = 0; i < view->near_rims.count; i++) {
        const Outline rim = area_loop(view->near_rims, i);
        const double length = outline_length(rim);
        RibbonPoint points[GLINT_PIECES + 1];
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            const double t = (double)k / GLINT_PIECES;
            points[k] = (RibbonPoint){
                outline_point_along(rim, (0.5 + glass->profile->hand * (0.03 + 0.35 * t)) * length),
                width * (0.15 + 5.4 * t * t * (1 - t))};
        }
        SCOPED Points polygon = {0};
        ribbon_outline(points, COUNT_OF(points), &polygon);
        canvas_path(canvas, outline_of(&polygon), true);
        canvas_fill(canvas, tone_white(0.92 * canvas->style->gloss));
    }
}

// The back has all of a far rim, or its outline would cross a stream. On the vessel's side of a
// mouth only the rim's `own` width is erased, or a gap would open in the neck.
static void erase_far_rims(const Canvas *canvas, const GlassView *view, double width, double own) {
    for (size_t i = 0; i < view->far_rims.count; i++) {
        const Outline rim = area_loop(view->far_rims, i);
        const Vec2 left = rim.points[0], right = rim.points[rim.count - 1];
        const Vec2 across = vec2_scale(vec2_unit(vec2_sub(right, left)), 2 * width);
        const Vec2 out =
            vec2_scale(vec2_unit(vec2_left(across)), vec2_length(box_size(view->bounds)));
        const Vec2 a = vec2_sub(left, across), b = vec2_add(right, across);
        const Vec2 beyond[] = {a, b, vec2_add(b, out), vec2_add(a, out)};
        cairo_save(canvas->cairo);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_CLEAR);
        cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
        if (view->turn.cosine < 0.9 && own < width) {
            canvas_path(canvas, rim, false);
            canvas_stroke(canvas, tone_white(1), own);
            canvas_path(canvas, (Outline){beyond, COUNT_OF(beyond)}, true);
            above_clip_hard(canvas);
        }
        canvas_path(canvas, rim, false);
        canvas_stroke(canvas, tone_white(1), width);
        cairo_restore(canvas->cairo);
    }
}

void rims_erase_far(const Canvas *canvas, const GlassView *view, Finish finish) {
    if (finish.bold ||
        (finish.glossy && (canvas->unknown_ground || view->rim_width > 2.5 * canvas->pixel))) {
        erase_far_rims(canvas, view,
                       finish.bold || canvas->unknown_ground
                           ? rims_underlined_width(canvas, view, finish) + canvas->pixel
                           : rim_width(canvas, view) + finish.line,
                       rim_width(canvas, view) +
                           (finish.bold ? rim_edge(finish) - canvas->pixel : finish.line));
    }
}

void paint_far_rim(const Canvas *canvas, const void *shape) {
    const FarRimShape *rim = shape;
    above_enter_view(canvas, rim->glass->above);
    rims_draw(canvas, rim->glass, rim->glass->above.view->far_rims, false);
    cairo_restore(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_IN);
    for (size_t i = 0; i < rim->layers->count; i++) {
        canvas_area(canvas, rim->layers->above.views[i].body, true);
    }
    canvas_fill(canvas, tone_white(1));
    canvas_area(canvas, rim->streams, true);
    canvas_erase(canvas);
}
