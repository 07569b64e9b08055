#include "draw/painter.h"

#include "asset/image.h"
#include "draw/compose/cel.h"
#include "draw/compose/normals.h"
#include "draw/shape/frame_shapes.h"
#include "draw/shape/vessel/profile.h"
#include "draw/style/background.h"
#include "draw/style/paints.h"
#include "draw/style/roundness.h"
#include "stage/stage.h"

struct Painter {
    const Scene *scene;
    PainterOptions options;
    Picture background;
    bool light_ground;
    DrawList list;
    Cels cels;
    Stack stack;
    GlassProfiles profiles;
    RoundnessCache roundness;
};

// A normal map is made from the silhouette of all that is solid.
static Passes passes_drawn(Passes asked) {
    const Passes solid = 1U << PASS_BACK | 1U << PASS_STREAM | 1U << PASS_LIQUID | 1U << PASS_FRONT;
    return asked == 0 ? PASSES_FULL : asked | (asked >> PASS_NORMAL & 1 ? solid : 0);
}

Painter *painter_create(const Scene *scene, PainterOptions options) {
    Painter *painter = mem_alloc(1, sizeof *painter);
    painter->scene = scene;
    painter->options = options;
    painter->options.passes = passes_drawn(options.passes);
    painter->light_ground = background_is_light(&scene->background, scene->style);
    painter->background = picture_create(options.width, options.height);
    painter->cels.paint_for = paint_for;
    if (painter->options.passes >> PASS_BACKGROUND & 1) {
        background_paint(&scene->background, scene->style, &painter->background);
    }
    return painter;
}

void painter_destroy(Painter *painter) {
    if (painter) {
        picture_free(&painter->background);
        list_free(&painter->list);
        cels_free(&painter->cels);
        stack_free(&painter->stack);
        arena_free(&painter->profiles.arena);
        roundness_free(&painter->roundness);
        mem_free(painter);
    }
}

Box painter_view(const Scene *scene, int32_t width, int32_t height, const Frame *frame) {
    Stage stage = stage_of_frame(scene, frame);
    stage_look(&stage, width, height);
    return stage.view;
}

Vec2 painter_project(const Scene *scene, const Frame *frame, Vec2 point) {
    return pitch_project(stage_of_frame(scene, frame).pitch, point, 0);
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
            for (size_t i = 0; i < painter->list.items.count && !status; i++) {
                const DrawItem *item = &painter->list.items.items[i];
                if (item->pass == pass && item->plane == ORDER[k].plane) {
                    status = cels_draw(&painter->cels, canvas, item, &painter->stack);
                }
            }
        }
    }
    return status;
}

bool painter_redraw(Painter *painter, const Frame *frame, Picture *picture, TileDigests *digests,
                    Error *error) {
    const Scene *scene = painter->scene;
    const Box view = painter_view(scene, picture->width, picture->height, frame);
    frame_shapes(&(Shaper){.scene = scene,
                           .frame = frame,
                           .pitch = stage_of_frame(scene, frame).pitch,
                           .picture = view,
                           .height = picture->height,
                           .light_ground = painter->light_ground,
                           .shown = painter->options.shown,
                           .passes = painter->options.passes,
                           .layer = painter->options.layer,
                           .profiles = &painter->profiles,
                           .list = &painter->list});
    const Canvas canvas = {.view = view,
                           .light_ground = painter->light_ground,
                           .unknown_ground = scene->background.kind == BACKGROUND_COLOR &&
                                             scene->background.color.a < 1,
                           .roundness = &painter->roundness};
    stack_begin(&painter->stack, &painter->background, picture);
    const cairo_status_t status = draw_passes(painter, &canvas);
    stack_end(&painter->stack, digests);
    // Together, so that no cel outlives the shape whose address is in its key.
    cels_end_frame(&painter->cels);
    list_end_frame(&painter->list);
    if (painter->options.passes >> PASS_NORMAL & 1) {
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
