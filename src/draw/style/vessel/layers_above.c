// Level liquid from above: the layers, each over the one below it.
#include "draw/raster/path.h"
#include "draw/style/vessel/above.h"
#include "draw/style/vessel/face.h"
#include "draw/style/vessel/layers.h"

enum { RAMP_TONES = 65 };

// From facing the light to facing away: how much lighter than its colour a layer is. It is dark at
// both edges, and past the darkest part some light comes through from behind.
static const Vec2 ROUND_TONES[] = {{-1, -0.42},  {-0.86, -0.1}, {-0.64, 0.22}, {-0.42, 0.28},
                                   {-0.1, 0.1},  {0.2, -0.04},  {0.48, -0.32}, {0.68, -0.48},
                                   {0.85, -0.3}, {1, 0.04}};

// As rich a shade as a game's tint can still follow.
static const double RICHNESS = 1.9;
// In tones, for each level of `edge`.
static const double BOWL_SHADE = 0.06;

typedef struct LayerRamp {
    uint32_t tones[RAMP_TONES]; // from its darkest to its lightest
    double by_slant[256];       // a place among those
    double by_edge[256];        // and how it changes towards the outline
    uint8_t side_edge[256];     // the `edge` that an upright side has with each slant
    double top, per_cm;         // from the y of its top down, that place sinks so fast
} LayerRamp;

static uint32_t ramp_pixel(const void *context, Slant slant, double y) {
    const LayerRamp *ramp = context;
    // Where a bowl curves away above and below, it darkens, so its light is a spot and not a band.
    const int32_t curved = slant.edge - ramp->side_edge[slant.away + 128];
    const double place = ramp->by_slant[slant.away + 128] + ramp->by_edge[slant.edge] -
                         (curved > 0 ? BOWL_SHADE * curved : 0) - (ramp->top - y) * ramp->per_cm;
    return ramp->tones[(size_t)maths_clamp(place, 0, RAMP_TONES - 1)];
}

static LayerRamp ramp_of(const Canvas *canvas, const LayersShape *shape, size_t index) {
    const Style *style = canvas->style;
    const LayerShape *layer = &shape->layers[index];
    const GlassAbove glass = shape->above.glass;
    const Box box = shape->above.views[index].bounds;
    const double glow = layer->glow * style->glow, darkest = -0.8, span = 1.25;
    // A layer under others keeps close to its own colour, so that a stack is easy to read.
    const double deep =
        (0.14 + 0.16 * maths_smoothstep(0.85, 1, layer->share)) *
        maths_min((layer->shaded.x - layer->shaded.y) / (0.45 * shape->profile->size), 1);
    const Vec2 heights = shape->region.count > 0 && shape->level.cosine > 0.9999
                             ? vec2_scale(layer->shaded, glass.view->squash)
                             : vec2(box.high.y, box.low.y);
    LayerRamp ramp = {.top = maths_lerp(heights.y, heights.x, 0.6),
                      .per_cm = deep / span * RAMP_TONES /
                                maths_max(heights.x - heights.y, canvas->pixel)};
    for (int32_t i = 0; i < RAMP_TONES; i++) {
        const double lit = darkest + span * i / (RAMP_TONES - 1), amount = lit * style->contrast;
        Color tone = amount > 0 ? tone_tint(layer->color, amount)
                                : tone_deepened(layer->color, -0.95 * amount, RICHNESS);
        // Clear liquid is densest at its sides, where it mirrors most.
        tone.a = maths_min(tone.a + layer->clarity * maths_max(-0.6 * lit, 0.5 * lit), 1);
        ramp.tones[i] = pixel_premultiply(
            color_pack(tone_heat(tone, glow * maths_clamp(0.05 + 0.4 * lit, 0, 1))));
    }
    for (int32_t i = 0; i < 256; i++) {
        const double lit =
            outline_height_at((Outline){ROUND_TONES, COUNT_OF(ROUND_TONES)}, (i - 128) / 127.0);
        const double away = (i - 128) / 128.0, facing = 1 - i / 255.0;
        // What shines is lit from its core instead.
        ramp.by_slant[i] = (lit * (1 - 0.7 * glow) - darkest) / span * (RAMP_TONES - 1) + 0.5;
        ramp.by_edge[i] = glow * (0.5 * facing * facing - 0.22) / span * (RAMP_TONES - 1);
        ramp.side_edge[i] =
            (uint8_t)(255 * (1 - 0.85 * glass.view->squash * sqrt(1 - away * away)));
    }
    return ramp;
}

