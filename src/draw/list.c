#include "draw/list.h"

static const struct {
    ObjectType type;
    Lister *list;
} LISTERS[] = {
    {OBJECT_VESSEL, NULL},
};

void list_frame(const Canvas *canvas, DrawList *list) {
    const Scene *scene = canvas->scene;
    for (uint32_t object = 0; object < scene->objects.count; object++) {
        Canvas styled = *canvas;
        canvas_set_style(&styled, scene->objects.items[object].style);
        for (size_t i = 0; i < COUNT_OF(LISTERS); i++) {
            if (LISTERS[i].type == scene->objects.items[object].type && LISTERS[i].list) {
                LISTERS[i].list(&styled, object, list);
            }
        }
    }
}
