// An opaque vessel. From above, its liquid shows only through its mouths.
#include "draw/raster/path.h"
#include "draw/style/vessel/above.h"
#include "draw/style/vessel/glass.h"
#include "draw/style/vessel/glaze.h"
#include "draw/style/vessel/spout.h"

// Along each side of a texture. A spout is much narrower than its pot.
enum { BODY_TEXELS = 80, POT_TEXELS = 176, HANDLE_TEXELS = 72, INSIDE_TEXELS = 48 };

// From the side, user space is the vessel's own frame.
static Sight sight_of(const GlassShape *glass) {
    const GlassView *view = glass->above.view;
    return view ? (Sight){{.cosine = glass->pose.cosine, .sine = glass->pose.sine},
                          {view->squash, sqrt(1 - view->squash * view->squash)},
                          -HUGE_VAL}
                : (Sight){{.cosine = 1}, {1, 0}, -HUGE_VAL};
}

static Glaze glaze_of(const Canvas *canvas, const GlassShape *glass, double foot) {
    const Vec2 light = canvas->style->light;
    return (Glaze){(Ware)glass->ware, glass->color,
                   glass->above.view ? light : pose_unturn(glass->pose, light), 0, foot};
}

static Finish finish_of(const Canvas *canvas, const GlassShape *glass) {
    const double ink = canvas->style->pixelated ? 0 : glass_ink_line(canvas, glass);
    return ink > 0 ? (Finish){glass->color, canvas->style->ink, ink, false, true}
                   : (Finish){.fill = glass->color};
}

static void draw_handle(const Canvas *canvas, const GlassShape *glass, Sight sight) {
    const GlasswarePart *handle = fittings_part(glass->profile->shape, PART_HANDLE);
    if (!handle) {
        return;
    }
    SCOPED ARRAY(RibbonPoint) line = {0};
    for (size_t i = 0; i < handle->outline.count; i++) {
        const Vec2 at = pose_turn(sight.pose, handle->outline.points[i]);
        ARRAY_PUSH(&line, (RibbonPoint){pitch_project(sight.pitch, at, 0), handle->width});
    }
    SCOPED Points polygon = {0};
    ribbon_outline(line.items, line.count, &polygon);
    const Area area = {polygon.items, &polygon.count, 1};
    const Glaze glaze = glaze_of(canvas, glass, 0.1);
    if (canvas->style->shading == SHADING_SMOOTH) {
        SCOPED_BY(bulge_free) Bulge bulge = bulge_make(sight, area, canvas->pixel, HANDLE_TEXELS);
        bulge_add_tube(&bulge, handle->outline, handle->width / 2);
        glaze_use(canvas, &bulge, glaze);
        canvas_area(canvas, area, true);
        cairo_fill(canvas->cairo);
    } else {
        glaze_fill_tones(canvas, area, glaze, vec2(0.42 * handle->width, 0.42 * handle->width));
    }
    canvas_area(canvas, area, true);
    canvas_stroke(canvas, canvas->style->ink, finish_of(canvas, glass).line);
}

// `body` is the silhouette of `own`, which is an outline in the vessel's frame.
static void use_glaze(const Canvas *canvas, const GlassShape *glass, Sight sight, Area body,
                      Outline own) {
    const Glassware *shape = glass->profile->shape;
    const Blown *blown = shape->blown;
    SCOPED_BY(bulge_free)
    Bulge bulge = bulge_make(sight, body, canvas->pixel, blown ? POT_TEXELS : BODY_TEXELS);
    if (!glassware_looks_round(shape)) {
        bulge_add_rows(&bulge, area_loop(body, 0), 1);
    } else if (blown) {
        bulge_add_turned(&bulge, own, blown->axis);
        bulge_add_balls(&bulge, blown->bulbs, blown->count, shape->thickness);
    } else {
        bulge_add_turned(&bulge, own, shape->cavity.axis);
    }
    glaze_use(canvas, &bulge, glaze_of(canvas, glass, 0.1));
}

