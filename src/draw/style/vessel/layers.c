#include "draw/style/vessel/layers.h"

#include "draw/raster/glyph.h"
#include "draw/raster/path.h"
#include "draw/shape/bar.h"
#include "draw/style/vessel/roundness.h"

static Color opaque(Color color) {
    color.a = 1;
    return color;
}

void layers_path(const Canvas *canvas, const LayersShape *shape, size_t layer, double depth) {
    const Outline top = shape->layers[layer].top;
    const Box around = box_grow(shape->box, 4 * canvas->pixel);
    SCOPED Points area = {0};
    ARRAY_PUSH(&area, vec2(around.low.x, top.points[0].y));
    points_append(&area, top);
    ARRAY_PUSH(&area, vec2(around.high.x, top.points[top.count - 1].y));
    if (depth == HUGE_VAL) {
        ARRAY_PUSH(&area, vec2(around.high.x, around.low.y));
        ARRAY_PUSH(&area, around.low);
    } else {
        for (size_t i = top.count; i-- > 0;) {
            ARRAY_PUSH(&area, vec2(top.points[i].x, top.points[i].y - depth));
        }
    }
    canvas_path(canvas, outline_of(&area), true);
}

void layers_enter_level(const Canvas *canvas, const LayersShape *shape) {
    const Pose level = shape->level;
    const double squash = shape->above.glass.view ? shape->above.glass.view->squash : 1;
    cairo_save(canvas->cairo);
    cairo_transform(canvas->cairo, &(cairo_matrix_t){level.cosine, squash * level.sine, -level.sine,
                                                     squash * level.cosine, 0, 0});
}

void layers_keep_inside(const Canvas *canvas, const LayersShape *shape) {
    canvas_enter(canvas, shape->pose);
    canvas_area(canvas, profile_area(shape->profile, &shape->profile->shape->cavity.inside), true);
    canvas_keep(canvas);
    if (shape->region.count > 0) {
        canvas_path(canvas, shape->region, true);
        canvas_keep(canvas);
    }
    cairo_restore(canvas->cairo);
}

void layers_cut_out(const Canvas *canvas, const LayersShape *shape) {
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    for (size_t i = 0; i < shape->hollows.count; i++) {
        canvas_path(canvas, area_loop(shape->hollows, i), true);
        canvas_fill(canvas, (Color){.a = 1});
    }
    if (shape->seams.count > 0) {
        cairo_set_antialias(canvas->cairo, CAIRO_ANTIALIAS_NONE);
        canvas_area(canvas, shape->seams, true);
        canvas_fill(canvas, (Color){.a = 1});
    }
    cairo_restore(canvas->cairo);
}

static void use_depth(const Canvas *canvas, const LayerShape *layer, double size) {
    // A layer under others keeps close to its own colour, so that a stack is easy to read.
    // That sets in gradually, or the shading would jump at a new layer's first drop.
    const double alone = 0.5 + 0.5 * maths_smoothstep(0.85, 1, layer->share);
    const double deep = canvas->style->contrast * alone *
                        maths_min((layer->shaded.x - layer->shaded.y) / (0.45 * size), 1);
    const double glow = layer->glow * canvas->style->glow;
    const GradientStop stops[] = {
        {0, tone_heat(tone_tint(layer->color, layer->bleed > 0 ? 0 : 0.2 * deep), 0.6 * glow)},
        {0.4, tone_heat(layer->color, 0.25 * glow)},
        {1, tone_layer_shade(layer->color, 0.22 * deep)}};
    gradient_linear(canvas, vec2(0, layer->shaded.x), vec2(0, layer->shaded.y), stops,
                    COUNT_OF(stops));
}

