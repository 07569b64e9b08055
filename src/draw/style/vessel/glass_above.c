// A vessel's glass from above, in each finish. What enters a mouth is in front of the far rim and
// of all the glass beyond it, so those are painted with the back.
#include "draw/raster/path.h"
#include "draw/style/vessel/above.h"
#include "draw/style/vessel/glass.h"
#include "draw/style/vessel/rims.h"

// Plain glass is all behind the liquid, but for its near rim and its stem.
static bool is_behind(const Canvas *canvas) {
    return canvas->style->glass.finish == GLASS_SOLID ||
           canvas->style->glass.finish == GLASS_PIXELLED;
}

static void ring_path(const Canvas *canvas, const GlassView *view) {
    canvas_area(canvas, view->outer, true);
    canvas_area(canvas, view->inside, true);
    cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_EVEN_ODD);
}

// From a view's space to the vessel's own frame, in the middle plane.
static void enter_own(const Canvas *canvas, const GlassShape *glass) {
    above_enter_world(canvas, glass->above);
    cairo_transform(canvas->cairo, &(cairo_matrix_t){glass->pose.cosine, glass->pose.sine,
                                                     -glass->pose.sine, glass->pose.cosine, 0, 0});
}

static void draw_handle(const Canvas *canvas, const GlassView *view, Finish finish) {
    canvas_enter(canvas, view->turn);
    fittings_handle(canvas, view->fittings, finish);
    cairo_restore(canvas->cairo);
}

static void clear_wall(const Canvas *canvas, const GlassShape *glass, Finish finish) {
    const GlassView *view = glass->above.view;
    const double gloss = canvas->style->gloss;
    glass_use_lit(canvas, view->bounds, 0, glass_wall_color(glass, glass->color, 0.3),
                  0.45 + 0.5 * glass_stain(glass));
    ring_path(canvas, view);
    blend_fill(canvas->cairo);
    above_stroke(canvas, view->inside, true, color_fade(finish.edge, 0.26), 0.8 * finish.line);
    above_stroke(canvas, view->creases, false, color_fade(finish.edge, 0.45), 0.8 * finish.line);
    glass_use_lit(canvas, view->bounds, 0, color_fade(finish.edge, 1.1), 0.6);
    canvas_area(canvas, view->outer, true);
    canvas_line_width(canvas, 1.1 * finish.line);
    blend_stroke(canvas->cairo);
    above_stroke(canvas, view->glints, false, tone_white(0.16 * gloss), 3.2 * finish.line);
    above_stroke(canvas, view->glints, false, tone_white(0.55 * gloss), 1.2 * finish.line);
    enter_own(canvas, glass);
    fittings_stem_light(canvas, glass->profile);
    cairo_restore(canvas->cairo);
}

// On an empty cel.
static void draw_wall(const Canvas *canvas, const GlassShape *glass, Finish finish) {
    const GlassView *view = glass->above.view;
    const Style *style = canvas->style;
    cairo_save(canvas->cairo);
    const double ink = finish.glossy ? 2.6 * glass_ink_line(canvas, glass)
                       : finish.bold ? 2 * finish.line
                                     : 0;
    const bool underlined = finish.glossy && canvas->unknown_ground;
    if (underlined) {
        canvas_area(canvas, view->outer, true);
        fittings_underline(canvas, finish.line);
        cairo_new_path(canvas->cairo);
    }
    above_stroke(canvas, view->outer, true, style->ink, ink);
    if (underlined || ink > 0 || view->fittings->shape->part_count > 0) {
        draw_handle(canvas, view, finish);
        // Without an edge, the handle runs on under the wall so that no seam shows.
        canvas_area(canvas, finish.line > 0 && !finish.bold ? view->outer : view->inside, true);
        canvas_erase(canvas);
    }
    if (finish.glossy) {
        clear_wall(canvas, glass, finish);
    } else {
        ring_path(canvas, view);
        canvas_color(canvas, finish.fill);
        cairo_fill_preserve(canvas->cairo);
        const double line =
            style->glass.finish == GLASS_SOLID ? 0 : finish.line * (finish.bold ? 0.4 : 1);
        canvas_stroke(canvas, finish.edge, line);
        if (style->glass.finish == GLASS_SOLID && finish.fill.a == 1) {
            // So that no background shows between its soft edge and the liquid's.
            above_stroke(canvas, view->inside, true, finish.fill, canvas->pixel);
        }
        above_stroke(canvas, view->creases, false, finish.edge, line);
    }
    if (style->glass.finish == GLASS_PIXELLED) {
        // However thin the glass is, it shows as one whole pixel.
        canvas_area(canvas, view->inside, true);
        canvas_ring(canvas, finish.fill);
        enter_own(canvas, glass);
        fittings_pixel_stem(canvas, glass->profile, finish.fill);
        cairo_restore(canvas->cairo);
    } else if (style->glass.finish == GLASS_WIREFRAME) {
        above_stroke(canvas, view->inside, true, color_rgb(0x3ddc84), finish.line);
    }
    cairo_restore(canvas->cairo);
}

