#include "draw/painter.h"

#include "asset/image.h"
#include "draw/annotation/reading.h"
#include "draw/background.h"
#include "draw/cel.h"
#include "draw/memo.h"
#include "draw/normals.h"
#include "draw/vessel/look.h"

struct Painter {
    const Scene *scene;
    PainterOptions options;
    Picture background;
    bool light;
    DrawList list;
    Cels cels;
    Stack stack;
    Looks looks;
    Memos memos;
};

static bool draws_pass(const Painter *painter, Pass pass) {
    const Passes solid = 1U << PASS_BACK | 1U << PASS_STREAM | 1U << PASS_LIQUID | 1U << PASS_FRONT;
    const Passes asked = painter->options.passes != 0 ? painter->options.passes : PASSES_FULL;
    return (asked | (asked >> PASS_NORMAL & 1 ? solid : 0)) >> pass & 1;
}

Painter *painter_create(const Scene *scene, PainterOptions options) {
    Painter *painter = mem_alloc(1, sizeof *painter);
    painter->scene = scene;
    painter->options = options;
    painter->light = background_is_light(scene);
    painter->background = picture_create(options.width, options.height);
    if (draws_pass(painter, PASS_BACKGROUND)) {
        background_paint(scene, &painter->background);
    }
    return painter;
}

void painter_destroy(Painter *painter) {
    if (painter) {
        picture_free(&painter->background);
        ARRAY_FREE(&painter->list);
        cels_free(&painter->cels);
        stack_free(&painter->stack);
        looks_free(&painter->looks);
        memos_free(&painter->memos);
        mem_free(painter);
    }
}

Box painter_view(const Scene *scene, int32_t width, int32_t height, const Frame *frame) {
    Stage stage = reading_stage(scene, frame);
    stage_look(&stage, width, height);
    return stage.view;
}

static cairo_status_t draw_item(Painter *painter, Canvas canvas, const DrawItem *item) {
    const Object *object = &painter->scene->objects.items[item->object];
    const double opacity = item->shared ? 1 : canvas_opacity(&canvas, item->object);
    if (!(opacity > 0)) {
        return CAIRO_STATUS_SUCCESS;
    }
    canvas_set_style(&canvas, object->style);
    return cels_draw(&painter->cels, &canvas, item, opacity, &painter->stack);
}

static Plane plane_of(const Canvas *canvas, const DrawItem *item) {
    if (item->shared || item->pass < PASS_BACK || item->pass > PASS_FRONT ||
        canvas->scene->objects.items[item->object].type != OBJECT_VESSEL) {
        return PLANE_USUAL;
    }
    const Plane plane =
        (Plane)canvas->frame->vessels.items[canvas->scene->objects.items[item->object].index].plane;
    // A stream still goes in behind the liquid and the front glass of its target.
    return plane == PLANE_CARRIED && item->pass <= PASS_STREAM ? PLANE_TARGET : plane;
}

static cairo_status_t draw_passes(Painter *painter, const Canvas *canvas) {
    static const struct {
        Plane plane;
        Pass first, last;
    } ORDER[] = {{PLANE_USUAL, PASS_SHADOW, PASS_FRONT},
                 {PLANE_TARGET, PASS_BACK, PASS_FRONT},
                 {PLANE_CARRIED, PASS_LIQUID, PASS_FRONT},
                 {PLANE_USUAL, PASS_OVERLAY, PASS_COUNT - 1}};
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    for (size_t k = 0; k < COUNT_OF(ORDER); k++) {
        for (Pass pass = ORDER[k].first; pass <= ORDER[k].last; pass++) {
            for (size_t i = 0; i < painter->list.count && !status && draws_pass(painter, pass);
                 i++) {
                const DrawItem *item = &painter->list.items[i];
                if (item->pass == pass && plane_of(canvas, item) == ORDER[k].plane) {
                    status = draw_item(painter, *canvas, item);
                }
            }
        }
    }
    return status;
}

bool painter_redraw(Painter *painter, const Frame *frame, Picture *picture, TileDigests *digests,
                    Error *error) {
    Canvas canvas = {.scene = painter->scene,
                     .frame = frame,
                     .view = painter_view(painter->scene, picture->width, picture->height, frame),
                     .height = picture->height,
                     .light = painter->light,
                     .shown = painter->options.shown,
                     .loop = frame->loop,
                     .layer = painter->options.layer,
                     .looks = &painter->looks,
                     .memos = &painter->memos};
    canvas_set_style(&canvas, painter->scene->style);
    painter->list.count = 0;
    list_frame(&canvas, &painter->list);

    stack_begin(&painter->stack, &painter->background, picture);
    const cairo_status_t status = draw_passes(painter, &canvas);
    stack_end(&painter->stack, digests);
    cels_end_frame(&painter->cels);
    if (draws_pass(painter, PASS_NORMAL)) {
        normals_from_silhouette(picture);
        digests->count = 0;
    }
    for (size_t i = 0; i < painter->scene->images.count; i++) {
        if (!image_check(painter->scene->images.items[i], error)) {
            return false;
        }
    }
    return !status || error_set(error, ERROR_SYSTEM, "cannot draw the frame at %g s: %s",
                                frame->video_time, cairo_status_to_string(status));
}

bool painter_draw(Painter *painter, const Frame *frame, Picture *picture, Error *error) {
    TileDigests unknown = {0};
    const bool drawn = painter_redraw(painter, frame, picture, &unknown, error);
    ARRAY_FREE(&unknown);
    return drawn;
}