// Over the layer above it, which is on the cel already.
static void fill_bleed(const Canvas *canvas, const LayersShape *shape, size_t index, Color color) {
    const LayerShape *over = &shape->layers[index + 1];
    const double reach = shape->layers[index].bleed * (over->high - over->low);
    enum { STEPS = 6 };
    GradientStop stops[STEPS + 1];
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        const double at = (double)i / STEPS;
        stops[i] = (GradientStop){at, tone_white(maths_smoothstep(1, 0, at))};
    }
    gradient_linear(canvas, vec2(0, over->low), vec2(0, over->low + reach), stops, COUNT_OF(stops));
    cairo_pattern_t *fade = cairo_pattern_reference(cairo_get_source(canvas->cairo));
    cairo_save(canvas->cairo);
    layers_path(canvas, shape, index + 1, HUGE_VAL);
    cairo_clip(canvas->cairo);
    canvas_color(canvas, color);
    blend_mask(canvas->cairo, fade);
    cairo_restore(canvas->cairo);
    cairo_pattern_destroy(fade);
}

// Each layer replaces the one above it from its top down: edge to edge, they would leave a seam.
static void fill_layers(const Canvas *canvas, const LayersShape *shape, Tone *tone, double amount) {
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    for (size_t i = shape->count; i-- > 0;) {
        const LayerShape *layer = &shape->layers[i];
        if (layer->bleed > 0) {
            fill_bleed(canvas, shape, i, tone ? opaque(tone(layer->color, amount)) : layer->color);
        }
        if (tone) {
            canvas_color(canvas, opaque(tone(layer->color, amount)));
        } else if (canvas->style->shading == SHADING_SMOOTH) {
            use_depth(canvas, layer, shape->profile->size);
        } else {
            canvas_color(canvas, layer->color);
        }
        // Under the lowest point of the next layer's top, nothing of this one would stay.
        LayersShape part = *shape;
        if (i > 0) {
            const double covered = outline_bounds(shape->layers[i - 1].top).low.y;
            part.box.low.y =
                maths_max(part.box.low.y, maths_min(covered, outline_bounds(layer->top).low.y));
        }
        layers_path(canvas, &part, i, HUGE_VAL);
        blend_fill(canvas->cairo);
    }
    cairo_restore(canvas->cairo);
}

// Makes the source every layer in a tone of its own colour.
static void use_tones(const Canvas *canvas, const LayersShape *shape, Tone *tone, double amount) {
    if (shape->count == 1) {
        canvas_color(canvas, opaque(tone(shape->layers[0].color, amount)));
        return;
    }
    cairo_push_group(canvas->cairo);
    fill_layers(canvas, shape, tone, amount);
    blend_pop_group_to_source(canvas->cairo);
}

static void mask_own(const Canvas *canvas, const LayersShape *shape, cairo_pattern_t *mask) {
    canvas_enter(canvas, shape->pose);
    blend_mask(canvas->cairo, mask);
    cairo_restore(canvas->cairo);
}

Vec2 layers_crescent_shift(const Canvas *canvas, double size, CelTone cel) {
    const Vec2 light = vec2_scale(canvas->style->light, cel.reach);
    const double pixel = canvas->pixel;
    return canvas->style->pixelated
               ? vec2(copysign(pixel * ceil(0.2 * fabs(light.x) * size / pixel), light.x),
                      copysign(pixel, light.y))
               : vec2(0.25 * light.x * size, 0.0875 * light.y * size);
}

void layers_fill_unlit(const Canvas *canvas, const LayersShape *shape, Area inside, Vec2 shift) {
    // One step would leave the copy of a thin divider as a stripe, apart from it.
    const int32_t steps = shape->region.count > 0
                              ? (int32_t)maths_clamp(vec2_length(shift) / canvas->pixel, 1, 48)
                              : 1;
    const Box box = box_grow(area_bounds(inside), 2 * vec2_length(shift) + shape->profile->size);
    cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    for (int32_t i = 0; i < steps; i++) {
        cairo_translate(canvas->cairo, shift.x / steps, shift.y / steps);
        path_box(canvas->cairo, box);
        canvas_area(canvas, inside, true);
        blend_fill(canvas->cairo);
    }
}