// With a hard edge, so that it meets the back's part with no seam.
static void erase_shafts(const Canvas *canvas, const GlassView *view) {
    cairo_save(canvas->cairo);
    cairo_set_antialias(canvas->cairo, CAIRO_ANTIALIAS_NONE);
    canvas_area(canvas, view->shafts, true);
    canvas_erase(canvas);
    cairo_restore(canvas->cairo);
}

typedef struct Veil {
    uint32_t by_edge[256];
} Veil;

static uint32_t veil_pixel(const void *context, Slant slant, double y) {
    (void)y;
    return ((const Veil *)context)->by_edge[slant.edge];
}

// The glass behind the liquid. Clear glass shows most where it is seen edge on.
static void fill_inside(const Canvas *canvas, const GlassShape *glass, Finish finish) {
    const GlassView *view = glass->above.view;
    const GlassFinish kind = canvas->style->glass.finish;
    if (kind == GLASS_CLEAR) {
        Veil veil;
        for (int32_t i = 0; i < 256; i++) {
            const double edge = i / 255.0, least = 0.06 + 0.5 * glass_stain(glass);
            veil.by_edge[i] = pixel_premultiply(color_pack(color_fade(
                color_mix(glass_lit_through(glass), glass->color, edge),
                least + (0.24 + 0.3 * glass_stain(glass)) * edge * canvas->style->contrast)));
        }
        above_use_slants(canvas, &view->slants, vec2(0, 0), view->inside_bounds, veil_pixel, &veil);
    } else if (kind == GLASS_INKED) {
        canvas_color(canvas,
                     color_fade(tone_tint(finish.fill, 0.25), canvas->light_ground ? 0.8 : 0.3));
    } else if (kind == GLASS_PIXELLED) {
        canvas_color(canvas, glass_pixel_inside(canvas, glass));
    } else {
        return;
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    canvas_area(canvas, view->inside, true);
    blend_fill(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
}

static void cut_slots(const Canvas *canvas, const GlassShape *glass) {
    enter_own(canvas, glass);
    glass_cut_slots(canvas, glass);
    // The pipe of a slab is as deep as the slab.
    const Cavity *cavity = &glass->profile->shape->cavity;
    const double squash = glass->above.view->squash;
    const Vec2 back =
        pose_unturn(glass->pose, vec2(0, cavity->depth / 2 * sqrt(1 - squash * squash) / squash));
    for (size_t i = 0; i < glass->slot_count && cavity->form == FORM_SLAB; i++) {
        const GlassSlot *slot = &glass->slots[i];
        const Vec2 along = vec2_unit(vec2_sub(slot->ends[1], slot->ends[0]));
        const double across = vec2_dot(back, vec2_left(along)), ahead = fabs(vec2_dot(back, along));
        if (slot->piped) {
            canvas_segment(canvas, vec2_along(slot->ends[0], along, -ahead),
                           vec2_along(slot->ends[1], along, ahead));
            canvas_stroke(canvas, (Color){.a = 1}, slot->width + 2 * fabs(across));
        }
    }
    cairo_restore(canvas->cairo);
}

// A curve that just reaches a row of pixels leaves one standing alone, as no hand would. Each such
// pixel takes the place of the one that it stands on.
static void shave_nubs(const Canvas *canvas) {
    cairo_surface_flush(cairo_get_target(canvas->cairo));
    const Picture sheet = canvas_sheet(canvas);
    const ptrdiff_t row = sheet.width, ways[] = {1, -1, row, -row};
    // All are found before any is moved, or the left of a vessel would come out unlike its right.
    SCOPED uint32_t *before =
        mem_copy(sheet.pixels, (size_t)sheet.width * (size_t)sheet.height, sizeof *before);
    for (int32_t y = 1; y + 1 < sheet.height; y++) {
        for (ptrdiff_t index = y * row + 1; index + 1 < (y + 1) * row; index++) {
            const uint32_t *at = before + index;
            for (size_t i = 0; i < COUNT_OF(ways) && *at; i++) {
                const ptrdiff_t in = ways[i], aside = ways[i ^ 2];
                if (at[in] && at[in + aside] && at[in - aside] && !at[-in] && !at[aside] &&
                    !at[-aside]) {
                    sheet.pixels[index + in] = *at;
                    sheet.pixels[index] = 0;
                }
            }
        }
    }
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
}

void paint_glass_far(const Canvas *canvas, const void *shape) {
    const GlassShape *glass = shape;
    const GlassView *view = glass->above.view;
    const Finish finish = above_finish(canvas, glass);
    above_enter_view(canvas, glass->above);
    if (finish.glossy && canvas->unknown_ground) {
        cairo_save(canvas->cairo);
        cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
        canvas_area(canvas, view->far_rims, false);
        fittings_underline(canvas, rims_underlined_width(canvas, view, finish) / 2.7);
        cairo_new_path(canvas->cairo);
        canvas_area(canvas, view->outer, true);
        canvas_erase(canvas);
        cairo_restore(canvas->cairo);
    }
    if (is_behind(canvas)) {
        draw_wall(canvas, glass, finish);
    } else if (view->shafts.count > 0) {
        cairo_save(canvas->cairo);
        canvas_area(canvas, view->shafts, true);
        above_clip_hard(canvas);
        draw_wall(canvas, glass, finish);
        cairo_restore(canvas->cairo);
    }
    above_stroke(canvas, view->far_creases, false,
                 color_fade(finish.edge, finish.glossy ? 0.2 : 0.3),
                 finish.bold ? 0.4 * finish.line : 0.8 * finish.line);
    cut_slots(canvas, glass);
    // A clear rim would be twice as dense where its halves overlapped.
    if (finish.glossy && view->shafts.count > 0) {
        rims_erase(canvas, view, finish);
    }
    if (finish.glossy) {
        rims_draw_half(canvas, glass, false);
    } else {
        rims_draw(canvas, glass, view->rims, true);
    }
    fill_inside(canvas, glass, finish);
    if (canvas->style->glass.finish == GLASS_PIXELLED && canvas->style->outline.glass > 0) {
        shave_nubs(canvas);
        // The outline must go round what is painted in front, too.
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        canvas_area(canvas, view->stem, true);
        canvas_fill(canvas, finish.fill);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
        rims_draw(canvas, glass, view->near_rims, false);
        canvas_enter(canvas, view->turn);
        fittings_rim(canvas, view->fittings, finish);
        cairo_restore(canvas->cairo);
        canvas_outline_pixels(canvas, canvas->style->ink);
    }
}

static void draw_highlights(const Canvas *canvas, const GlassShape *glass, Finish finish) {
    const GlassView *view = glass->above.view;
    const Style *style = canvas->style;
    canvas_enter(canvas, view->turn);
    if (finish.glossy) {
        glass_fill_streak(canvas, view->fittings->window, 1.1);
        glass_fill_streak(canvas, view->fittings->neck, 0.95);
        canvas_path(canvas, view->fittings->sheen, true);
        canvas_fill(canvas, tone_white(0.3 * style->gloss));
        canvas_path(canvas, view->streak, true);
        canvas_fill(canvas, tone_white(0.09 * style->gloss));
    } else if (style->glass.finish == GLASS_PIXELLED) {
        fittings_pixel_gloss(canvas, view->fittings);
    } else if (finish.bold) {
        glass_fill_highlights(canvas, view->fittings, tone_white(0.92 * style->gloss));
    }
    if (style->glass.finish != GLASS_WIREFRAME) {
        fittings_marks(canvas, view->fittings, is_behind(canvas) ? finish.fill : finish.edge);
        fittings_rim(canvas, view->fittings, finish);
    }
    cairo_restore(canvas->cairo);
}

// But for what is seen through a mouth.
static void tint_contents(const Canvas *canvas, const GlassShape *glass) {
    const GlassView *view = glass->above.view;
    const Color tint = glass_tint(glass);
    Veil veil;
    for (int32_t i = 0; i < 256; i++) {
        // There is more glass to look through towards its sides.
        const double edge = maths_smoothstep(0, 200, i) * canvas->style->contrast;
        Color color = tone_shade(tint, maths_min(0.9 * edge, 1));
        color.a = maths_min(tint.a * (0.92 + 0.65 * edge), 1);
        veil.by_edge[i] = pixel_premultiply(color_pack(color));
    }
    above_use_slants(canvas, &view->slants, vec2(0, 0), view->inside_bounds, veil_pixel, &veil);
    blend_begin_coverage(canvas->cairo);
    canvas_area(canvas, view->inside, true);
    blend_fill(canvas->cairo);
    canvas_area(canvas, view->rims, true);
    canvas_erase(canvas);
    blend_paint_coverage(canvas->cairo);
}

// A slab's silhouette has no trace of a thin divider, so the front of its glass is drawn too.
static void draw_dividers(const Canvas *canvas, const GlassShape *glass, Finish finish) {
    const Glassware *shape = glass->profile->shape;
    const GlassView *view = glass->above.view;
    Vec2 where;
    if (glassware_looks_round(shape) ||
        (shape->mouth_count == 0 &&
         !outline_crosses_itself(shape->outside, shape->closed, &where))) {
        return;
    }
    cairo_save(canvas->cairo);
    canvas_area(canvas, view->inside, true);
    cairo_clip(canvas->cairo);
    cairo_translate(canvas->cairo, 0,
                    -shape->cavity.depth / 2 * sqrt(1 - view->squash * view->squash));
    enter_own(canvas, glass);
    canvas_area(canvas, glass->profile->wall, true);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    canvas_stroke(canvas, color_fade(finish.edge, finish.glossy ? 0.5 : 1),
                  is_behind(canvas) ? 0 : finish.line * (finish.bold ? 0.4 : 0.8));
    cairo_restore(canvas->cairo);
    cairo_restore(canvas->cairo);
}

void paint_glass_near(const Canvas *canvas, const void *shape) {
    const GlassShape *glass = shape;
    const GlassView *view = glass->above.view;
    const Finish finish = above_finish(canvas, glass);
    above_enter_view(canvas, glass->above);
    if (!is_behind(canvas)) {
        draw_wall(canvas, glass, finish);
        erase_shafts(canvas, view);
        rims_erase_far(canvas, view, finish);
        rims_erase(canvas, view, finish);
    } else if (view->stem.count > 0) {
        // In a tower it stands in front of the liquid below it.
        canvas_area(canvas, view->stem, true);
        canvas_fill(canvas, finish.fill);
        canvas_area(canvas, view->inside, true);
        canvas_erase(canvas);
    }
    draw_dividers(canvas, glass, finish);
    cut_slots(canvas, glass);
    if (finish.glossy && glass->colored) {
        tint_contents(canvas, glass);
    }
    draw_highlights(canvas, glass, finish);
    rims_draw_half(canvas, glass, true);
    if (!canvas->style->pixelated && canvas->style->gloss > 0) {
        rims_light(canvas, glass);
    }
    if (canvas->style->glass.finish == GLASS_WIREFRAME) {
        enter_own(canvas, glass);
        glass_wireframe_points(canvas, glass);
    }
}
