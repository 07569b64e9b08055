// From above: a vessel's shadow, the caustic within it, its glow and its contact, as one texture.
#include "draw/raster/path.h"
#include "draw/style/shape_paints.h"

enum { MOST_COLUMNS = 104, MOST_ROWS = 56, TONES = 48 };

// Premultiplied, for each strength of light from 0 to 1.
typedef struct LightRamp {
    Color tones[TONES + 1];
} LightRamp;

// A thin wash of a colour over its opposite is grey, so faint light is deep and rich instead.
static LightRamp light_ramp(Color color, double opacity, bool light_ground) {
    const double brightest = maths_max(maths_max(color.r, maths_max(color.g, color.b)), 0.05);
    const double dullest = maths_min(color.r, maths_min(color.g, color.b));
    const double gain = 1 / sqrt(brightest);
    const Color own = {color.r * gain, color.g * gain, color.b * gain, 1};
    // White would outshine the vessel.
    opacity *= color.a * (1 - 0.55 * dullest / brightest);
    LightRamp ramp = {0};
    for (int32_t i = 0; i <= TONES && opacity > 0; i++) {
        const double lit = (double)i / TONES;
        const Color tone =
            lit < 0.7 ? tone_deepened(own, (light_ground ? 0.3 : 0.8) * (1 - lit / 0.7), 3.5)
                      : tone_heat(tone_tint(own, 0.6 * (lit - 0.7)), lit - 0.7);
        const double left = 1 - lit;
        const double alpha = opacity * (light_ground ? lit * (1.35 - 0.45 * lit) : 1 - left * left);
        ramp.tones[i] = (Color){tone.r * alpha, tone.g * alpha, tone.b * alpha, alpha};
    }
    return ramp;
}

// Its heart is paler than the liquid, so that it brightens even a light floor.
static LightRamp glow_ramp(Color color) {
    LightRamp ramp = {0};
    for (int32_t i = 0; i <= TONES && color.a > 0; i++) {
        const double lit = (double)i / TONES,
                     alpha = maths_min(1.4 * color.a, 1) * lit * (1.25 - 0.3 * lit);
        const Color tone = tone_heat(tone_tint(color, 0.2 * lit * lit), 0.25 * lit);
        ramp.tones[i] = (Color){tone.r * alpha, tone.g * alpha, tone.b * alpha, alpha};
    }
    return ramp;
}

static Color over(Color top, Color under) {
    const double left = 1 - top.a;
    return (Color){top.r + left * under.r, top.g + left * under.g, top.b + left * under.b,
                   top.a + left * under.a};
}

static Color scaled(Color color, double by) {
    return (Color){color.r * by, color.g * by, color.b * by, color.a * by};
}

static Color ramp_at(const LightRamp *ramp, double lit) {
    const double place = maths_min(lit, 0.999) * TONES;
    const int32_t index = (int32_t)place;
    return color_mix(ramp->tones[index], ramp->tones[index + 1], place - index);
}

// Negative within it.
static double distance_to(const Footprint *print, Vec2 at) {
    const Vec2 out = {fabs(at.x - print->center.x) - print->half.x + print->corner,
                      fabs(at.y - print->center.y) - print->half.y + print->corner};
    const Vec2 past = {maths_max(out.x, 0), maths_max(out.y, 0)};
    return sqrt(vec2_dot(past, past)) + maths_min(maths_max(out.x, out.y), 0) - print->corner;
}

typedef struct FloorPaint {
    const FloorLightShape *shape;
    double girth, length; // the latter of the cast
    Vec2 per_cast;        // its dot with a point is the share of the way along the shadow
    Color shade;
    double depth, contact; // of the cast shadow, and of that round the foot
    LightRamp caustic, glow;
} FloorPaint;