// The inside, less a copy of itself moved towards the light.
static void fill_crescent(const Canvas *canvas, const LayersShape *shape, CelTone cel) {
    const GlassProfile *profile = shape->profile;
    const double size = profile_thickness(profile);
    const Vec2 shift = layers_crescent_shift(canvas, size, cel);
    use_tones(canvas, shape, cel.tone, cel.amount * canvas->style->contrast);
    canvas_enter(canvas, shape->pose);
    layers_fill_unlit(canvas, shape, profile_area(profile, &profile->open), shift);
    cairo_restore(canvas->cairo);
}

void layers_pale(const Canvas *canvas) {
    const Style *style = canvas->style;
    if (style->pale.layers > 0 || style->wireframe) {
        canvas_color(canvas,
                     style->wireframe ? (Color){.a = 0.45} : tone_white(style->pale.layers));
        blend_paint(canvas->cairo);
    }
}

static void shade(const Canvas *canvas, const LayersShape *shape) {
    const Style *style = canvas->style;
    if (style->shading == SHADING_SMOOTH && !shape->endless) {
        const Roundness roundness = roundness_of(canvas, shape->profile);
        use_tones(canvas, shape, tone_tint, 0.3 * style->contrast);
        mask_own(canvas, shape, roundness.light);
        use_tones(canvas, shape, tone_layer_shade, 0.55 * style->contrast);
        mask_own(canvas, shape, roundness.shade);
    }
    for (int32_t i = 0; style->shading == SHADING_CEL && !shape->endless && i < style->tones - 1;
         i++) {
        fill_crescent(canvas, shape, CEL_TONES[i]);
    }
    layers_pale(canvas);
}

double layers_surface_shown(const Canvas *canvas, const LayersShape *shape) {
    const double room = shape->box.high.y - shape->layers[shape->count - 1].high;
    const double shown = maths_smoothstep(0.002, 0.02, room / box_size(shape->box).y);
    return !shape->lidded ? 1 : canvas->style->pixelated ? round(shown) : shown;
}

double layers_band_depth(const Canvas *canvas, const LayersShape *shape) {
    const Style *style = canvas->style;
    Vec2 row = {0, 1}; // of pixels, which is deeper where the vessel is foreshortened
    cairo_device_to_user_distance(canvas->cairo, &row.x, &row.y);
    return style->pixelated ? vec2_length(row)
                            : style->band.depth * (0.1 * sqrt(shape->profile->size));
}

// It takes each layer's colour, so it does not jump when a new layer starts.
static void fill_band(const Canvas *canvas, const LayersShape *shape) {
    const Style *style = canvas->style;
    const LayerShape *top = &shape->layers[shape->count - 1];
    const double depth = layers_band_depth(canvas, shape);
    // White on what is red hot would make it pink.
    const bool hot = top->glow >= 1;
    const double tint = hot ? maths_min(2 * style->band.tint, 1) : style->band.tint;
    use_tones(canvas, shape, hot ? tone_heat : tone_tint,
              tint * layers_surface_shown(canvas, shape));
    layers_path(canvas, shape, shape->count - 1,
                maths_min(depth, maths_max(0.3 * (top->high - shape->box.low.y), canvas->pixel)));
    blend_fill(canvas->cairo);
    if (style->shading == SHADING_SMOOTH && !hot) {
        canvas_path(canvas, top->top, false);
        canvas_stroke(canvas, tone_white(0.55 * style->gloss * layers_surface_shown(canvas, shape)),
                      0.6 * depth);
    }
}