static void fill_body(const Canvas *canvas, const GlassShape *glass, Sight sight, Area body,
                      Outline own) {
    const double size = glass->profile->size;
    if (body.count == 0) {
        return;
    }
    if (canvas->style->shading == SHADING_SMOOTH) {
        use_glaze(canvas, glass, sight, body, own);
        canvas_area(canvas, body, true);
        cairo_fill(canvas->cairo);
    } else {
        // A spout would be all in shade.
        const double reach = glass->profile->shape->blown ? 0.11 : 0.25;
        glaze_fill_tones(canvas, body, glaze_of(canvas, glass, 0), vec2(reach * size, 0.05 * size));
    }
    canvas_area(canvas, body, true);
    canvas_stroke(canvas, canvas->style->ink, finish_of(canvas, glass).line);
}

// Smooth shading has it in the glaze. Elsewhere metal glints as glass does, and china has one pale
// streak.
static void draw_gloss(const Canvas *canvas, const GlassShape *glass, const GlassProfile *profile) {
    const Style *style = canvas->style;
    if (glass->ware == WARE_CLAY || (style->shading == SHADING_SMOOTH && !style->pixelated)) {
        return;
    }
    if (style->pixelated) {
        GlassProfile streak = *profile;
        streak.spark_radius *= glass->ware == WARE_METAL;
        fittings_pixel_gloss(canvas, &streak);
    } else if (glass->ware == WARE_METAL) {
        glass_fill_highlights(canvas, profile, tone_white(0.72 * style->gloss));
    } else {
        canvas_path(canvas, profile->gloss, true);
        canvas_fill(canvas, color_fade(tone_tint(glass->color, 0.6), 0.8 * style->gloss));
    }
}

static void outline_pixels(const Canvas *canvas) {
    if (canvas->style->pixelated && canvas->style->outline.glass > 0) {
        canvas_outline_pixels(canvas, canvas->style->ink);
    }
}

// From the side a mouth is edge on, and shows as a pale lip with a line of shade under it.
static void draw_side_lips(const Canvas *canvas, const GlassShape *glass) {
    const Glassware *shape = glass->profile->shape;
    const Outline inside = shape->cavity.inside;
    const double contrast = canvas->style->contrast, width = 0.8 * shape->thickness;
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    for (size_t edge = 0; edge < inside.count; edge++) {
        const Vec2 a = inside.points[edge], b = outline_next(inside, edge);
        const Vec2 along = vec2_unit(vec2_sub(b, a));
        for (int32_t lit = 0; lit < 2 && glassware_is_open(shape, edge); lit++) {
            const Vec2 in = vec2_scale(vec2_left(along), lit ? 0 : 0.3 * width);
            canvas_segment(canvas, vec2_along(vec2_add(a, in), along, -width),
                           vec2_along(vec2_add(b, in), along, width));
            canvas_stroke(canvas,
                          lit ? color_fade(tone_tint(glass->color, 0.25), 0.85 * contrast)
                              : color_fade(tone_shade(glass->color, 0.7), 0.45 * contrast),
                          1.4 * width);
        }
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
}

static void draw_from_side(const Canvas *canvas, const GlassShape *glass) {
    const GlassProfile *profile = glass->profile;
    const Outline whole = profile->shape->silhouette;
    const Sight sight = sight_of(glass);
    canvas_enter(canvas, glass->pose);
    draw_handle(canvas, glass, sight);
    fill_body(canvas, glass, sight, (Area){whole.points, &whole.count, 1}, whole);
    if (canvas->style->pixelated) {
        canvas_path(canvas, profile->shape->cavity.inside, true);
        canvas_ring(canvas, glass->color);
        fittings_pixel_stem(canvas, profile, glass->color);
    }
    if (canvas->style->shading == SHADING_SMOOTH && finish_of(canvas, glass).line == 0) {
        draw_side_lips(canvas, glass);
    }
    draw_gloss(canvas, glass, profile);
    fittings_rim(canvas, profile, finish_of(canvas, glass));
    outline_pixels(canvas);
}

static bool is_seen_into(const WareLip *lip) {
    return outline_area(outline_of(&lip->line)) < 0;
}

static Outline half_of(const WareLip *lip, bool far) {
    return (Outline){lip->line.items + (far ? 0 : lip->line.count / 2), lip->line.count / 2};
}

static void openings_path(const Canvas *canvas, const GlassShape *glass) {
    for (size_t i = 0; i < glass->above.view->rims.count; i++) {
        SCOPED_BY(spout_lip_free) WareLip lip = spout_lip(glass, i);
        if (is_seen_into(&lip)) {
            canvas_path(canvas, outline_of(&lip.line), true);
        }
    }
}

// Round in section: darker at its edges, and lightest along its top.
static void draw_lip(const Canvas *canvas, const GlassShape *glass, const WareLip *lip,
                     bool whole) {
    const Style *style = canvas->style;
    const Finish finish = finish_of(canvas, glass);
    const Outline line = whole ? outline_of(&lip->line) : half_of(lip, false);
    const double width = maths_max(lip->width, canvas->pixel);
    const double ink = lip->spout ? maths_min(finish.line, width) : finish.line;
    const double lit = style->shading == SHADING_NONE ? 0 : 0.3 * style->contrast;
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    canvas_path(canvas, line, whole);
    canvas_stroke(canvas, finish.edge, ink > 0 ? width + 1.4 * ink : 0);
    const bool rounded = style->shading == SHADING_SMOOTH && width > 3 * canvas->pixel;
    if (rounded) {
        canvas_path(canvas, line, whole);
        canvas_stroke(canvas, tone_shade(glass->color, 0.25 * lit), width - 0.2 * ink);
    }
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_ROUND);
    canvas_path(canvas, line, whole);
    canvas_stroke(canvas, tone_tint(glass->color, lit), (rounded ? 0.6 : 1) * (width - 0.2 * ink));
}

