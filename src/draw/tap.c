#include "draw/tap.h"

#include "base/hash.h"
#include "draw/palette.h"
#include "draw/vessel/fittings.h"
#include "geom/derive.h"

// The pieces of the nozzle from the top down, in units of its size; y = 0 is the opening.
typedef struct Piece {
    double low, high, low_radius, high_radius;
} Piece;

static const Piece PIECES[] = {
    {1.55, 2.0, 0.52, 0.52},
    {0.2, 1.2, 0.6, 0.76},
    {1.15, 1.6, 0.92, 0.92},
    {-0.04, 0.26, 0.66, 0.66},
};

Pose tap_pose(const Tap *tap, double time) {
    const Vec2 flow = vec2_unit(track_point(&tap->velocity, time));
    const Vec2 back = vec2_dot(flow, flow) > 0 ? vec2_scale(flow, -1) : vec2(0, 1);
    return (Pose){track_point(&tap->at, time), 0, back.y, -back.x};
}

static void use_chrome(const Canvas *canvas, double radius) {
    const GradientStop stops[] = {
        {0, color_rgb(0x6d7793)},    {0.16, color_rgb(0xcfd7ea)}, {0.3, color_rgb(0xffffff)},
        {0.46, color_rgb(0xb4bdd4)}, {0.72, color_rgb(0x59627e)}, {0.9, color_rgb(0x8f9ab8)},
        {1, color_rgb(0x4a526b)},
    };
    canvas_linear(canvas, vec2(-radius, 0), vec2(radius, 0), stops, COUNT_OF(stops));
}

static Finish finish_of(const Canvas *canvas, double size) {
    const Color metal = color_rgb(0xaab4cc);
    switch (canvas->style) {
    case STYLE_TOON:
        return (Finish){metal, palette_ink(), maths_min(3 * canvas->line, 0.16 * size), false};
    case STYLE_DIAGRAM:
        return (Finish){metal, palette_ink(), canvas->line, false};
    case STYLE_DEBUG:
        return (Finish){(Color){0}, metal, canvas->line, false};
    default:
        return (Finish){.fill = metal};
    }
}

static void draw_tap(const Canvas *canvas, uint32_t index) {
    const Tap *tap = &canvas->scene->taps.items[index];
    const double size = tap->width;
    canvas_enter(canvas, tap_pose(tap, canvas->frame->time));
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        const Piece *piece = &PIECES[i];
        const Vec2 corners[] = {{-piece->low_radius * size, piece->low * size},
                                {piece->low_radius * size, piece->low * size},
                                {piece->high_radius * size, piece->high * size},
                                {-piece->high_radius * size, piece->high * size}};
        Points outline = {0};
        derive_rounded((Outline){corners, COUNT_OF(corners)}, true, 0.1 * size, &outline);
        canvas_path(canvas, outline_of(&outline), true);
        ARRAY_FREE(&outline);
        if (canvas->style == STYLE_GLASS) {
            use_chrome(canvas, piece->high_radius * size);
            cairo_fill_preserve(canvas->cairo);
            canvas_stroke(canvas, color_fade(palette_ink(), 0.35), 0.025 * size);
        } else {
            fittings_paint(canvas, finish_of(canvas, size));
        }
    }
    cairo_restore(canvas->cairo);
    if (canvas->style == STYLE_PIXEL) {
        canvas_outline_pixels(canvas, palette_ink());
    }
}

void tap_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const Object *described = &canvas->scene->objects.items[object];
    const Tap *tap = &canvas->scene->taps.items[described->index];
    const Pose pose = tap_pose(tap, canvas->frame->time);
    const Box bounds = box_grow((Box){pose.origin, pose.origin}, 2.3 * tap->width + canvas->line);
    if (described->visible) {
        ARRAY_PUSH(list, (DrawItem){object, PASS_FRONT, draw_tap, described->index, bounds,
                                    hash_bytes(0, &pose, sizeof pose), false});
    }
}
