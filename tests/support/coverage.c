#include "support/coverage.h"

#include "asset/image.h"

void coverage_trace(cairo_t *cairo, Outline loop) {
    cairo_new_sub_path(cairo);
    for (size_t i = 0; i < loop.count; i++) {
        cairo_line_to(cairo, loop.points[i].x, loop.points[i].y);
    }
}

static cairo_surface_t *draw_area(const Drawing *drawing, int width, int height) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, width / box_size(drawing->page).x, -height / box_size(drawing->page).y);
    cairo_translate(cairo, -drawing->page.low.x, -drawing->page.high.y);
    // Even-odd would show any loops that still overlap.
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    for (size_t i = 0; i < drawing->area.ends.count; i++) {
        coverage_trace(cairo, loops_get(&drawing->area, i));
    }
    cairo_fill(cairo);
    cairo_destroy(cairo);
    return surface;
}

static cairo_surface_t *draw_image(const Image *image, int width, int height) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, width / image_size(image).x, height / image_size(image).y);
    image_set_source(image, cairo);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    return surface;
}

size_t coverage_misses(const Drawing *drawing, const char *picture, int side) {
    Image *image = image_load(picture, NULL, &(Error){0});
    if (!image) {
        return SIZE_MAX;
    }
    const Vec2 size = image_size(image);
    const int width = (int)ceil(side * size.x / maths_max(size.x, size.y));
    const int height = (int)ceil(side * size.y / maths_max(size.x, size.y));
    cairo_surface_t *area = draw_area(drawing, width, height);
    cairo_surface_t *drawn = draw_image(image, width, height);
    const uint8_t *ours = cairo_image_surface_get_data(area);
    const uint8_t *theirs = cairo_image_surface_get_data(drawn);
    const int stride = cairo_image_surface_get_stride(area);
    size_t misses = 0;
    for (int y = 0; y + 1 < height; y++) {
        for (int x = 0; x + 1 < width; x++) {
            int extra = 0, missing = 0;
            for (int k = 0; k < 4; k++) {
                const int at = (y + k / 2) * stride + x + k % 2;
                extra += ours[at] > 200 && theirs[at] == 0;
                missing += ours[at] == 0 && theirs[at] > 16;
            }
            misses += extra == 4 || missing == 4;
        }
    }
    cairo_surface_destroy(area);
    cairo_surface_destroy(drawn);
    image_free(image);
    return misses;
}
