#include "draw/particles/stamp.h"

Stamp stamp_begin(const Canvas *canvas) {
    cairo_surface_t *surface = cairo_get_target(canvas->cairo);
    cairo_surface_flush(surface);
    Stamp stamp = {.surface = surface,
                   .pixels = (uint32_t *)cairo_image_surface_get_data(surface),
                   .width = cairo_image_surface_get_width(surface),
                   .height = cairo_image_surface_get_height(surface),
                   .stride = cairo_image_surface_get_stride(surface) / 4,
                   .hard = canvas->style == STYLE_PIXEL,
                   .atop = cairo_get_operator(canvas->cairo) == CAIRO_OPERATOR_ATOP};
    cairo_get_matrix(canvas->cairo, &stamp.matrix);
    return stamp;
}

void stamp_end(const Stamp *stamp) {
    cairo_surface_mark_dirty(stamp->surface);
}

// Of a pixel whose middle is `distance` from the disc's. One under a pixel wide fades instead.
static double coverage(const Stamp *stamp, double distance, double radius) {
    if (stamp->hard) {
        return distance < radius;
    }
    const double drawn = maths_max(radius, 0.5);
    return maths_clamp(drawn + 0.5 - distance, 0, 1) * radius * radius / (drawn * drawn);
}

// `paint` is opaque; `share` is in 255ths.
static uint32_t blend(uint32_t under, uint32_t paint, uint32_t share, bool atop) {
    const uint32_t gain = atop ? share * (under >> 24) : share * 255, keep = (255 - share) * 255;
    uint32_t pixel = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const uint32_t sum = (paint >> shift & 255) * gain + (under >> shift & 255) * keep;
        pixel |= (sum + 255 * 255 / 2) / (255 * 255) << shift;
    }
    return pixel;
}

void stamp_ring(const Stamp *stamp, Vec2 center, double inner, double outer, Color color) {
    const cairo_matrix_t *matrix = &stamp->matrix;
    const Vec2 at = vec2(matrix->xx * center.x + matrix->x0, matrix->yy * center.y + matrix->y0);
    inner *= matrix->xx;
    outer *= matrix->xx;
    const double reach = maths_max(outer, 0.5);
    const int32_t left = (int32_t)maths_clamp(at.x - reach, 0, stamp->width);
    const int32_t right = (int32_t)maths_clamp(at.x + reach + 1, 0, stamp->width);
    const int32_t bottom = (int32_t)maths_clamp(at.y + reach + 1, 0, stamp->height);
    const uint32_t paint = color_pack(color) | 0xff000000U;
    for (int32_t y = (int32_t)maths_clamp(at.y - reach, 0, bottom); y < bottom && stamp->pixels;
         y++) {
        uint32_t *row = stamp->pixels + (size_t)y * (size_t)stamp->stride;
        for (int32_t x = left; x < right; x++) {
            const double distance = vec2_distance(vec2(x + 0.5, y + 0.5), at);
            const double cover =
                coverage(stamp, distance, outer) - coverage(stamp, distance, inner);
            if (cover > 0) {
                row[x] = blend(row[x], paint, (uint32_t)round(255 * color.a * cover), stamp->atop);
            }
        }
    }
}
