// A vessel's glass in each finish: the part behind the liquid, and the part in front.
#include "draw/style/vessel/glass.h"

#include "draw/glass_colors.h"
#include "draw/shape/bar.h"
#include "draw/style/vessel/pieces.h"
#include "draw/style/vessel/roundness.h"

// User space is the vessel's own frame.
typedef void PaintSide(const Canvas *canvas, const GlassShape *glass);

static void wall_path(const Canvas *canvas, const GlassProfile *profile) {
    canvas_area(canvas, profile->wall, true);
}

// One of its faces. With no mouth at all, each face is a loop of the wall.
static void face_path(const Canvas *canvas, const GlassProfile *profile, Area face) {
    canvas_area(canvas, face, profile->shape->closed && profile->wall.count > profile->outer.count);
}

static void outer_path(const Canvas *canvas, const GlassProfile *profile) {
    face_path(canvas, profile, profile->outer);
}

Color glass_clear_edge(const Canvas *canvas, Color tint) {
    return canvas->light_ground ? tone_shade(tint, 0.5) : tone_tint(tint, 0.55);
}

double glass_ink_line(const Canvas *canvas, const GlassShape *glass) {
    const double size = profile_weight(glass->profile);
    return canvas->style->outline.glass * maths_clamp(3 * canvas->line, 0.02 * size, 0.045 * size);
}

double glass_fine_line(const Canvas *canvas, const GlassShape *glass) {
    const double size = glass->profile->size;
    return maths_min(maths_max(canvas->line, maths_min(0.011 * size, 0.06 + 0.004 * size)),
                     0.03 * size);
}

static void fill_inside(const Canvas *canvas, const GlassShape *glass, Color color) {
    canvas_path(canvas, glass->profile->shape->cavity.inside, true);
    canvas_fill(canvas, color);
}

static void stroke_mouth(const Canvas *canvas, const GlassShape *glass, Color color, double width) {
    const Outline inside = glass->profile->shape->cavity.inside;
    for (size_t i = 0; i < inside.count; i++) {
        if (glassware_is_open(glass->profile->shape, i)) {
            canvas_segment(canvas, outline_next(inside, i), inside.points[i]);
        }
    }
    canvas_stroke(canvas, color, width);
}

void glass_fill_highlights(const Canvas *canvas, const GlassProfile *profile, Color color) {
    canvas_path(canvas, profile->gloss, true);
    canvas_disc(canvas, profile->spark, profile->spark_radius);
    canvas_fill(canvas, color);
}

double glass_stain(const GlassShape *glass) {
    return glass->colored ? 1 - maths_min(glass->color.r, maths_min(glass->color.g, glass->color.b))
                          : 0;
}

Color glass_wall_color(const GlassShape *glass, Color color, double opacity) {
    const double stain = glass_stain(glass);
    return color_fade(tone_shade(color, 0.6 * stain), maths_lerp(opacity, 1, stain));
}

Color glass_lit_through(const GlassShape *glass) {
    const Color own = glass->color;
    const double gain = maths_lerp(1, 1 / maths_max(maths_max(own.r, own.g), maths_max(own.b, 0.4)),
                                   glass_stain(glass));
    return (Color){gain * own.r, gain * own.g, gain * own.b, own.a};
}

// Stained glass only takes light away, so this is dark: a paler one would make wine milky.
Color glass_tint(const GlassShape *glass) {
    const double stain = glass_stain(glass);
    const Color rich = tone_shade(glass_lit_through(glass), 0.6);
    const double seen = 0.3 * rich.r + 0.6 * rich.g + 0.1 * rich.b;
    const double kept =
        maths_min(maths_lerp(1, 0.19, maths_min(1.25 * stain, 1)) / maths_max(seen, 0.01), 1);
    return (Color){kept * rich.r, kept * rich.g, kept * rich.b, 0.58 * stain * rich.a};
}

