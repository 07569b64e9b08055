#include "draw/cel.h"

#include <stdlib.h>

#include "base/hash.h"

// Kept cels may cover the picture this many times.
enum { KEPT_PICTURES = 3 };

// Where a cel lies, in its own pixels, each of which is `block` of the picture's wide.
typedef struct Window {
    int32_t x, y, width, height;
    double block;
} Window;

static Window window_of(const Canvas *canvas, Box bounds) {
    const Box view = canvas->view;
    const Vec2 size = box_size(bounds);
    const double pixel = canvas->pixel;
    const Box seen =
        size.x == 0 && size.y == 0 ? view : box_intersection(view, box_grow(bounds, 2 * pixel));
    if (box_is_empty(seen)) {
        return (Window){0};
    }
    const double left = floor((seen.low.x - view.low.x) / pixel);
    const double top = floor((view.high.y - seen.high.y) / pixel);
    return (Window){(int32_t)left, (int32_t)top,
                    (int32_t)(ceil((seen.high.x - view.low.x) / pixel) - left),
                    (int32_t)(ceil((view.high.y - seen.low.y) / pixel) - top),
                    round(pixel * canvas->height / box_size(view).y)};
}

static uint64_t key_of(const Canvas *canvas, const DrawItem *item, Window window) {
    const uint64_t parts[] = {item->state,        item->object,           item->index,
                              item->pass,         (uintptr_t)item->draw,  (uint64_t)window.x,
                              (uint64_t)window.y, (uint64_t)window.width, (uint64_t)window.height};
    return hash_bytes(hash_bytes(0, parts, sizeof parts), &canvas->view, sizeof canvas->view);
}

static int compare_cels(const void *first, const void *second) {
    const Cel *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static cairo_surface_t *take_earlier(Cels *cels, uint64_t key) {
    Cel *found = cels->earlier.count == 0 ? NULL
                                          : bsearch(&(Cel){key, NULL}, cels->earlier.items,
                                                    cels->earlier.count, sizeof(Cel), compare_cels);
    if (!found) {
        return NULL;
    }
    cairo_surface_t *surface = found->surface;
    found->surface = NULL;
    return surface;
}

static cairo_status_t draw_on(cairo_surface_t *surface, Canvas canvas, const DrawItem *item,
                              Window window) {
    canvas.cairo = cairo_create(surface);
    const double scale = 1 / canvas.pixel;
    cairo_set_matrix(canvas.cairo,
                     &(cairo_matrix_t){scale, 0, 0, -scale, -canvas.view.low.x * scale - window.x,
                                       canvas.view.high.y * scale - window.y});
    cairo_set_line_join(canvas.cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(canvas.cairo, CAIRO_LINE_CAP_ROUND);
    if (canvas.style == STYLE_PIXEL) {
        cairo_set_antialias(canvas.cairo, CAIRO_ANTIALIAS_NONE);
    }
    item->draw(&canvas, item->index);
    const cairo_status_t status = cairo_status(canvas.cairo);
    cairo_destroy(canvas.cairo);
    return status;
}

static void lay_over(cairo_t *cairo, cairo_surface_t *surface, Window window, double opacity) {
    cairo_save(cairo);
    cairo_scale(cairo, window.block, window.block);
    cairo_set_source_surface(cairo, surface, window.x, window.y);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cairo, opacity);
    cairo_restore(cairo);
}

cairo_status_t cels_draw(Cels *cels, const Canvas *canvas, const DrawItem *item, double opacity) {
    const Window window = window_of(canvas, item->bounds);
    if (window.width <= 0 || window.height <= 0) {
        return CAIRO_STATUS_SUCCESS;
    }
    const uint64_t key = key_of(canvas, item, window);
    cairo_surface_t *surface = item->state != 0 ? take_earlier(cels, key) : NULL;
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    if (!surface) {
        surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, window.width, window.height);
        status = draw_on(surface, *canvas, item, window);
    }
    lay_over(canvas->cairo, surface, window, opacity);

    const size_t pixels = (size_t)window.width * (size_t)window.height;
    const size_t picture = (size_t)cairo_image_surface_get_width(cairo_get_target(canvas->cairo)) *
                           (size_t)canvas->height;
    if (item->state != 0 && !status && cels->kept_pixels + pixels <= KEPT_PICTURES * picture) {
        cels->kept_pixels += pixels;
        ARRAY_PUSH(&cels->current, (Cel){key, surface});
    } else {
        cairo_surface_destroy(surface);
    }
    return status;
}

void cels_end_frame(Cels *cels) {
    for (size_t i = 0; i < cels->earlier.count; i++) {
        cairo_surface_destroy(cels->earlier.items[i].surface);
    }
    ARRAY_RESIZE(&cels->earlier, cels->current.count);
    for (size_t i = 0; i < cels->current.count; i++) {
        cels->earlier.items[i] = cels->current.items[i];
    }
    qsort(cels->earlier.items, cels->earlier.count, sizeof(Cel), compare_cels);
    cels->current.count = cels->kept_pixels = 0;
}

void cels_free(Cels *cels) {
    cels_end_frame(cels);
    cels_end_frame(cels);
    ARRAY_FREE(&cels->earlier);
    ARRAY_FREE(&cels->current);
}
