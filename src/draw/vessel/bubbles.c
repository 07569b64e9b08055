#include "draw/vessel/bubbles.h"

#include "base/hash.h"
#include "draw/dot.h"
#include "draw/palette.h"

enum { FIZZ_TRAINS = 13, FIZZ_IN_TRAIN = 5, FOAM_EACH = 3 };

static const double PLUNGE_LIFE = 0.85, DROPLET_LIFE = 0.34, FOAM_LIFE = FRAME_IMPACT_LIFE;

// The `n`th random number of a seed, between two bounds.
static double pick(uint64_t seed, uint64_t n, double low, double high) {
    return maths_lerp(low, high, hash_unit(hash_mix(seed, n)));
}

static double surface_at(const Bath *bath, double x) {
    return bath_top(bath, bath->subject.layer_count - 1, x);
}

// Grows quickly from nothing and shrinks back, as `life` goes from 0 to 1.
static double envelope(double life, double rise, double fall) {
    return maths_smoothstep(0, rise, life) * maths_smoothstep(1, 1 - fall, life);
}

static double bubble_size(const Bath *bath) {
    return 0.03 * sqrt(bath->subject.look->size);
}

// Whole pixels that come and go stand for a disc that grows and shrinks.
static void fill_blot(const Canvas *canvas, Vec2 at, double radius, Color color) {
    if (canvas->style == STYLE_GLASS) {
        dot_fill(canvas, at, 0, radius, color);
    } else if (canvas->style != STYLE_PIXEL) {
        canvas_disc(canvas, at, radius);
        canvas_fill(canvas, color);
    } else if (radius > 0.25 * canvas->pixel) {
        const double side = canvas->pixel * ceil(1.2 * radius / canvas->pixel);
        cairo_rectangle(canvas->cairo, at.x - side / 2, at.y - side / 2, side, side);
        color.a = 1;
        canvas_fill(canvas, color);
    }
}

// Toon ink goes behind all that is there, so that blots which touch share one outline.
static void fill_spray(const Canvas *canvas, Vec2 at, double radius, Color color) {
    if (canvas->style == STYLE_TOON) {
        color.a = 1;
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        fill_blot(canvas, at, radius + maths_min(1.8 * canvas->line, 0.7 * radius), palette_ink());
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    }
    fill_blot(canvas, at, radius, color);
}

static void draw_bubble(const Canvas *canvas, Vec2 at, double radius, Color liquid) {
    Color light = palette_tint(liquid, 0.75);
    light.a = 1;
    if (canvas->style != STYLE_GLASS || radius < 0.2 * canvas->pixel) {
        fill_blot(canvas, at, radius, light);
        return;
    }
    // A small one is a bright point, and a large one a ring with a glint.
    const double hollow = maths_smoothstep(canvas->pixel, 3 * canvas->pixel, radius);
    fill_blot(canvas, at, radius, color_fade(light, 0.85 - 0.6 * hollow));
    if (hollow > 0) {
        dot_fill(canvas, at, 0.76 * radius, radius, color_fade(light, 0.75 * hollow));
        fill_blot(canvas, vec2_along(at, vec2(-0.32, 0.36), radius), 0.26 * radius,
                  palette_white(0.9 * hollow));
    }
}

// Trains of bubbles rise from fixed spots in the glass.
static void draw_fizz(const Canvas *canvas, const Bath *bath, uint32_t layer, double amount) {
    const Box own = bath->subject.shape->bounds;
    const double height = box_size(own).y;
    const double floor_y = bath_range(bath, layer).y;
    const double tall = maths_min(1 + 0.5 * height / bath->subject.look->size, 2.5);
    for (uint32_t train = 0; train < FIZZ_TRAINS * amount; train++) {
        const uint64_t seed = hash_mix(hash_mix(canvas->scene->seed, bath->subject.index), train);
        const double across = train * 0.6180339887 + pick(seed, 0, 0, 0.08);
        const Vec2 spot = pose_to_world(
            bath->pose,
            vec2(maths_lerp(own.low.x, own.high.x, 0.1 + 0.8 * (across - floor(across))),
                 own.low.y + pick(seed, 1, 0, 0.15) * height));
        for (uint32_t i = 0; i < FIZZ_IN_TRAIN * tall; i++) {
            const double offset = (i + pick(seed, 10 + i, 0, 0.8)) / (FIZZ_IN_TRAIN * tall);
            const double life = canvas_phase(canvas, tall * pick(seed, 2, 1.1, 1.9), offset);
            const double sway = maths_sin(life * 9 + pick(seed, 40 + i, 0, MATHS_TAU));
            const Vec2 at = vec2(spot.x + 1.1 * bubble_size(bath) * life * sway,
                                 spot.y + height * life * (0.45 + 0.55 * life));
            const double under = maths_min(bath_top(bath, layer, at.x) - at.y, at.y - floor_y);
            const double radius = bubble_size(bath) * pick(seed, 70 + i, 0.5, 1) *
                                  (0.5 + 0.6 * life) * envelope(life, 0.1, 0.05) *
                                  maths_smoothstep(0, 2 * bubble_size(bath), under);
            if (radius > 0) {
                draw_bubble(canvas, at, radius, bath->subject.layers[layer].color);
            }
        }
    }
}