static void draw_rims(const Canvas *canvas, const GlassShape *glass, bool far) {
    for (size_t i = 0; i < glass->above.view->rims.count; i++) {
        SCOPED_BY(spout_lip_free) WareLip lip = spout_lip(glass, i);
        draw_lip(canvas, glass, &lip, far && is_seen_into(&lip));
    }
}

// All but what is seen through its mouths, and without the rims.
static void draw_outside(const Canvas *canvas, const GlassShape *glass, Sight sight) {
    const GlassView *view = glass->above.view;
    const Glassware *shape = glass->profile->shape;
    const GlasswarePart *stem = fittings_part(shape, PART_STEM);
    draw_handle(canvas, glass, sight);
    if (stem) {
        fill_body(canvas, glass, sight, view->stem, stem->outline);
    }
    SCOPED_BY(loops_free) Loops bowl = spout_faired_bowl(glass);
    fill_body(canvas, glass, sight, (Area){bowl.points.items, bowl.ends.items, bowl.ends.count},
              stem ? shape->outside : shape->silhouette);
    if (canvas->style->shading != SHADING_NONE) {
        canvas_area(canvas, view->creases, false);
        canvas_stroke(canvas, tone_shade(glass->color, 0.3), glass_fine_line(canvas, glass));
    }
    canvas_enter(canvas, view->turn);
    draw_gloss(canvas, glass, view->fittings);
    cairo_restore(canvas->cairo);
}

// The near part hides all that is under its rims, and glaze is slow to work out.
static void draw_far_outside(const Canvas *canvas, const GlassShape *glass) {
    const GlassView *view = glass->above.view;
    Sight sight = sight_of(glass);
    cairo_save(canvas->cairo);
    if (canvas->style->shading == SHADING_SMOOTH && !canvas->style->pixelated) {
        const Vec2 up = pose_turn(view->turn, vec2(0, 1));
        const double reach = vec2_length(box_size(view->bounds));
        sight.from = vec2_dot(box_center(view->bounds), up) + reach;
        for (size_t i = 0; i < view->rims.count; i++) {
            SCOPED_BY(spout_lip_free) WareLip lip = spout_lip(glass, i);
            sight.from = maths_min(sight.from, outline_range(outline_of(&lip.line), up).low);
        }
        sight.from -= view->rim_width + 2 * (finish_of(canvas, glass).line + canvas->pixel);
        const double middle = pose_unturn(view->turn, box_center(view->bounds)).x;
        canvas_enter(canvas, view->turn);
        path_box(canvas->cairo,
                 (Box){{middle - reach, sight.from}, {middle + reach, sight.from + 2 * reach}});
        cairo_restore(canvas->cairo);
        cairo_clip(canvas->cairo);
    }
    draw_outside(canvas, glass, sight);
    cairo_restore(canvas->cairo);
}