static void clear_back(const Canvas *canvas, const GlassShape *glass) {
    const Color tint = glass->color;
    canvas_color(canvas, color_fade(glass_lit_through(glass), 0.055 + 0.5 * glass_stain(glass)));
    blend_paint(canvas->cairo);
    canvas_color(canvas,
                 color_fade(tint, (0.24 + 0.6 * glass_stain(glass)) * canvas->style->contrast));
    blend_mask(canvas->cairo, roundness_of(canvas, glass->profile).shade);
    canvas_path(canvas, glass->profile->shape->cavity.inside, true);
    canvas_keep(canvas);
    stroke_mouth(canvas, glass, color_fade(glass_clear_edge(canvas, tint), 0.45),
                 glass_fine_line(canvas, glass));
}

void glass_use_lit(const Canvas *canvas, Box box, double slope, Color color, double least) {
    const GradientStop stops[] = {{0, color},
                                  {0.45, color_fade(color, maths_lerp(least, 1, 0.45))},
                                  {0.75, color_fade(color, least)},
                                  {1, color_fade(color, maths_lerp(least, 1, 0.55))}};
    const double y = box_center(box).y, drop = slope * box_size(box).x;
    const bool left = style_hand(canvas->style) > 0;
    gradient_linear(canvas, vec2(left ? box.low.x : box.high.x, y + drop),
                    vec2(left ? box.high.x : box.low.x, y - drop), stops, COUNT_OF(stops));
}

void glass_fill_streak(const Canvas *canvas, Outline streak, double strength) {
    if (streak.count > 0) {
        const Box box = outline_bounds(streak);
        const double gloss = strength * canvas->style->gloss;
        const GradientStop stops[] = {{0, tone_white(0.66 * gloss)},
                                      {0.5, tone_white(0.42 * gloss)},
                                      {1, tone_white(0.1 * gloss)}};
        gradient_linear(canvas, box.high, vec2(box.high.x, box.low.y), stops, COUNT_OF(stops));
        canvas_path(canvas, streak, true);
        blend_fill(canvas->cairo);
    }
}

static void clear_highlights(const Canvas *canvas, const GlassProfile *profile) {
    glass_fill_streak(canvas, profile->gloss, 1);
    if (profile->gloss.count > 0) {
        canvas_disc(canvas, profile->spark, profile->spark_radius);
        canvas_fill(canvas, tone_white(0.78 * canvas->style->gloss));
    }
    canvas_path(canvas, profile->sheen, true);
    canvas_fill(canvas, tone_white(0.24 * canvas->style->gloss));
}

static void clear_front(const Canvas *canvas, const GlassShape *glass) {
    const Glassware *shape = glass->profile->shape;
    const Box box = outline_bounds(shape->silhouette);
    const Color tint = glass->color, edge = glass_clear_edge(canvas, tint);
    const double line = glass_fine_line(canvas, glass);
    const Finish finish = {color_fade(tint, 0.3), color_fade(edge, 0.85), line, true, false};
    outer_path(canvas, glass->profile);
    fittings_underline(canvas, line);
    canvas_stroke(canvas, canvas->style->ink, 2.6 * glass_ink_line(canvas, glass));
    canvas_path(canvas, glass->profile->silhouette, true);
    canvas_erase(canvas);
    fittings_handle(canvas, glass->profile, finish);
    if (glass->colored) {
        fill_inside(canvas, glass, glass_tint(glass));
    }

    glass_use_lit(canvas, box, 0.06, glass_wall_color(glass, tint, 0.4),
                  0.55 + 0.4 * glass_stain(glass));
    wall_path(canvas, glass->profile);
    blend_fill(canvas->cairo);
    face_path(canvas, glass->profile, glass->profile->inner);
    canvas_stroke(canvas, color_fade(edge, 0.3), 0.8 * line);
    glass_use_lit(canvas, box, 0.06, color_fade(edge, 0.96), 0.62);
    outer_path(canvas, glass->profile);
    canvas_line_width(canvas, 1.15 * line);
    blend_stroke(canvas->cairo);

    fittings_stem_light(canvas, glass->profile);
    clear_highlights(canvas, glass->profile);
    fittings_marks(canvas, glass->profile, color_fade(edge, 0.8));
    fittings_rim(canvas, glass->profile, finish);
}