static void stroke_tops(const Canvas *canvas, const LayersShape *shape) {
    const Style *style = canvas->style;
    for (size_t i = 0; i < shape->count; i++) {
        const double lines = i + 1 == shape->count
                                 ? style->outline.surface * layers_surface_shown(canvas, shape)
                                 : style->outline.between;
        if (lines > 0) {
            canvas_path(canvas, shape->layers[i].top, false);
            canvas_stroke(canvas, style->wireframe ? tone_white(1) : style->ink,
                          outline_width(canvas, lines, 0.06 * shape->profile->size));
        }
    }
}

static void pixel_question_path(const Canvas *canvas, Vec2 middle) {
    static const Vec2 DOTS[] = {{-1, 2}, {0, 2}, {1, 2}, {1, 1}, {0, 0}, {0, -2}};
    const double side = canvas->pixel;
    for (size_t i = 0; i < COUNT_OF(DOTS); i++) {
        const Vec2 dot = vec2_along(middle, DOTS[i], side);
        cairo_rectangle(canvas->cairo, dot.x - side / 2, dot.y - side / 2, side, side);
    }
}

void layers_mark_hidden(const Canvas *canvas, const LayerShape *layer, bool covered) {
    const bool blocky = canvas->style->pixelated;
    const Color color = tone_white(blocky ? round(layer->hidden) : 0.85 * layer->hidden);
    const double height = layer->high - layer->low;
    const double size = maths_min(0.85 * height, 0.55 * (layer->chord.y - layer->chord.x));
    const Vec2 middle = vec2((layer->chord.x + layer->chord.y) / 2, (layer->high + layer->low) / 2);
    if (!blocky) {
        glyph_label_path(canvas->cairo, (ShortText){"?", middle, {0.5, 0.5}, size, true});
    } else if (height > 5 * canvas->pixel) {
        pixel_question_path(canvas, middle);
    }
    canvas_fill(canvas, color);
    if (covered) {
        canvas_path(canvas, layer->top, false);
        canvas_stroke(canvas, color_fade(color_rgb(0x343950), color.a), canvas->line);
    }
}

void paint_layers(const Canvas *canvas, const void *shape) {
    const LayersShape *layers = shape;
    canvas_enter(canvas, layers->level);
    fill_layers(canvas, layers, NULL, 0);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    shade(canvas, layers);
    if (canvas->style->band.depth > 0 && layers_surface_shown(canvas, layers) > 0) {
        fill_band(canvas, layers);
    }
    stroke_tops(canvas, layers);
    for (size_t i = 0; i < layers->count; i++) {
        if (layers->layers[i].hidden > 0) {
            layers_mark_hidden(canvas, &layers->layers[i], i + 1 < layers->count);
        }
    }
}

// In the level frame: clears what lies to either side of a compartment and its glass.
static void keep_near_region(const Canvas *canvas, const LayersShape *shape, double inset) {
    if (shape->region.count > 0) {
        const Box own = outline_bounds_posed(shape->region, shape->pose);
        const Box all = outline_bounds_posed(shape->profile->shape->cavity.inside, shape->pose);
        Box kept = box_grow(all, vec2_length(box_size(all)) + shape->profile->shape->cavity.depth);
        kept.low.x = own.low.x > all.low.x ? own.low.x + inset : kept.low.x;
        kept.high.x = own.high.x < all.high.x ? own.high.x - inset : kept.high.x;
        path_box(canvas->cairo, kept);
        canvas_keep(canvas);
    }
}

void paint_seal(const Canvas *canvas, const void *shape) {
    const LayersShape *layers = shape;
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_IN);
    canvas_enter(canvas, layers->level);
    keep_near_region(canvas, layers, 0);
    layers_path(canvas, layers, layers->count - 1, HUGE_VAL);
    canvas_fill(canvas, (Color){.a = 1});
}

// Light gathers in clear liquid, which makes up for a dark ground that shows through it.
static Color gathered_light(const Canvas *canvas, const LayerShape *layer) {
    const Color color = layer->color;
    const double gain = 1 / maths_max(maths_max(color.r, color.g), maths_max(color.b, 0.5));
    const Color bright = {color.r * gain, color.g * gain, color.b * gain, layer->clarity > 0};
    return color_fade(tone_heat(bright, 0.2),
                      canvas->style->refraction * 0.9 * (1 - layer->clarity));
}

