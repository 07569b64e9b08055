#include "asset/image.h"

#include "base/memory.h"

struct Image {
    cairo_surface_t *surface;
};

Image *image_load(const char *path, Error *error) {
    cairo_surface_t *surface = cairo_image_surface_create_from_png(path);
    const cairo_status_t status = cairo_surface_status(surface);
    if (status != CAIRO_STATUS_SUCCESS) {
        error_set(error, ERROR_INPUT, "cannot read '%s': %s", path, cairo_status_to_string(status));
        cairo_surface_destroy(surface);
        return NULL;
    }
    Image *image = mem_alloc(1, sizeof *image);
    image->surface = surface;
    return image;
}

void image_free(Image *image) {
    if (image) {
        cairo_surface_destroy(image->surface);
        mem_free(image);
    }
}

Vec2 image_size(const Image *image) {
    return (Vec2){cairo_image_surface_get_width(image->surface),
                  cairo_image_surface_get_height(image->surface)};
}

void image_paint(const Image *image, cairo_t *cairo) {
    cairo_set_source_surface(cairo, image->surface, 0, 0);
    cairo_paint(cairo);
}