// Air that a stream drags under.
static void draw_plunge(const Canvas *canvas, const Bath *bath, const Splash *splash) {
    const uint64_t seed = hash_mix(splash->impact->id, 1);
    const double life = splash->age / (PLUNGE_LIFE * pick(seed, 0, 0.55, 1));
    if (life >= 1) {
        return;
    }
    const double x = splash->at.x + splash->reach * pick(seed, 1, -1.5, 1.5) * sqrt(life);
    const double surface = surface_at(bath, x);
    const double deepest =
        maths_min(splash->reach * pick(seed, 2, 0.7, 2.6), 0.8 * (surface - bath->box.low.y));
    const double depth = deepest * 2.6 * sqrt(life) * (1 - life);
    const double radius = bubble_size(bath) * pick(seed, 3, 0.7, 2) * sqrt(splash->reach) /
                          sqrt(0.45 * sqrt(bath->subject.look->size));
    draw_bubble(canvas, vec2(x, surface - depth), radius * envelope(life, 0.1, 0.2),
                splash->impact->color);
}

void bubbles_draw(const Canvas *canvas, const Bath *bath) {
    for (uint32_t layer = 0; layer < bath->subject.layer_count; layer++) {
        const FrameLayer *state = &bath->subject.layers[layer];
        const double amount = canvas->scene->liquids.items[state->liquid].bubbles;
        if (amount > 0 && state->hidden < 1) {
            draw_fizz(canvas, bath, layer, amount);
        }
    }
    for (size_t i = 0; i < bath->splashes.count; i++) {
        draw_plunge(canvas, bath, &bath->splashes.items[i]);
    }
}

// Slower than real ones, which would be gone within a frame or two.
static void draw_droplet(const Canvas *canvas, const Bath *bath, const Splash *splash) {
    const uint64_t seed = hash_mix(splash->impact->id, 2);
    const double life = splash->age / (DROPLET_LIFE * pick(seed, 0, 0.65, 1));
    if (life >= 1) {
        return;
    }
    const double side = pick(seed, 1, 0, 1) < 0.5 ? -1 : 1;
    const double x = splash->at.x + side * (splash->impact->width / 2 +
                                            splash->reach * pick(seed, 2, 0.5, 1.6) * life);
    const double surface = surface_at(bath, x);
    const double height =
        maths_min(splash->reach * pick(seed, 3, 0.5, 1.7), 0.8 * (bath->brim - surface));
    const double radius = maths_min(splash->reach * pick(seed, 4, 0.055, 0.12), 0.25 * height);
    if (radius > 0) {
        fill_spray(canvas, vec2(x, surface + height * 4 * life * (1 - life)),
                   radius * envelope(life, 0.12, 0.3), palette_tint(splash->impact->color, 0.3));
    }
}

static void draw_foam(const Canvas *canvas, const Bath *bath, const Splash *splash) {
    const double amount = canvas->scene->liquids.items[splash->impact->liquid].foam;
    const Color color = palette_tint(splash->impact->color, 0.82);
    for (uint32_t i = 0; i < FOAM_EACH && amount > 0; i++) {
        const uint64_t seed = hash_mix(splash->impact->id, 3 + i);
        const double life = splash->age / (FOAM_LIFE * pick(seed, 0, 0.5, 1));
        if (life >= 1) {
            continue;
        }
        const double spread = 0.5 * bath->subject.look->size * life * (2 - life);
        const double x = splash->at.x + pick(seed, 1, -1, 1) * (splash->impact->width + spread);
        const double surface = surface_at(bath, x);
        const double radius = maths_min(bubble_size(bath) * pick(seed, 2, 1.2, 2.8) * sqrt(amount),
                                        0.3 * (surface - bath->box.low.y)) *
                              envelope(life, 0.08, 0.55) * (1 - splash->impact->faded);
        const double y =
            maths_min(surface + pick(seed, 3, -1.3, 0.5) * radius, bath->brim - radius);
        fill_spray(canvas, vec2(x, y), radius, color_fade(color, 0.9));
    }
}

void bubbles_draw_spray(const Canvas *canvas, const Bath *bath) {
    for (size_t i = 0; i < bath->splashes.count; i++) {
        draw_foam(canvas, bath, &bath->splashes.items[i]);
        draw_droplet(canvas, bath, &bath->splashes.items[i]);
    }
}
