#include "scene/annotation/annotations.h"

void annotations_free(Annotations *annotations) {
    ARRAY_FREE(&annotations->labels);
    ARRAY_FREE(&annotations->arrows);
    ARRAY_FREE(&annotations->charts);
    ARRAY_FREE(&annotations->illustrations);
    ARRAY_FREE(&annotations->spots);
    ARRAY_FREE(&annotations->columns);
    ARRAY_FREE(&annotations->captions);
    font_shelf_destroy(annotations->fonts);
}

bool place_is_on_screen(const Annotations *annotations, const Place *place) {
    bool found = false;
    for (size_t i = 0; i < place->count && !found; i++) {
        const size_t spot = (size_t)place->keys[i].value[2];
        found = spot > 0 && annotations->spots.items[spot - 1].kind == SPOT_SCREEN;
    }
    return found;
}
