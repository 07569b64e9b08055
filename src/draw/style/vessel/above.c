#include "draw/style/vessel/above.h"

#include "draw/style/vessel/glass.h"

void above_enter_view(const Canvas *canvas, GlassAbove glass) {
    canvas_enter(canvas, (Pose){.origin = glass.origin, .cosine = 1});
}

void above_enter_world(const Canvas *canvas, GlassAbove glass) {
    cairo_save(canvas->cairo);
    cairo_scale(canvas->cairo, 1, glass.view->squash);
}

void above_use_slants(const Canvas *canvas, const SlantMap *map, Vec2 origin, Box box,
                      SlantPixel *pixel_of, const void *context) {
    origin = vec2_add(origin, map->origin);
    const Vec2 low = vec2_scale(vec2_sub(box.low, origin), 1 / map->cell);
    const Vec2 high = vec2_scale(vec2_sub(box.high, origin), 1 / map->cell);
    const int32_t left = (int32_t)maths_clamp(low.x, 0, map->columns - 1),
                  bottom = (int32_t)maths_clamp(low.y, 0, map->rows - 1);
    const int32_t columns = (int32_t)maths_clamp(high.x + 2, left + 1, map->columns) - left;
    const int32_t rows = (int32_t)maths_clamp(high.y + 2, bottom + 1, map->rows) - bottom;
    cairo_surface_t *surface = NULL;
    uint32_t *pixel = gradient_new_texture(columns, rows, &surface);
    for (int32_t row = bottom; row < bottom + rows; row++) {
        const Slant *slants = map->texels + (size_t)row * (size_t)map->columns + left;
        for (int32_t column = 0; column < columns; column++) {
            *pixel++ = pixel_of(context, slants[column], origin.y + row * map->cell);
        }
    }
    const double scale = 1 / map->cell;
    gradient_use_texture(canvas, surface,
                         (cairo_matrix_t){scale, 0, 0, scale, 0.5 - left - origin.x * scale,
                                          0.5 - bottom - origin.y * scale});
}

Finish above_finish(const Canvas *canvas, const GlassShape *glass) {
    const Style *style = canvas->style;
    const double fine = glass_fine_line(canvas, glass);
    switch (style->glass.finish) {
    case GLASS_CLEAR:
        return (Finish){color_fade(glass->color, 0.3),
                        color_fade(glass_clear_edge(canvas, glass->color), 0.85), fine, true,
                        false};
    case GLASS_SOLID:
    case GLASS_INKED:
        return (Finish){glass->color, style->ink, glass_ink_line(canvas, glass), false, true};
    case GLASS_PIXELLED:
        return (Finish){.fill = glass->color};
    case GLASS_SECTION:
        return (Finish){glass->color, canvas->light_ground ? style->ink : tone_white(1),
                        0.96 * fine * style->outline.glass, false, false};
    case GLASS_WIREFRAME:
        break;
    }
    return (Finish){.edge = color_rgb(0x7d8799), .line = fine};
}

void above_clip_hard(const Canvas *canvas) {
    const cairo_antialias_t usual = cairo_get_antialias(canvas->cairo);
    cairo_set_antialias(canvas->cairo, CAIRO_ANTIALIAS_NONE);
    cairo_clip(canvas->cairo);
    cairo_set_antialias(canvas->cairo, usual);
}

void above_stroke(const Canvas *canvas, Area area, bool closed, Color color, double width) {
    if (width > 0 && area.count > 0) {
        canvas_area(canvas, area, closed);
        canvas_stroke(canvas, color, width);
    }
}
