#include "draw/list.h"

#include "draw/annotation/annotation.h"
#include "draw/body.h"
#include "draw/particles/liquid.h"
#include "draw/stream.h"
#include "draw/tap.h"
#include "draw/vessel/vessel.h"
#include "draw/wall.h"
#include "draw/zone.h"

static const struct {
    ObjectType type;
    Lister *list;
} LISTERS[] = {
    {OBJECT_VESSEL, vessel_list}, {OBJECT_TOWER, vessel_list}, {OBJECT_TAP, tap_list},
    {OBJECT_WALL, wall_list},     {OBJECT_PIPE, wall_list},    {OBJECT_BODY, body_list},
    {OBJECT_DRAIN, drain_list},   {OBJECT_FIELD, field_list},  {OBJECT_TEXT, text_list},
    {OBJECT_IMAGE, image_list},   {OBJECT_CHART, chart_list},  {OBJECT_ARROW, arrow_list},
};

void list_frame(const Canvas *canvas, DrawList *list) {
    const Scene *scene = canvas->scene;
    for (uint32_t object = 0; object < scene->objects.count; object++) {
        Canvas styled = *canvas;
        canvas_set_style(&styled, scene->objects.items[object].style);
        if (!object_is_annotation(scene->objects.items[object].type)) {
            tracing_list(&styled, object, list);
        } else if (canvas_opacity(canvas, object) == 0) {
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(LISTERS); i++) {
            if (LISTERS[i].type == scene->objects.items[object].type) {
                LISTERS[i].list(&styled, object, list);
            }
        }
    }
    stream_list(canvas, list);
    particle_liquid_list(canvas, list);
}
