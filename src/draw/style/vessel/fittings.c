#include "draw/style/vessel/fittings.h"

#include "base/hash.h"
#include "draw/glass_colors.h"
#include "draw/raster/glyph.h"
#include "draw/raster/path.h"
#include "draw/style/vessel/lid.h"
#include "geom/derive.h"
#include "geom/ribbon.h"

const GlasswarePart *fittings_part(const Glassware *shape, PartKind kind) {
    for (size_t i = 0; i < shape->part_count; i++) {
        if (shape->parts[i].kind == kind) {
            return &shape->parts[i];
        }
    }
    return NULL;
}

// Adds a part that is a line to the path as a polygon, moved up by `rise`.
static void line_path(const Canvas *canvas, const GlasswarePart *part, double width, double rise) {
    SCOPED ARRAY(RibbonPoint) line = {0};
    for (size_t i = 0; i < part->outline.count; i++) {
        ARRAY_PUSH(&line, (RibbonPoint){vec2_add(part->outline.points[i], vec2(0, rise)), width});
    }
    SCOPED Points polygon = {0};
    ribbon_outline(line.items, line.count, &polygon);
    canvas_path(canvas, outline_of(&polygon), true);
}

void fittings_underline(const Canvas *canvas, double line) {
    if (canvas->unknown_ground && !canvas->light_ground) {
        canvas_color(canvas, color_fade(color_rgb(0x24335c), 0.55));
        canvas_line_width(canvas, 2.7 * line);
        cairo_stroke_preserve(canvas->cairo);
    }
}

void fittings_paint(const Canvas *canvas, Finish finish) {
    cairo_save(canvas->cairo);
    if (finish.glossy) {
        fittings_underline(canvas, finish.line);
        canvas_color(canvas, canvas->style->ink);
        canvas_line_width(canvas, 6 * canvas->style->outline.glass * finish.line);
        cairo_stroke_preserve(canvas->cairo);
    }
    cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_WINDING);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    canvas_color(canvas, finish.fill);
    cairo_fill_preserve(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    if (finish.line > 0 && canvas->style->pixelated) {
        canvas_ring(canvas, finish.edge);
    } else {
        canvas_stroke(canvas, finish.edge, finish.line);
    }
    cairo_restore(canvas->cairo);
}

// A rod of glass gathers light towards its edges, and shade on the side away from the light.
static void light_rod(const Canvas *canvas, const GlasswarePart *rod) {
    enum { STEPS = 4 };
    const double contrast = canvas->style->contrast;
    cairo_save(canvas->cairo);
    line_path(canvas, rod, rod->width, 0);
    cairo_clip(canvas->cairo);
    for (int32_t i = 1; i <= STEPS; i++) {
        const double share = (double)i / STEPS;
        line_path(canvas, rod, rod->width, 0);
        canvas_stroke(canvas, tone_white(0.09 * contrast), 0.62 * share * share * rod->width);
        line_path(canvas, rod, 0.55 * share * rod->width, -0.14 * rod->width);
        canvas_fill(canvas, color_fade(color_rgb(0x24335c), 0.055 * contrast));
    }
    cairo_restore(canvas->cairo);
}

