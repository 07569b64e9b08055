#include "draw/vessel/glass.h"

#include "draw/palette.h"
#include "draw/vessel/fittings.h"

// User space is the vessel's own frame.
typedef void GlassFunction(const Canvas *canvas, const Subject *subject);

static Color clear_tint(const Canvas *canvas, const Subject *subject) {
    return subject_glass_color(canvas, subject, color_rgb(canvas->light ? 0x6f93b8 : 0xbcd6ff));
}

static Color clear_edge(const Canvas *canvas, Color tint) {
    return canvas->light ? palette_shade(tint, 0.5) : palette_tint(tint, 0.55);
}

// Fine lines thin down with the vessel, so that a great tower does not turn into a blot.
static double fine_line(const Canvas *canvas, const Subject *subject) {
    const double size = subject->look->size;
    return maths_min(maths_max(canvas->line, maths_min(0.011 * size, 0.06 + 0.004 * size)),
                     0.03 * size);
}

static void fill_inside(const Canvas *canvas, const Subject *subject, Color color) {
    canvas_path(canvas, subject->shape->cavity.inside, true);
    canvas_fill(canvas, color);
}

static void stroke_mouth(const Canvas *canvas, const Subject *subject, Color color, double width) {
    const Outline inside = subject->shape->cavity.inside;
    if (!subject->shape->closed) {
        canvas_path(canvas,
                    (Outline){(Vec2[]){inside.points[0], inside.points[inside.count - 1]}, 2},
                    false);
        canvas_stroke(canvas, color, width);
    }
}

static void fill_highlights(const Canvas *canvas, const Look *look, Color color) {
    canvas_path(canvas, outline_of(&look->gloss), true);
    canvas_disc(canvas, look->spark, look->spark_radius);
    canvas_fill(canvas, color);
}

static void clear_back(const Canvas *canvas, const Subject *subject) {
    const Color tint = clear_tint(canvas, subject);
    canvas_color(canvas, color_fade(tint, 0.24));
    cairo_mask(canvas->cairo, subject->look->relief.shade);
    canvas_color(canvas, color_fade(tint, subject->vessel->color.count > 0 ? 0.2 : 0.055));
    cairo_paint(canvas->cairo);
    canvas_path(canvas, subject->shape->cavity.inside, true);
    canvas_keep(canvas);
    stroke_mouth(canvas, subject, color_fade(clear_edge(canvas, tint), 0.45),
                 fine_line(canvas, subject));
}

// Light from the upper left, across the whole piece.
static void use_lit(const Canvas *canvas, Box box, Color color, double least) {
    const GradientStop stops[] = {{0, color},
                                  {0.45, color_fade(color, maths_lerp(least, 1, 0.45))},
                                  {0.75, color_fade(color, least)},
                                  {1, color_fade(color, maths_lerp(least, 1, 0.55))}};
    const double y = box_center(box).y, drop = 0.06 * box_size(box).x;
    canvas_linear(canvas, vec2(box.low.x, y + drop), vec2(box.high.x, y - drop), stops,
                  COUNT_OF(stops));
}

static void clear_highlights(const Canvas *canvas, const Look *look) {
    if (look->gloss.count > 0) {
        const Box box = outline_bounds(outline_of(&look->gloss));
        const GradientStop stops[] = {
            {0, palette_white(0.66)}, {0.5, palette_white(0.42)}, {1, palette_white(0.1)}};
        canvas_linear(canvas, box.high, vec2(box.high.x, box.low.y), stops, COUNT_OF(stops));
        canvas_path(canvas, outline_of(&look->gloss), true);
        cairo_fill(canvas->cairo);
        canvas_disc(canvas, look->spark, look->spark_radius);
        canvas_fill(canvas, palette_white(0.78));
    }
    canvas_path(canvas, outline_of(&look->sheen), true);
    canvas_fill(canvas, palette_white(0.24));
}