static void solid_front(const Canvas *canvas, const GlassShape *glass) {
    glass_fill_highlights(canvas, glass->profile, tone_white(0.8 * canvas->style->gloss));
}

static void solid_back(const Canvas *canvas, const GlassShape *glass) {
    const Color color = glass->color;
    const Finish finish = {
        .fill = color, .edge = canvas->style->ink, .line = glass_ink_line(canvas, glass)};
    outer_path(canvas, glass->profile);
    canvas_stroke(canvas, finish.edge, 2 * finish.line);
    fittings_handle(canvas, glass->profile, finish);
    wall_path(canvas, glass->profile);
    canvas_fill(canvas, color);
    fittings_marks(canvas, glass->profile, color);
    fittings_rim(canvas, glass->profile, finish);
}

static Finish inked_finish(const Canvas *canvas, const GlassShape *glass) {
    return (Finish){glass->color, canvas->style->ink, glass_ink_line(canvas, glass), false, true};
}

static void inked_back(const Canvas *canvas, const GlassShape *glass) {
    const Finish finish = inked_finish(canvas, glass);
    fill_inside(canvas, glass,
                color_fade(tone_tint(finish.fill, 0.25), canvas->light_ground ? 0.8 : 0.3));
    stroke_mouth(canvas, glass, finish.edge, 0.6 * finish.line);
}

static void inked_front(const Canvas *canvas, const GlassShape *glass) {
    const Finish finish = inked_finish(canvas, glass);
    outer_path(canvas, glass->profile);
    canvas_stroke(canvas, finish.edge, 2 * finish.line);
    canvas_path(canvas, glass->profile->shape->cavity.inside, true);
    canvas_erase(canvas);
    fittings_handle(canvas, glass->profile, finish);
    wall_path(canvas, glass->profile);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    canvas_stroke(canvas, finish.edge, 0.4 * finish.line);
    glass_fill_highlights(canvas, glass->profile, tone_white(0.92 * canvas->style->gloss));
    fittings_marks(canvas, glass->profile, finish.edge);
    fittings_rim(canvas, glass->profile, finish);
}

static void pixel_wall(const Canvas *canvas, const GlassShape *glass, bool inked) {
    const Finish finish = {.fill = glass->color};
    // However thin the glass is, it shows as one whole pixel.
    canvas_path(canvas, glass->profile->shape->cavity.inside, true);
    canvas_ring(canvas, finish.fill);
    fittings_handle(canvas, glass->profile, finish);
    fittings_pixel_stem(canvas, glass->profile, finish.fill);
    wall_path(canvas, glass->profile);
    canvas_fill(canvas, finish.fill);
    if (inked) {
        canvas_outline_pixels(canvas, canvas->style->ink);
    }
    canvas_path(canvas, glass->profile->open, true);
    canvas_erase(canvas);
    fittings_rim(
        canvas, glass->profile,
        (Finish){finish.fill, canvas->style->ink, inked ? canvas->pixel : 0, false, false});
}

Color glass_pixel_inside(const Canvas *canvas, const GlassShape *glass) {
    return glass_empty_color(glass->color, glass->colored, canvas->light_ground);
}

// The outline is at the back, or it would cut a stream of one pixel in two.
static void pixel_back(const Canvas *canvas, const GlassShape *glass) {
    pixel_wall(canvas, glass, canvas->style->outline.glass > 0);
    fill_inside(canvas, glass, glass_pixel_inside(canvas, glass));
}

static void pixel_front(const Canvas *canvas, const GlassShape *glass) {
    pixel_wall(canvas, glass, false);
    fittings_pixel_gloss(canvas, glass->profile);
    fittings_marks(canvas, glass->profile, glass->color);
}

