// The `image` object.
#include "draw/annotation/annotation.h"
#include "draw/annotation/pen.h"
#include "draw/annotation/reading.h"

// The share of its width over which it fades, while it draws itself in from the left.
static const double SOFT_EDGE = 0.25;

static void draw_image(const Canvas *canvas, uint32_t index) {
    const Illustration *illustration = &canvas->scene->annotations->illustrations.items[index];
    const Stage stage = reading_of(canvas);
    const Mounted mounted = stage_illustration(&stage, illustration);
    const Box box = mounted.box;
    const double drawn = maths_smoothstep(0, 1, pen_drawn(canvas, illustration->object));
    canvas_enter(canvas, mounted.pose);
    canvas_image(canvas, illustration->image, box);
    if (drawn < 1) {
        const double width = box_size(box).x, x = box.low.x + drawn * (1 + SOFT_EDGE) * width;
        const GradientStop stops[] = {{0, {.a = 0}}, {1, {.a = 1}}};
        canvas_linear(canvas, vec2(x - SOFT_EDGE * width, 0), vec2(x, 0), stops, COUNT_OF(stops));
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
        cairo_paint(canvas->cairo);
    }
    cairo_restore(canvas->cairo);
}

void image_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const uint32_t index = canvas->scene->objects.items[object].index;
    const Stage stage = reading_of(canvas);
    const Mounted mounted =
        stage_illustration(&stage, &canvas->scene->annotations->illustrations.items[index]);
    // Cairo cannot shrink a picture without end.
    if (maths_min(box_size(mounted.box).x, box_size(mounted.box).y) < canvas->pixel / 4) {
        return;
    }
    annotation_add(canvas, list,
                   (DrawItem){.object = object,
                              .draw = draw_image,
                              .index = index,
                              .bounds = mounted_bounds(mounted)},
                   &mounted, sizeof mounted);
}