void fittings_handle(const Canvas *canvas, const GlassProfile *profile, Finish finish) {
    const GlasswarePart *handle = fittings_part(profile->shape, PART_HANDLE);
    if (!handle) {
        return;
    }
    cairo_save(canvas->cairo);
    cairo_push_group(canvas->cairo);
    line_path(canvas, handle, handle->width, 0);
    fittings_paint(canvas, finish);
    if (finish.glossy) {
        light_rod(canvas, handle);
        GlasswarePart upper = *handle;
        upper.outline.count = upper.outline.count * 5 / 8;
        line_path(canvas, &upper, 0.24 * handle->width, 0.12 * handle->width);
        canvas_fill(canvas, tone_white(0.5 * canvas->style->gloss));
    }
    // Without an edge, the handle runs on under the wall so that no seam shows.
    canvas_path(canvas, finish.line > 0 ? profile->shape->outside : profile->shape->cavity.inside,
                true);
    canvas_erase(canvas);
    blend_pop_group_to_source(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    blend_paint(canvas->cairo);
    cairo_restore(canvas->cairo);
}

void fittings_stem_light(const Canvas *canvas, const GlassProfile *profile) {
    const GlasswarePart *stem = fittings_part(profile->shape, PART_STEM);
    if (!stem) {
        return;
    }
    const double foot = outline_bounds(stem->outline).high.x, top = profile->shape->bounds.low.y;
    gradient_glow(canvas, vec2(-0.02 * profile->hand * foot, 0.52 * top),
                  vec2(0.06 * foot, 0.48 * top), tone_white(0.7 * canvas->style->gloss));
    gradient_glow(canvas, vec2(-0.25 * profile->hand * foot, 0.09 * foot),
                  vec2(0.6 * foot, 0.06 * foot), tone_white(0.6 * canvas->style->gloss));
}

void fittings_pixel_stem(const Canvas *canvas, const GlassProfile *profile, Color color) {
    const GlasswarePart *stem = fittings_part(profile->shape, PART_STEM);
    if (!stem) {
        return;
    }
    const Box box = outline_bounds(stem->outline);
    const double half = 0.6 * canvas->pixel;
    path_box(canvas->cairo, (Box){{-half, box.low.y}, {half, profile->shape->bounds.low.y}});
    path_box(canvas->cairo, (Box){box.low, {box.high.x, box.low.y + 1.01 * canvas->pixel}});
    canvas_fill(canvas, color);
}

void fittings_pixel_gloss(const Canvas *canvas, const GlassProfile *profile) {
    const Color white = tone_white(canvas->style->gloss);
    const double across = profile->size / canvas->pixel;
    if (profile->gloss.count == 0 || across < 4) {
        return;
    }
    if (across > 28) {
        canvas_path(canvas, profile->gloss, true);
        canvas_disc(canvas, profile->spark, profile->spark_radius);
        canvas_fill(canvas, white);
        return;
    }
    // As a hand would: one pixel to a row, over the upper half of the streak.
    const Box box = outline_bounds(profile->gloss);
    const size_t rows = (size_t)maths_min(ceil(0.5 * box_size(box).y / canvas->pixel), 64);
    for (size_t row = 0; row < rows; row++) {
        const double y = box.high.y - ((double)row + 0.5) * canvas->pixel;
        double sum = 0, count = 0;
        for (size_t i = 0; i < profile->gloss.count; i++) {
            const Vec2 a = profile->gloss.points[i], b = outline_next(profile->gloss, i);
            if ((a.y < y) != (b.y < y)) {
                sum += maths_lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
                count++;
            }
        }
        const Vec2 at = vec2(sum / maths_max(count, 1), y);
        path_box(canvas->cairo, box_grow((Box){at, at}, count > 0 ? canvas->pixel / 2 : 0));
    }
    canvas_fill(canvas, white);
}

void fittings_marks(const Canvas *canvas, const GlassProfile *profile, Color color) {
    const bool blocky = canvas->style->pixelated;
    const double size = 0.075 * profile->size;
    // On a small sprite they would be stray pixels.
    const bool shown =
        canvas->style->graduations && (!blocky || profile->size > 48 * canvas->pixel);
    for (size_t i = 0; i < profile->shape->part_count && shown; i++) {
        const GlasswarePart *mark = &profile->shape->parts[i];
        if (mark->kind != PART_MARK || (blocky && !mark->label)) {
            continue;
        }
        canvas_path(canvas, mark->outline, false);
        canvas_stroke(canvas, color, blocky ? canvas->pixel : mark->width);
        if (mark->label && size > 6 * canvas->pixel) {
            const Vec2 at = vec2_sub(mark->outline.points[0], vec2(0.35 * size, 0));
            glyph_label_path(canvas->cairo,
                             (ShortText){mark->label, at, vec2(1, 0.5), size, false});
            canvas_fill(canvas, color);
        }
    }
}

static void draw_collar(const Canvas *canvas, const GlasswarePart *collar, Finish finish) {
    if (finish.glossy) {
        finish.fill.a = maths_min(1.5 * finish.fill.a, 1);
    }
    if (finish.bold) {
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
        gradient_glow(canvas,
                      vec2(box.low.x + (0.5 - 0.16 * style_hand(canvas->style)) * size.x,
                           box.high.y - 0.36 * size.y),
                      vec2(0.32 * size.x, 0.3 * size.y), tone_white(0.9 * canvas->style->gloss));
    }
}

void fittings_rim(const Canvas *canvas, const GlassProfile *profile, Finish finish) {
    const GlasswarePart *bail = fittings_part(profile->shape, PART_BAIL);
    if (bail) {
        Finish wire = finish;
        wire.fill = finish.glossy ? color_rgb(0x8f9ab8) : wire.fill;
        wire.line *= finish.bold ? 0.6 : 1;
        line_path(canvas, bail, maths_max(bail->width, canvas->pixel), 0);
        fittings_paint(canvas, wire);
        canvas_disc(canvas, bail->outline.points[0], 1.5 * bail->width);
        canvas_disc(canvas, bail->outline.points[bail->outline.count - 1], 1.5 * bail->width);
        fittings_paint(canvas, wire);
    }
    const GlasswarePart *collar = fittings_part(profile->shape, PART_COLLAR);
    // In pixels, one that is too thin for two rows would only shut the mouth.
    if (collar && (!canvas->style->pixelated ||
                   box_size(outline_bounds(collar->outline)).y > 1.5 * canvas->pixel)) {
        draw_collar(canvas, collar, finish);
    }
}

void fittings_piece(const Canvas *canvas, const PieceView *piece, Finish finish) {
    canvas_area(canvas, piece->body, true);
    fittings_paint(canvas, finish);
    if (piece->face.count > 0) {
        finish.fill = tone_tint(finish.fill, 0.36);
        finish.line *= canvas->style->pixelated ? 0 : 0.5;
        canvas_area(canvas, piece->face, true);
        fittings_paint(canvas, finish);
    }
}

static void shade_cork(const Canvas *canvas, const CorkShape *cork, Vec2 lit, Vec2 unlit) {
    const GradientStop stops[] = {{0, tone_shade(cork->color, 0.25)},
                                  {0.28, tone_tint(cork->color, 0.25)},
                                  {1, tone_shade(cork->color, 0.6)}};
    gradient_linear(canvas, lit, unlit, stops, COUNT_OF(stops));
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    blend_paint_with_alpha(canvas->cairo, canvas->style->contrast);
}

// The pores of a cork, which keep their places as it turns.
static void fill_pores(const Canvas *canvas, const CorkShape *cork) {
    const Vec2 middle = vec2_lerp(cork->above.left, cork->above.right, 0.5);
    const Vec2 across = vec2_sub(cork->above.right, middle);
    const Vec2 up = vec2_scale(vec2_unit(vec2_left(across)), cork->length);
    for (uint64_t i = 0; i < 26; i++) {
        const Vec2 at =
            vec2_along(vec2_along(middle, across, 1.7 * hash_unit(hash_mix(i, 1)) - 0.85), up,
                       0.5 - 1.8 * hash_unit(hash_mix(i, 2)));
        canvas_segment(canvas, at, vec2_along(at, across, 0.02 + 0.08 * hash_unit(hash_mix(i, 3))));
    }
    canvas_stroke(canvas, color_fade(tone_shade(cork->color, 0.9), 0.55 * canvas->style->contrast),
                  0.06 * cork->length);
}

// A top that shows much of itself would be a bare patch without them.
static void fill_top_pores(const Canvas *canvas, const CorkShape *cork) {
    const Box box = area_bounds(cork->above.face);
    const Vec2 size = box_size(box);
    const double count = maths_min(8 * size.x * size.y / (cork->length * cork->length), 60);
    for (uint64_t i = 0; (double)i + 1 < count; i++) {
        const Vec2 at = {box.low.x + size.x * (0.08 + 0.8 * hash_unit(hash_mix(i, 4))),
                         box.low.y + size.y * (0.1 + 0.8 * hash_unit(hash_mix(i, 5)))};
        if (outline_contains(area_loop(cork->above.face, 0), at)) {
            canvas_segment(canvas, at,
                           vec2(at.x + 0.12 * cork->length * hash_unit(hash_mix(i, 6)), at.y));
        }
    }
    canvas_stroke(canvas, color_fade(tone_shade(cork->color, 0.6), 0.45 * canvas->style->contrast),
                  0.05 * cork->length);
}

static void draw_cork_above(const Canvas *canvas, const CorkShape *cork) {
    const Style *style = canvas->style;
    const PieceView *piece = &cork->above;
    fittings_piece(
        canvas, piece,
        (Finish){cork->color, style->ink, style->outline.fittings * canvas->line, false, false});
    if (style->shading == SHADING_SMOOTH) {
        const bool left = style_hand(style) > 0;
        shade_cork(canvas, cork, left ? piece->left : piece->right,
                   left ? piece->right : piece->left);
        if (style->decoration) {
            fill_pores(canvas, cork);
        }
        canvas_area(canvas, piece->face, true);
        canvas_fill(canvas, tone_tint(cork->color, CORK_LIGHT));
        if (style->decoration) {
            fill_top_pores(canvas, cork);
        }
    }
}

// A side in shade and a lit top, each only where there are pixels enough for it.
static void tone_pixel_cork(const Canvas *canvas, const CorkShape *cork, Area body, Area face) {
    const double across = 2 * cork->radius / canvas->pixel;
    if (across < 2.5 || !(canvas->style->contrast > 0)) {
        return;
    }
    cairo_save(canvas->cairo);
    canvas_area(canvas, body, true);
    cairo_clip(canvas->cairo);
    canvas_color(canvas, tone_shade(cork->color, CORK_SHADE));
    blend_paint(canvas->cairo);
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo,
                    -style_hand(canvas->style) * canvas->pixel * maths_max(round(across / 6), 1),
                    0);
    canvas_area(canvas, body, true);
    canvas_fill(canvas, cork->color);
    cairo_restore(canvas->cairo);
    if (face.count > 0 && box_size(area_bounds(face)).y > 1.3 * canvas->pixel) {
        canvas_area(canvas, face, true);
        canvas_fill(canvas, tone_tint(cork->color, CORK_LIGHT));
    }
    cairo_restore(canvas->cairo);
}