static void section_front(const Canvas *canvas, const GlassShape *glass) {
    const Color ink = canvas->light_ground ? canvas->style->ink : tone_white(1);
    const double line = 1.2 * glass_fine_line(canvas, glass) * canvas->style->outline.glass;
    const Finish finish = {glass->color, ink, line, false, false};
    fittings_handle(canvas, glass->profile, finish);
    wall_path(canvas, glass->profile);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    canvas_stroke(canvas, ink, 0.8 * finish.line);
    fittings_marks(canvas, glass->profile, ink);
    fittings_rim(canvas, glass->profile, finish);
}

void glass_wireframe_points(const Canvas *canvas, const GlassShape *glass) {
    const Outline inside = glass->profile->shape->cavity.inside;
    const double line = glass_fine_line(canvas, glass);
    canvas_disc(canvas, inside.points[0], 2.5 * line);
    canvas_disc(canvas, inside.points[inside.count - 1], 2.5 * line);
    canvas_fill(canvas, color_rgb(0xffb020));
    canvas_disc(canvas, glass->pivot, 3 * line);
    canvas_stroke(canvas, color_rgb(0xff5577), line);
}

static void wireframe_front(const Canvas *canvas, const GlassShape *glass) {
    const Glassware *shape = glass->profile->shape;
    const double line = glass_fine_line(canvas, glass);
    canvas_path(canvas, glass->profile->silhouette, shape->closed);
    canvas_stroke(canvas, color_rgb(0x7d8799), line);
    face_path(canvas, glass->profile, glass->profile->inner);
    canvas_stroke(canvas, color_rgb(0x3ddc84), line);
    stroke_mouth(canvas, glass, color_fade(color_rgb(0xffb020), 0.6), 0.6 * line);
    glass_wireframe_points(canvas, glass);
}

static const struct {
    PaintSide *back, *front;
} FINISHES[] = {
    [GLASS_CLEAR] = {clear_back, clear_front}, [GLASS_SOLID] = {solid_back, solid_front},
    [GLASS_INKED] = {inked_back, inked_front}, [GLASS_PIXELLED] = {pixel_back, pixel_front},
    [GLASS_SECTION] = {NULL, section_front},   [GLASS_WIREFRAME] = {NULL, wireframe_front},
};

bool glass_has_side(const Style *style, bool front) {
    const GlassFinish finish = style->glass.finish;
    return front ? finish != GLASS_SOLID || style->gloss > 0 : FINISHES[finish].back != NULL;
}

void glass_cut_slots(const Canvas *canvas, const GlassShape *glass) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    for (size_t i = 0; i < glass->slot_count; i++) {
        canvas_segment(canvas, glass->slots[i].ends[0], glass->slots[i].ends[1]);
        canvas_stroke(canvas, (Color){.a = 1}, glass->slots[i].width);
    }
}

static void paint_side(const Canvas *canvas, const GlassShape *glass, PaintSide *side) {
    canvas_enter(canvas, glass->pose);
    side(canvas, glass);
    glass_cut_slots(canvas, glass);
}

static bool has_pieces(const GlassShape *glass) {
    return glass->profile->shape->pieces.count > 0;
}

void paint_glass_back(const Canvas *canvas, const void *shape) {
    paint_side(canvas, shape,
               has_pieces(shape) ? pieces_back : FINISHES[canvas->style->glass.finish].back);
}

void paint_glass_front(const Canvas *canvas, const void *shape) {
    paint_side(canvas, shape,
               has_pieces(shape) ? pieces_front : FINISHES[canvas->style->glass.finish].front);
}

// So that no background shows between the anti-aliased edges of opaque glass and of its liquid.
void paint_lining(const Canvas *canvas, const void *shape) {
    const GlassShape *glass = shape;
    const Glassware *own = glass->profile->shape;
    canvas_enter(canvas, glass->pose);
    if (has_pieces(glass)) {
        canvas_area(canvas, own->pieces, true);
    } else {
        face_path(canvas, glass->profile, glass->profile->inner);
    }
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    canvas_stroke(canvas, color_fade(glass->color, glass->color.a < 1 ? 0 : 1),
                  2 * maths_min(1.5 * canvas->pixel, own->thickness));
}
