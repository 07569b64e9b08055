#include "draw/vessel/masks.h"

#include "draw/palette.h"
#include "draw/vessel/bath.h"

void masks_draw_inside(const Canvas *canvas, uint32_t vessel) {
    const Subject subject = subject_of(canvas, vessel);
    subject_snap(canvas, &subject);
    canvas_enter(canvas, subject.pose);
    canvas_path(canvas, subject.shape->cavity.inside, true);
    canvas_fill(canvas, palette_white(1));
    cairo_restore(canvas->cairo);
}

// A picture like the cel, white where the first `count` layers are.
static Picture cover_of(const Canvas *canvas, const Bath *bath, uint32_t count) {
    cairo_surface_t *cel = cairo_get_target(canvas->cairo);
    Picture cover =
        picture_create(cairo_image_surface_get_width(cel), cairo_image_surface_get_height(cel));
    if (count == 0) {
        return cover;
    }
    Canvas own = *canvas;
    own.cairo = canvas_open(&cover);
    cairo_matrix_t matrix;
    cairo_get_matrix(canvas->cairo, &matrix);
    cairo_set_matrix(own.cairo, &matrix);
    cairo_set_antialias(own.cairo, cairo_get_antialias(canvas->cairo));
    canvas_enter(&own, bath->level);
    bath_path(&own, bath, count - 1, HUGE_VAL);
    canvas_fill(&own, palette_white(1));
    canvas_enter(&own, bath->pose);
    canvas_path(&own, bath->subject.shape->cavity.inside, true);
    canvas_keep(&own);
    cairo_destroy(own.cairo);
    return cover;
}

// Two masks that shared their edge pixels would leave a seam when laid one over the other. So each
// covers its share of what the layers above leave free, and drawn bottom first they add up exactly.
void masks_draw_layer(const Canvas *canvas, uint32_t vessel) {
    Bath bath = bath_make(canvas, vessel, true);
    subject_snap(canvas, &bath.subject);
    const uint32_t count = bath.subject.layer_count;
    Picture under = cover_of(canvas, &bath, canvas->layer > 0 ? canvas->layer - 1 : 0);
    Picture mask = cover_of(canvas, &bath, canvas->layer > 0 ? canvas->layer : count);
    Picture all = cover_of(canvas, &bath, count);
    for (size_t i = 0; i < (size_t)mask.width * (size_t)mask.height; i++) {
        const double through = mask.pixels[i] >> 24;
        const double own = through - (under.pixels[i] >> 24);
        const double free = 255 - maths_max((all.pixels[i] >> 24) - through, 0);
        mask.pixels[i] =
            own > 0 ? (uint32_t)maths_min(255 * own / free + 0.5, 255) * 0x01010101U : 0;
    }
    cairo_t *source = canvas_open(&mask);
    cairo_save(canvas->cairo);
    cairo_identity_matrix(canvas->cairo);
    cairo_set_source_surface(canvas->cairo, cairo_get_target(source), 0, 0);
    cairo_paint(canvas->cairo);
    cairo_restore(canvas->cairo);
    cairo_destroy(source);
    picture_free(&under);
    picture_free(&mask);
    picture_free(&all);
    bath_free(&bath);
}