// A layer, and the one under it whose colour fades up into it.
typedef struct BleedRamps {
    LayerRamp own, under;
    Box border; // round the face between them
    double reach;
} BleedRamps;

static uint32_t bleed_pixel(const void *context, Slant slant, double y) {
    const BleedRamps *ramps = context;
    const double border =
        box_center(ramps->border).y - box_size(ramps->border).y / 2 * (1 - slant.edge / 255.0);
    return color_pack(color_mix(color_unpack(ramp_pixel(&ramps->under, slant, y)),
                                color_unpack(ramp_pixel(&ramps->own, slant, y)),
                                maths_smoothstep(0, ramps->reach, y - border)));
}

static void use_round(const Canvas *canvas, const LayersShape *shape, size_t index) {
    const GlassAbove glass = shape->above.glass;
    const LayerView *view = &shape->above.views[index];
    const LayerShape *layer = &shape->layers[index];
    if (index > 0 && layer[-1].bleed > 0 && view[-1].face.count > 0) {
        const BleedRamps ramps = {
            ramp_of(canvas, shape, index), ramp_of(canvas, shape, index - 1),
            area_bounds(view[-1].face),
            maths_max(layer[-1].bleed * (layer->high - layer->low) * glass.view->squash, 1e-6)};
        above_use_slants(canvas, &glass.view->slants, glass.origin, view->bounds, bleed_pixel,
                         &ramps);
        return;
    }
    const LayerRamp ramp = ramp_of(canvas, shape, index);
    above_use_slants(canvas, &glass.view->slants, glass.origin, view->bounds, ramp_pixel, &ramp);
}

// The layer that is painted `nth`: the furthest from the viewer is first.
static size_t nth_layer(const LayersShape *shape, size_t nth) {
    return shape->above.overhead ? shape->count - 1 - nth : nth;
}

// With `tone` NULL, as the style shades them.
static void fill_bodies(const Canvas *canvas, const LayersShape *shape, Tone *tone, double amount) {
    cairo_save(canvas->cairo);
    for (size_t nth = 0; nth < shape->count; nth++) {
        const size_t i = nth_layer(shape, nth);
        const Color color = shape->layers[i].color;
        if (shape->above.views[i].body.count == 0) {
            continue;
        }
        // OVER is much the quickest.
        cairo_set_operator(canvas->cairo, shape->above.views[i].film        ? CAIRO_OPERATOR_ATOP
                                          : nth > 0 && color.a < 1 && !tone ? CAIRO_OPERATOR_SOURCE
                                                                            : CAIRO_OPERATOR_OVER);
        if (tone) {
            canvas_color(canvas, tone((Color){color.r, color.g, color.b, 1}, amount));
        } else if (canvas->style->shading == SHADING_SMOOTH) {
            use_round(canvas, shape, i);
        } else {
            canvas_color(canvas, color);
        }
        canvas_area(canvas, shape->above.views[i].body, true);
        blend_fill(canvas->cairo);
    }
    cairo_restore(canvas->cairo);
}

// The inside, less a copy of itself moved towards the light.
static void fill_crescent(const Canvas *canvas, const LayersShape *shape, CelTone cel) {
    const GlassAbove glass = shape->above.glass;
    const Vec2 shift = layers_crescent_shift(canvas, shape->profile->size, cel);
    cairo_push_group(canvas->cairo);
    fill_bodies(canvas, shape, cel.tone, cel.amount * canvas->style->contrast);
    blend_pop_group_to_source(canvas->cairo);
    above_enter_view(canvas, glass);
    layers_fill_unlit(canvas, shape, glass.view->inside, shift);
    cairo_restore(canvas->cairo);
}

static bool is_underneath(const Canvas *canvas, Area over, Vec2 at) {
    bool hidden = false;
    for (size_t i = 0; i < over.count && !hidden; i++) {
        hidden = outline_contains(area_loop(over, i), vec2(at.x, at.y - 0.5 * canvas->pixel));
    }
    return hidden;
}