static Color floor_at(const FloorPaint *paint, Vec2 at) {
    const FloorLightShape *shape = paint->shape;
    const double unit = 1 / paint->girth;
    const Vec2 spine = {shape->belly.half.x - paint->girth, shape->belly.half.y - paint->girth};
    const Vec2 nearest = {maths_clamp(at.x, -spine.x, spine.x),
                          maths_clamp(at.y, -spine.y, spine.y)};
    const double along = maths_clamp(vec2_dot(vec2_sub(at, nearest), paint->per_cast), 0, 1);
    const double out = unit * distance_to(&shape->belly, vec2_along(at, shape->cast, -along));
    // A shadow grows softer and fainter as it leaves the foot, and gradually even if it is short.
    const double gone =
        maths_smoothstep(-paint->girth, paint->length + 0.5 * paint->girth,
                         paint->length * vec2_dot(vec2_sub(at, nearest), paint->per_cast));
    const double blur = 0.45 + 0.15 * gone;
    Color sum =
        scaled(paint->shade, paint->depth * (1 - 0.4 * gone) * maths_smoothstep(blur, -blur, out));
    if (shape->glow.a > 0) {
        const Vec2 off = vec2_sub(at, shape->liquid.center);
        const Vec2 share = {off.x / shape->glow_radii.x, off.y / shape->glow_radii.y};
        const double left = maths_max(1 - sqrt(vec2_dot(share, share)), 0);
        sum = over(ramp_at(&paint->glow, maths_smoothstep(0, 1.2, left) * (0.6 + left)), sum);
    }
    if (shape->caustic.a > 0 && out < 0.3) {
        // The liquid is a lens: a broad pool behind it, with a bright heart against the foot.
        const double past = unit * distance_to(&shape->liquid, vec2_along(at, shape->cast, -0.75));
        const double pool = maths_smoothstep(0.3, -0.75, out) * maths_smoothstep(0.75, -0.35, past);
        const double heart = maths_smoothstep(0.1, -1.1, past);
        sum = over(ramp_at(&paint->caustic, 0.54 * pool + 0.46 * heart * heart * heart), sum);
    }
    const double gap = unit * distance_to(&shape->foot, at);
    if (gap < 0.28) {
        const double near = maths_smoothstep(0.28, -0.12, gap);
        // Under clear glass the floor is lit again.
        const double rim = 1 - 0.8 * shape->clear * maths_smoothstep(-0.05, -0.3, gap);
        sum = over(scaled(paint->shade, paint->contact * near * near * rim), sum);
    }
    return sum;
}

// 0 at the ends of a span, and 1 from `width` within it.
static double inset(double low, double high, double at, double width) {
    return maths_smoothstep(0, width, maths_min(at - low, high - at));
}

void paint_floor_light(const Canvas *canvas, const void *shape) {
    const FloorLightShape *light = shape;
    const bool pale = canvas->light_ground;
    const double girth = maths_min(light->belly.half.x, light->belly.half.y);
    const double length = maths_max(vec2_dot(light->cast, light->cast), 1e-4 * girth * girth);
    // Empty glass stops little light, and what shines fills its own shadow.
    const double dense = 1 - 0.5 * light->clear * (1 - light->caustic.a);
    const double unlit = 1 - maths_min(1.4 * light->glow.a, 1);
    const FloorPaint paint = {.shape = light,
                              .girth = girth,
                              .length = sqrt(length),
                              .per_cast = vec2_scale(light->cast, 1 / length),
                              .shade =
                                  scaled(color_rgb(pale ? 0x2a3350 : 0x03040e), pale ? 0.6 : 0.9),
                              .depth = (pale ? 0.55 : 0.78) * dense * unlit,
                              .contact = light->contact * (1 - 0.6 * light->glow.a),
                              .caustic = light_ramp(light->caustic, 0.95 * unlit, pale),
                              .glow = glow_ramp(light->glow)};
    const Box reach = light->reach;
    const Vec2 size = box_size(reach);
    const int32_t columns = (int32_t)maths_clamp(0.3 * size.x / canvas->pixel, 8, MOST_COLUMNS);
    const int32_t rows =
        (int32_t)maths_clamp(0.5 * size.y * light->squash / canvas->pixel, 8, MOST_ROWS);
    const Vec2 cell = {size.x / (columns - 1), size.y / (rows - 1)};
    double fades[MOST_COLUMNS];
    for (int32_t x = 0; x < columns; x++) {
        fades[x] = inset(0, size.x, x * cell.x, 0.35 * girth);
    }
    cairo_surface_t *surface = NULL;
    uint32_t *texel = gradient_new_texture(columns, rows, &surface);
    for (int32_t y = 0; y < rows; y++) {
        const double fade =
            light->strength * canvas->style->shadow * inset(0, size.y, y * cell.y, 0.35 * girth);
        for (int32_t x = 0; x < columns; x++) {
            const Vec2 at = vec2_add(reach.low, vec2(x * cell.x, y * cell.y));
            *texel++ = color_pack(scaled(floor_at(&paint, at), fade * fades[x]));
        }
    }
    const Vec2 first = vec2_add(light->origin, vec2(reach.low.x, -light->squash * reach.low.y));
    const Vec2 scale = {1 / cell.x, -1 / (cell.y * light->squash)};
    gradient_use_texture(
        canvas, surface,
        (cairo_matrix_t){scale.x, 0, 0, scale.y, 0.5 - first.x * scale.x, 0.5 - first.y * scale.y});
    path_box(canvas->cairo,
             (Box){{first.x, first.y - light->squash * size.y}, {first.x + size.x, first.y}});
    blend_fill(canvas->cairo);
}