static void gather_light(const Canvas *canvas, const LayersShape *shape) {
    bool clear = false;
    for (size_t i = 0; i < shape->count; i++) {
        clear = clear || shape->layers[i].clarity > 0;
    }
    if (!clear || canvas->light_ground || canvas->unknown_ground) {
        return;
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    if (shape->above.views) {
        for (size_t i = 0; i < shape->count; i++) {
            canvas_area(canvas, shape->above.views[i].body, true);
            canvas_fill(canvas, gathered_light(canvas, &shape->layers[i]));
        }
        return;
    }
    canvas_enter(canvas, shape->level);
    canvas_enter(canvas, shape->pose);
    canvas_path(canvas,
                shape->region.count > 0 ? shape->region : shape->profile->shape->cavity.inside,
                true);
    cairo_restore(canvas->cairo);
    cairo_clip(canvas->cairo);
    for (size_t i = shape->count; i-- > 0;) {
        layers_path(canvas, shape, i, HUGE_VAL);
        canvas_fill(canvas, gathered_light(canvas, &shape->layers[i]));
    }
}

void paint_refraction(const Canvas *canvas, const void *shape) {
    const RefractionShape *wet = shape;
    LayersShape layers = *wet->layers;
    const Glassware *glass = layers.profile->shape;
    layers.box = outline_bounds_posed(glass->outside, layers.pose);
    const GlassAbove above = layers.above.glass;
    layers.box =
        box_grow(layers.box, above.view ? box_size(layers.box).x + glass->cavity.depth : 0);
    layers_enter_level(canvas, &layers);
    if (wet->head > 0) {
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, 0, wet->head);
        layers_path(canvas, &layers, layers.count - 1, HUGE_VAL);
        cairo_restore(canvas->cairo);
        canvas_fill(canvas, wet->foam);
    }
    fill_layers(canvas, &layers, tone_shade, 0.2);
    const double full = 1 - layers_surface_shown(canvas, wet->layers);
    if (full > 0) {
        // The glass over a full orb lies above its level, but is wet too.
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        canvas_color(canvas,
                     color_fade(tone_shade(layers.layers[layers.count - 1].color, 0.2), full));
        blend_paint(canvas->cairo);
    }
    keep_near_region(canvas, &layers, 0.75 * canvas->pixel);
    if (above.view) {
        cairo_restore(canvas->cairo);
        canvas_enter(canvas, (Pose){.origin = above.origin, .cosine = 1});
        canvas_area(canvas, above.view->bowl, true);
        canvas_area(canvas, above.view->inside, true);
    } else {
        canvas_enter(canvas, layers.pose);
        canvas_path(canvas, glass->mouth_count > 0 ? layers.profile->silhouette : glass->outside,
                    true);
        canvas_path(canvas, glass->cavity.inside, true);
    }
    canvas_keep(canvas);
    cairo_restore(canvas->cairo);
    if (!above.view) {
        cairo_restore(canvas->cairo);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    const double strength = canvas->style->refraction;
    if (above.view) {
        // It fades down through a thick base, which would otherwise look like more liquid.
        const GradientStop stops[] = {{0, {.a = 1 - 0.8 * strength}},
                                      {1, {.a = 1 - 0.25 * strength}}};
        const double floor = above.origin.y + above.view->inside_bounds.low.y;
        gradient_linear(canvas, vec2(0, floor + 0.05 * layers.profile->size),
                        vec2(0, floor - 0.1 * layers.profile->size), stops, COUNT_OF(stops));
    } else {
        canvas_color(canvas, (Color){.a = 1 - 0.3 * strength});
    }
    blend_paint(canvas->cairo);
    gather_light(canvas, wet->layers);
}