// The near edge of a layer's top, but for its ends where they run round behind the layer above.
static void border_path(const Canvas *canvas, const LayersShape *shape, size_t index) {
    const LayerView *view = &shape->above.views[index];
    for (size_t i = 0; i < view->face.count; i++) {
        const Outline loop = area_loop(view->face, i);
        size_t first = 0, end = loop.count / 2;
        while (first < end && is_underneath(canvas, view[1].body, loop.points[first])) {
            first++;
        }
        while (first < end && is_underneath(canvas, view[1].body, loop.points[end - 1])) {
            end--;
        }
        canvas_path(canvas, (Outline){loop.points + first, end - first}, false);
    }
}

static void stroke_edges(const Canvas *canvas, const LayersShape *shape) {
    const Style *style = canvas->style;
    const Color ink = style->wireframe ? tone_white(1) : style->ink;
    const double most = 0.06 * shape->profile->size;
    for (size_t i = 0; i + 1 < shape->count; i++) {
        const bool hidden = shape->layers[i].hidden > 0 && shape->layers[i + 1].hidden > 0;
        if (style->outline.between > 0 || hidden) {
            border_path(canvas, shape, i);
            canvas_stroke(
                canvas, hidden ? color_fade(color_rgb(0x343950), shape->layers[i + 1].hidden) : ink,
                hidden ? canvas->line : outline_width(canvas, style->outline.between, most));
        } else if (style->shading == SHADING_SMOOTH && shape->layers[i].bleed == 0) {
            border_path(canvas, shape, i);
            canvas_stroke(canvas, tone_white(0.36 * style->gloss), 1.2 * canvas->line);
        }
    }
}

// A round vessel of clear liquid is a lens, which gathers light low down and away from the lamp.
static void light_heart(const Canvas *canvas, const LayersShape *shape) {
    const LayerShape *layer = &shape->layers[0];
    // A small one has no room for it.
    const double room =
        maths_smoothstep(80 * canvas->pixel, 130 * canvas->pixel, shape->profile->size);
    if (room == 0 || layer->clarity == 0 || shape->above.overhead || shape->region.count > 0 ||
        shape->profile->shape->cavity.form != FORM_ROUND || shape->above.views[0].body.count == 0) {
        return;
    }
    const Box box = shape->above.views[0].bounds;
    const Vec2 size = box_size(box), radii = {0.4 * size.x, maths_min(0.36 * size.y, 0.8 * size.x)};
    const Vec2 at = {box_center(box).x + 0.07 * size.x * style_hand(canvas->style),
                     box.low.y + 0.7 * radii.y};
    const Color light = tone_heat(
        tone_tint((Color){layer->color.r, layer->color.g, layer->color.b, 1}, 0.06), 0.45);
    gradient_glow(canvas, at, radii,
                  color_fade(light, 0.85 * room * canvas->style->refraction *
                                        maths_min(8 * layer->clarity, 1)));
}

void paint_layers_above(const Canvas *canvas, const void *shape) {
    const LayersShape *layers = shape;
    const Style *style = canvas->style;
    fill_bodies(canvas, layers, NULL, 0);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    for (int32_t i = 0; style->shading == SHADING_CEL && i < style->tones - 1; i++) {
        fill_crescent(canvas, layers, CEL_TONES[i]);
    }
    light_heart(canvas, layers);
    layers_pale(canvas);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    stroke_edges(canvas, layers);
    face_draw(canvas, layers);
    for (size_t i = 0; i < layers->count; i++) {
        if (layers->layers[i].hidden > 0) {
            cairo_save(canvas->cairo);
            cairo_translate(canvas->cairo, 0, -layers->above.views[i].drop);
            layers_enter_level(canvas, layers);
            layers_mark_hidden(canvas, &layers->layers[i], false);
            cairo_restore(canvas->cairo);
            cairo_restore(canvas->cairo);
        }
    }
}

void above_cover_layers(const Canvas *canvas, const LayersShape *layers, size_t count) {
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    for (size_t nth = 0; nth < layers->count; nth++) {
        const size_t i = nth_layer(layers, nth);
        if (i >= count || !layers->above.views[i].film) {
            canvas_area(canvas, layers->above.views[i].body, true);
            canvas_fill(canvas, tone_white(i < count));
        }
    }
}
