#include "asset/svg/render.h"

#include <librsvg/rsvg.h>
#include <pthread.h>

#include "asset/svg/values.h"
#include "base/library.h"

#define RSVG_FUNCTIONS(EACH)                                                                       \
    EACH(rsvg_handle_new_from_data)                                                                \
    EACH(rsvg_handle_set_dpi)                                                                      \
    EACH(rsvg_handle_render_layer)                                                                 \
    EACH(g_error_free)                                                                             \
    EACH(g_object_unref)

static struct { RSVG_FUNCTIONS(LIBRARY_MEMBER) } rsvg;
static Error load_error;

struct SvgRenderer {
    RsvgHandle *handle;
    char *path, *layer; // "#id", or NULL for all
    Vec2 page;
};

static void load(void) {
#define SYMBOL(function) {#function, &rsvg.function},
    static const LibrarySymbol SYMBOLS[] = {RSVG_FUNCTIONS(SYMBOL)};
    library_load("librsvg-2.so.2", SYMBOLS, COUNT_OF(SYMBOLS), &load_error);
}

static bool explain(const char *path, GError *cause, Error *error) {
    error_set(error, ERROR_INPUT, "cannot draw '%s': %s", path,
              cause ? cause->message : "librsvg gave no reason");
    if (cause) {
        rsvg.g_error_free(cause);
    }
    return false;
}

SvgRenderer *svg_renderer_open(const AssetFile *file, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const SvgDocument *document = file->svg;
    const Vec2 page = svg_page_size(document);
    const char *id = file->part ? svg_attribute(file->part, "id") : NULL;
    if (!(page.x > 1e-3 && page.y > 1e-3 && page.x < 1e7 && page.y < 1e7)) {
        svg_error(document, document->root->line, error,
                  "a picture needs a viewBox, or a width and a height, of under 10,000,000 pixels");
        return NULL;
    }
    if (file->part && !id) {
        svg_error(document, file->part->line, error, "a part needs an id to be drawn alone");
        return NULL;
    }
    pthread_once(&once, load);
    if (load_error.kind != ERROR_NONE) {
        error_set(error, ERROR_SYSTEM, "SVG pictures need librsvg; %s", load_error.message);
        return NULL;
    }
    // With no base address, librsvg itself opens no file either.
    GError *cause = NULL;
    RsvgHandle *handle =
        rsvg.rsvg_handle_new_from_data(file->bytes.items, file->bytes.count, &cause);
    if (!handle) {
        explain(document->path, cause, error);
        return NULL;
    }
    rsvg.rsvg_handle_set_dpi(handle, 96);
    const SvgRenderer renderer = {handle, mem_format("%s", document->path),
                                  id ? mem_format("#%s", id) : NULL, page};
    return mem_copy(&renderer, 1, sizeof renderer);
}

void svg_renderer_close(SvgRenderer *renderer) {
    if (renderer) {
        rsvg.g_object_unref(renderer->handle);
        mem_free(renderer->path);
        mem_free(renderer->layer);
        mem_free(renderer);
    }
}

bool svg_render(const SvgRenderer *renderer, Picture *picture, Error *error) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)picture->pixels, CAIRO_FORMAT_ARGB32,
                                            picture->width, picture->height, 4 * picture->width);
    cairo_t *cairo = cairo_create(surface);
    const Vec2 page = renderer->page;
    cairo_scale(cairo, picture->width / page.x, picture->height / page.y);
    GError *cause = NULL;
    const bool drawn = rsvg.rsvg_handle_render_layer(
        renderer->handle, cairo, renderer->layer, &(RsvgRectangle){0, 0, page.x, page.y}, &cause);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return drawn || explain(renderer->path, cause, error);
}