// Sets the source. Little light gets into a spout, and least under its near lip.
static void use_inside(const Canvas *canvas, const GlassShape *glass, const WareLip *lip) {
    const Outline loop = outline_of(&lip->line);
    const Color dark = color_mix(tone_shade(glass->color, 1), (Color){0.08, 0.04, 0.04, 1}, 0.8);
    if (canvas->style->shading != SHADING_SMOOTH) {
        canvas_color(canvas, tone_shade(glass->color, lip->spout ? 1.4 : 0.45));
    } else if (lip->spout) {
        const GradientStop stops[] = {{0.35, dark}, {1, tone_shade(glass->color, 1)}};
        gradient_linear(canvas, loop.points[3 * loop.count / 4], loop.points[loop.count / 4], stops,
                        COUNT_OF(stops));
    } else {
        SCOPED_BY(bulge_free)
        Bulge bulge = bulge_make(sight_of(glass), (Area){loop.points, &loop.count, 1},
                                 canvas->pixel, INSIDE_TEXELS);
        Glaze glaze = glaze_of(canvas, glass, 0.25);
        glaze.shade = 0.18;
        bulge_add_rows(&bulge, loop, -1);
        glaze_use(canvas, &bulge, glaze);
    }
}

void paint_ware_inside(const Canvas *canvas, const void *shape) {
    const GlassShape *glass = shape;
    above_enter_view(canvas, glass->above);
    for (size_t i = 0; i < glass->above.view->rims.count; i++) {
        SCOPED_BY(spout_lip_free) WareLip lip = spout_lip(glass, i);
        if (is_seen_into(&lip)) {
            use_inside(canvas, glass, &lip);
            canvas_path(canvas, outline_of(&lip.line), true);
            cairo_fill(canvas->cairo);
        }
    }
}

void paint_ware_far(const Canvas *canvas, const void *shape) {
    const FarRimShape *far = shape;
    above_enter_view(canvas, far->glass->above);
    // Where a mouth is turned away, its far half peeps out from behind.
    for (size_t i = 0; i < far->glass->above.view->rims.count; i++) {
        SCOPED_BY(spout_lip_free) WareLip lip = spout_lip(far->glass, i);
        canvas_path(canvas, outline_of(&lip.line), true);
        canvas_color(canvas, far->glass->color);
        cairo_fill_preserve(canvas->cairo);
        canvas_stroke(canvas, far->glass->color, lip.width);
    }
    draw_far_outside(canvas, far->glass);
    outline_pixels(canvas);
    openings_path(canvas, far->glass);
    canvas_erase(canvas);
    draw_rims(canvas, far->glass, true);
    cairo_restore(canvas->cairo);
    canvas_area(canvas, far->streams, true);
    canvas_erase(canvas);
}

void paint_ware(const Canvas *canvas, const void *shape) {
    const GlassShape *glass = shape;
    const GlassView *view = glass->above.view;
    if (!view) {
        draw_from_side(canvas, glass);
        return;
    }
    above_enter_view(canvas, glass->above);
    draw_outside(canvas, glass, sight_of(glass));
    // What enters a mouth is in front of all beyond it, which SHAPE_WARE_FAR has.
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_CLEAR);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    canvas_area(canvas, view->shafts, true);
    cairo_fill(canvas->cairo);
    openings_path(canvas, glass);
    cairo_fill(canvas->cairo);
    for (size_t i = 0; i < view->rims.count; i++) {
        SCOPED_BY(spout_lip_free) WareLip lip = spout_lip(glass, i);
        canvas_path(canvas, half_of(&lip, true), false);
        canvas_stroke(canvas, tone_white(1),
                      lip.width + 2 * (finish_of(canvas, glass).line + canvas->pixel));
    }
    cairo_restore(canvas->cairo);
    draw_rims(canvas, glass, false);
    cairo_restore(canvas->cairo);
    if (glass->roots.count > 0) {
        canvas_area(canvas, glass->roots, true);
        canvas_erase(canvas);
    }
}