static void clear_front(const Canvas *canvas, const Subject *subject) {
    const Shape *shape = subject->shape;
    const Box box = outline_bounds(shape->silhouette);
    const Color tint = clear_tint(canvas, subject), edge = clear_edge(canvas, tint);
    const double line = fine_line(canvas, subject);
    const Finish finish = {color_fade(tint, 0.3), color_fade(edge, 0.85), line, true};
    look_outer_path(canvas, subject->look);
    fittings_underline(canvas, line);
    cairo_new_path(canvas->cairo);
    canvas_path(canvas, shape->silhouette, true);
    canvas_erase(canvas);
    fittings_draw_handle(canvas, subject, finish);

    use_lit(canvas, box, color_fade(tint, 0.4), 0.55);
    look_wall_path(canvas, subject->look);
    cairo_fill(canvas->cairo);
    canvas_path(canvas, shape->cavity.inside, shape->closed);
    canvas_stroke(canvas, color_fade(edge, 0.3), 0.8 * line);
    use_lit(canvas, box, color_fade(edge, 0.96), 0.62);
    look_outer_path(canvas, subject->look);
    canvas_line_width(canvas, 1.15 * line);
    cairo_stroke(canvas->cairo);

    fittings_draw_stem_light(canvas, subject);
    clear_highlights(canvas, subject->look);
    fittings_draw_marks(canvas, subject, color_fade(edge, 0.8));
    fittings_draw_rim(canvas, subject, finish);
}

Color glass_flat_color(const Canvas *canvas, const Subject *subject) {
    return subject_glass_color(canvas, subject, color_rgb(canvas->light ? 0x5d6f8f : 0xc5d3ee));
}

static void flat_back(const Canvas *canvas, const Subject *subject) {
    const Color color = glass_flat_color(canvas, subject);
    const Finish finish = {.fill = color};
    fittings_draw_handle(canvas, subject, finish);
    look_wall_path(canvas, subject->look);
    canvas_fill(canvas, color);
    fittings_draw_marks(canvas, subject, color);
    fittings_draw_rim(canvas, subject, finish);
}

static Finish toon_finish(const Canvas *canvas, const Subject *subject) {
    const double size = subject->look->size;
    return (Finish){subject_glass_color(canvas, subject, color_rgb(0xd3eeff)), palette_ink(),
                    maths_min(maths_max(3 * canvas->line, 0.02 * size), 0.045 * size), false};
}

static void toon_back(const Canvas *canvas, const Subject *subject) {
    const Finish finish = toon_finish(canvas, subject);
    fill_inside(canvas, subject,
                color_fade(palette_tint(finish.fill, 0.25), canvas->light ? 0.8 : 0.3));
    stroke_mouth(canvas, subject, finish.edge, 0.6 * finish.line);
}

static void toon_front(const Canvas *canvas, const Subject *subject) {
    const Finish finish = toon_finish(canvas, subject);
    look_outer_path(canvas, subject->look);
    canvas_stroke(canvas, finish.edge, 2 * finish.line);
    canvas_path(canvas, subject->shape->cavity.inside, true);
    canvas_erase(canvas);
    fittings_draw_handle(canvas, subject, finish);
    look_wall_path(canvas, subject->look);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    canvas_stroke(canvas, finish.edge, 0.4 * finish.line);
    fill_highlights(canvas, subject->look, palette_white(0.92));
    fittings_draw_marks(canvas, subject, finish.edge);
    fittings_draw_rim(canvas, subject, finish);
}

static Color pixel_glass(const Canvas *canvas, const Subject *subject) {
    return subject_glass_color(canvas, subject, color_rgb(0xb5d5f2));
}

static void pixel_wall(const Canvas *canvas, const Subject *subject, bool inked) {
    const Finish finish = {.fill = pixel_glass(canvas, subject)};
    // However thin the glass is, it shows as one whole pixel.
    canvas_path(canvas, subject->shape->cavity.inside, true);
    canvas_ring(canvas, finish.fill);
    fittings_draw_handle(canvas, subject, finish);
    look_wall_path(canvas, subject->look);
    canvas_fill(canvas, finish.fill);
    if (inked) {
        canvas_outline_pixels(canvas, palette_ink());
    }
    canvas_path(canvas, outline_of(&subject->look->open), true);
    canvas_erase(canvas);
    fittings_draw_rim(canvas, subject,
                      (Finish){finish.fill, palette_ink(), inked ? canvas->pixel : 0, false});
}

// The outline is at the back, or it would cut a stream of one pixel in two.
static void pixel_back(const Canvas *canvas, const Subject *subject) {
    const Color usual = color_rgb(canvas->light ? 0xe4f1fb : 0x4b5a8c);
    const Color own = subject_glass_color(canvas, subject, usual);
    pixel_wall(canvas, subject, true);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    fill_inside(canvas, subject, subject->vessel->color.count ? palette_shade(own, 0.8) : usual);
}