// The outline goes only round what stands out of the mouth: in the neck it would be a stripe.
static void draw_pixel_cork(const Canvas *canvas, const CorkShape *cork, Area body, Area face,
                            Vec2 left, Vec2 right) {
    if (canvas->style->outline.fittings > 0) {
        const Vec2 along =
            vec2_scale(vec2_unit(vec2_sub(right, left)), 4 * (cork->length + cork->radius));
        const Vec2 from = vec2_sub(left, along), to = vec2_add(right, along), up = vec2_left(along);
        const Vec2 outside[] = {from, to, vec2_add(to, up), vec2_add(from, up)};
        cairo_save(canvas->cairo);
        if (cork->opacity == 1 && cork->lid.count == 0) {
            canvas_path(canvas, (Outline){outside, COUNT_OF(outside)}, true);
            cairo_clip(canvas->cairo);
        }
        canvas_area(canvas, body, true);
        canvas_ring(canvas, canvas->style->ink);
        cairo_restore(canvas->cairo);
    }
    canvas_area(canvas, body, true);
    canvas_fill(canvas, cork->color);
    tone_pixel_cork(canvas, cork, body, face);
}

void paint_cork(const Canvas *canvas, const void *shape) {
    const CorkShape *cork = shape;
    const PieceView *piece = &cork->above;
    if (piece->body.count > 0 || (cork->lid.count > 0 && !canvas->style->pixelated)) {
        cairo_push_group(canvas->cairo);
        if (canvas->style->pixelated) {
            draw_pixel_cork(canvas, cork, piece->body, piece->face, piece->left, piece->right);
        } else if (cork->lid.count > 0) {
            lid_draw(canvas, cork);
        } else {
            draw_cork_above(canvas, cork);
        }
        blend_pop_group_to_source(canvas->cairo);
        blend_paint_with_alpha(canvas->cairo, cork->opacity);
        return;
    }
    const double half = cork->radius, length = cork->length;
    const double in =
        canvas->style->pixelated && length < 2.1 * canvas->pixel ? length / 2 : length;
    // In pixels, a broad cork that tapered would leave a gap at the lips.
    const double foot = half - 0.1 * (canvas->style->pixelated ? maths_min(half, length) : half);
    const Vec2 corners[] = {
        {-foot, -in}, {foot, -in}, {half + 0.1 * length, length}, {-half - 0.1 * length, length}};
    canvas_enter(canvas, cork->vessel);
    canvas_enter(canvas, cork->pose);
    cairo_push_group(canvas->cairo);
    SCOPED Points plug = {0};
    if (cork->lid.count > 0) {
        points_append(&plug, cork->lid);
    } else {
        derive_rounded((Outline){corners, COUNT_OF(corners)}, true,
                       canvas->style->pixelated ? 0.01 * length : 0.3 * length, &plug);
    }
    if (canvas->style->pixelated) {
        const size_t end = plug.count;
        draw_pixel_cork(canvas, cork, (Area){plug.items, &end, 1}, (Area){0}, vec2(-half, 0),
                        vec2(half, 0));
    } else {
        canvas_path(canvas, outline_of(&plug), true);
        fittings_paint(canvas, (Finish){.fill = cork->color,
                                        .edge = canvas->style->ink,
                                        .line = canvas->style->outline.fittings * canvas->line});
    }
    if (canvas->style->shading == SHADING_SMOOTH) {
        const double lit = -half * style_hand(canvas->style);
        shade_cork(canvas, cork, vec2(lit, 0), vec2(-lit, 0));
    }
    blend_pop_group_to_source(canvas->cairo);
    blend_paint_with_alpha(canvas->cairo, cork->opacity);
}
