#include "draw/annotation/annotation.h"

#include "base/hash.h"
#include "draw/annotation/pen.h"

void annotation_add(const Canvas *canvas, DrawList *list, DrawItem item, const void *values,
                    size_t bytes) {
    const Vec2 size = box_size(item.bounds);
    if (size.x > 0 && size.y > 0 && box_overlaps(item.bounds, canvas->view)) {
        const double drawn = pen_drawn(canvas, item.object);
        item.pass = PASS_OVERLAY;
        item.state = hash_bytes(item.state, &item.bounds, sizeof item.bounds);
        item.state = hash_bytes(hash_bytes(item.state, &drawn, sizeof drawn), values, bytes) | 1;
        ARRAY_PUSH(list, item);
    }
}
