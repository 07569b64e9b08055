#include "scene/scene.h"

#include <string.h>

#include "asset/image.h"
#include "scene/annotation/annotations.h"

void scene_free(Scene *scene) {
    if (!scene) {
        return;
    }
    font_shelf_destroy(scene->annotations->fonts);
    for (size_t i = 0; i < scene->images.count; i++) {
        image_free(scene->images.items[i]);
    }
    for (size_t i = 0; i < scene->arrays.count; i++) {
        void *items = NULL;
        memcpy((void *)&items, scene->arrays.items[i], sizeof items);
        mem_free(items);
    }
    ARRAY_FREE(&scene->arrays);
    arena_free(&scene->arena);
    mem_free(scene);
}