static void pixel_front(const Canvas *canvas, const Subject *subject) {
    pixel_wall(canvas, subject, false);
    fill_highlights(canvas, subject->look, palette_white(1));
    fittings_draw_marks(canvas, subject, pixel_glass(canvas, subject));
}

static void diagram_front(const Canvas *canvas, const Subject *subject) {
    const Color ink = canvas->light ? palette_ink() : palette_white(1);
    const Color usual = color_rgb(canvas->light ? 0xe1e6ee : 0x59637d);
    const Finish finish = {subject_glass_color(canvas, subject, usual), ink,
                           1.2 * fine_line(canvas, subject), false};
    fittings_draw_handle(canvas, subject, finish);
    look_wall_path(canvas, subject->look);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    canvas_stroke(canvas, ink, 0.8 * finish.line);
    fittings_draw_marks(canvas, subject, ink);
    fittings_draw_rim(canvas, subject, finish);
}

static void debug_front(const Canvas *canvas, const Subject *subject) {
    const Shape *shape = subject->shape;
    const Outline inside = shape->cavity.inside;
    const double line = fine_line(canvas, subject);
    canvas_path(canvas, shape->silhouette, shape->closed);
    canvas_stroke(canvas, color_rgb(0x7d8799), line);
    canvas_path(canvas, inside, shape->closed);
    canvas_stroke(canvas, color_rgb(0x3ddc84), line);
    canvas_disc(canvas, inside.points[0], 2.5 * line);
    canvas_disc(canvas, inside.points[inside.count - 1], 2.5 * line);
    canvas_fill(canvas, color_rgb(0xffb020));
    canvas_disc(canvas, subject->vessel->placement.pivot, 3 * line);
    canvas_stroke(canvas, color_rgb(0xff5577), line);
}

static const struct {
    GlassFunction *back, *front;
} STYLES[] = {
    [STYLE_GLASS] = {clear_back, clear_front}, [STYLE_FLAT] = {flat_back, NULL},
    [STYLE_TOON] = {toon_back, toon_front},    [STYLE_PIXEL] = {pixel_back, pixel_front},
    [STYLE_DIAGRAM] = {NULL, diagram_front},   [STYLE_DEBUG] = {NULL, debug_front},
};

static GlassFunction *side_function(const Canvas *canvas, bool front) {
    return front ? STYLES[canvas->style].front : STYLES[canvas->style].back;
}

// An artist's picture in front takes the place of the glass.
bool glass_has_side(const Canvas *canvas, const Vessel *vessel, bool front) {
    return (front ? vessel->front.image : vessel->back.image) ||
           (side_function(canvas, front) && !vessel->front.image);
}

// A slot from the inside to the nearest point outside.
static void cut_hole(const Canvas *canvas, const Shape *shape, const Hole *hole) {
    Vec2 exit = shape->outside.points[0];
    for (size_t i = 0; i < outline_edge_count(shape->outside, shape->closed); i++) {
        const Vec2 near =
            segment_nearest(shape->outside.points[i], outline_next(shape->outside, i), hole->at);
        exit = vec2_distance(near, hole->at) < vec2_distance(exit, hole->at) ? near : exit;
    }
    const Vec2 out = vec2_unit(vec2_sub(exit, hole->at));
    const Vec2 ends[] = {vec2_along(hole->at, out, -canvas->line),
                         vec2_along(exit, out, 5 * canvas->line)};
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    canvas_path(canvas, (Outline){ends, COUNT_OF(ends)}, false);
    canvas_stroke(canvas, (Color){.a = 1}, maths_max(hole->width, canvas->pixel));
}

static void draw_side(const Canvas *canvas, uint32_t vessel, bool front) {
    const Subject subject = subject_of(canvas, vessel);
    const Artwork *artwork = front ? &subject.vessel->front : &subject.vessel->back;
    subject_snap(canvas, &subject);
    canvas_enter(canvas, subject.pose);
    if (artwork->image) {
        canvas_image(canvas, artwork->image, artwork->box);
    } else {
        side_function(canvas, front)(canvas, &subject);

        for (size_t i = 0; i < subject.vessel->hole_count; i++) {
            cut_hole(canvas, subject.shape, &subject.vessel->holes[i]);
        }
    }
    cairo_restore(canvas->cairo);
}

void glass_draw_back(const Canvas *canvas, uint32_t vessel) {
    draw_side(canvas, vessel, false);
}

void glass_draw_front(const Canvas *canvas, uint32_t vessel) {
    draw_side(canvas, vessel, true);
}
