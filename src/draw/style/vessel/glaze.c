#include "draw/style/vessel/glaze.h"

enum { TONES = 256 };

// From facing the light to facing away: how much lighter than its colour it is. The last rise is
// light that the table throws back.
static const Vec2 MATTE[] = {{-1, 0.17}, {-0.7, 0.03}, {-0.3, -0.2}, {0.2, -0.48}, {1, -0.46}};
static const Vec2 GLAZED[] = {{-1, 0.1},    {-0.82, 0},    {-0.55, -0.14}, {-0.15, -0.36},
                              {0.2, -0.52}, {0.45, -0.48}, {1, -0.24}};
// It mirrors the room in upright bands.
static const Vec2 POLISHED[] = {{-1, -0.6},    {-0.8, -0.1}, {-0.55, 0.75}, {-0.38, 0.6},
                                {-0.2, -0.05}, {0.15, -0.4}, {0.45, -0.9},  {0.68, -0.5},
                                {0.82, 0.25},  {1, -0.4}};

static const struct {
    Outline tones;
    double gloss;
} WARES[] = {[WARE_GLASS] = {{MATTE, COUNT_OF(MATTE)}, 0},
             [WARE_CERAMIC] = {{GLAZED, COUNT_OF(GLAZED)}, 1},
             [WARE_CLAY] = {{MATTE, COUNT_OF(MATTE)}, 0},
             [WARE_METAL] = {{POLISHED, COUNT_OF(POLISHED)}, 0.6}};

// 1 in the middle of an ellipse of these radii, and easing to 0 at its edge.
static double patch(Vec2 off, Vec2 radii) {
    const double x = off.x / radii.x, y = off.y / radii.y, left = maths_max(1 - x * x - y * y, 0);
    return left * left;
}

// A window within its bloom, and a faint one opposite. They are tall, so a straight wall has them.
static double shine_of(Vec2 normal, Vec2 light) {
    const Vec2 off = vec2_sub(normal, vec2(0.8 * light.x, 0.42 * light.y));
    const Vec2 echo = vec2_sub(normal, vec2(-1.4 * light.x, -0.2 * light.y));
    return 0.5 * maths_smoothstep(0, 0.75, patch(off, vec2(0.19, 0.56))) +
           0.2 * patch(off, vec2(0.5, 0.95)) + 0.14 * patch(echo, vec2(0.13, 0.7));
}

// From 0 for the deepest shade to 1 for white, with the plain colour halfway.
static Color tone_at(Color color, double at) {
    return at > 0.5 ? tone_tint(color, 2 * at - 1) : tone_shade(color, 1 - 2 * at);
}

static int32_t index_of(double value) {
    return (int32_t)maths_clamp((value + 1) * (TONES - 1) / 2 + 0.5, 0, TONES - 1);
}

void glaze_use(const Canvas *canvas, const Bulge *bulge, Glaze glaze) {
    uint32_t colors[TONES];
    double tones[TONES + 1];
    for (int32_t i = 0; i <= TONES; i++) {
        tones[i] = outline_height_at(WARES[glaze.ware].tones, 2.0 * i / (TONES - 1) - 1);
    }
    for (int32_t i = 0; i < TONES; i++) {
        colors[i] = pixel_premultiply(color_pack(tone_at(glaze.color, i / (TONES - 1.0))));
    }
    const Vec2 light = pose_unturn(bulge->turn, glaze.light);
    const double lean = bulge->lean, upright = sqrt(1 - lean * lean);
    const double gloss = canvas->style->gloss * WARES[glaze.ware].gloss * (1 - 2 * glaze.shade);
    const Facing lamp = glaze.ware == WARE_METAL
                            ? (Facing){light.x / maths_max(fabs(light.x), 0.6), 0.5 * light.y, 0}
                            : (Facing){0.98 * light.x, 0.56 * light.y, 0.66};
    cairo_surface_t *surface = NULL;
    uint32_t *texel = gradient_new_texture(bulge->columns, bulge->rows, &surface);
    const Facing *facing = bulge->texels;
    for (int32_t row = 0; row < bulge->rows; row++) {
        const double up = (double)(bulge->skipped + row) / (bulge->skipped + bulge->rows);
        const double dark = glaze.shade + glaze.foot * maths_smoothstep(0.45, -0.1, up);
        for (int32_t column = 0; column < bulge->columns; column++, facing++) {
            const double unit = 1 / sqrt(facing->x * facing->x + facing->y * facing->y +
                                         facing->z * facing->z + 1e-300);
            // As from the side, since the light does not move with the camera.
            const Vec2 normal = {unit * facing->x, unit * (facing->y * upright + facing->z * lean)};
            const double ahead = unit * (facing->z * upright - facing->y * lean);
            const double away = -(normal.x * lamp.x + normal.y * lamp.y + ahead * lamp.z);
            const double place = (maths_clamp(away, -1, 1) + 1) * (TONES - 1) / 2;
            const int32_t below = (int32_t)place;
            const double edge = 1 - maths_max(unit * facing->z, 0);
            const double lit = canvas->style->contrast *
                               (maths_lerp(tones[below], tones[below + 1], place - below) - dark -
                                0.16 * edge * edge);
            const double shine = gloss > 0 ? gloss * shine_of(normal, light) : 0;
            *texel++ = colors[index_of(lit + (1 - lit) * shine)];
        }
    }
    const Vec2 step = bulge->step, low = bulge->box.low;
    cairo_matrix_t usual;
    cairo_get_matrix(canvas->cairo, &usual);
    cairo_transform(canvas->cairo, &(cairo_matrix_t){bulge->turn.cosine, bulge->turn.sine,
                                                     -bulge->turn.sine, bulge->turn.cosine, 0, 0});
    gradient_use_texture(
        canvas, surface,
        (cairo_matrix_t){1 / step.x, 0, 0, 1 / step.y, -low.x / step.x, -low.y / step.y});
    cairo_set_matrix(canvas->cairo, &usual);
}

void glaze_fill_tones(const Canvas *canvas, Area area, Glaze glaze, Vec2 reach) {
    const bool cel = canvas->style->shading == SHADING_CEL;
    canvas_area(canvas, area, true);
    canvas_fill(canvas,
                cel ? tone_shade(glaze.color, 0.32 * canvas->style->contrast) : glaze.color);
    if (cel) {
        cairo_save(canvas->cairo);
        canvas_area(canvas, area, true);
        cairo_clip(canvas->cairo);
        cairo_translate(canvas->cairo, reach.x * glaze.light.x, reach.y * glaze.light.y);
        canvas_area(canvas, area, true);
        canvas_fill(canvas, glaze.color);
        cairo_restore(canvas->cairo);
    }
}
