// Upright rectangles.
#pragma once

#include <stdbool.h>

#include "base/vec2.h"

typedef struct Box {
    Vec2 low, high;
} Box;

static inline Box box_empty(void) {
    return (Box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}

static inline bool box_is_empty(Box box) {
    return box.low.x > box.high.x || box.low.y > box.high.y;
}

static inline Box box_union(Box a, Box b) {
    return (Box){{maths_min(a.low.x, b.low.x), maths_min(a.low.y, b.low.y)},
                 {maths_max(a.high.x, b.high.x), maths_max(a.high.y, b.high.y)}};
}

static inline Box box_intersection(Box a, Box b) {
    return (Box){{maths_max(a.low.x, b.low.x), maths_max(a.low.y, b.low.y)},
                 {maths_min(a.high.x, b.high.x), maths_min(a.high.y, b.high.y)}};
}

static inline Box box_include(Box box, Vec2 point) {
    return box_union(box, (Box){point, point});
}

static inline Box box_grow(Box box, double margin) {
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

static inline Vec2 box_size(Box box) {
    return vec2_sub(box.high, box.low);
}

static inline Vec2 box_center(Box box) {
    return vec2_lerp(box.low, box.high, 0.5);
}

static inline bool box_overlaps(Box a, Box b) {
    return !box_is_empty(box_intersection(a, b));
}

static inline bool box_contains(Box box, Vec2 point) {
    return box_overlaps(box, (Box){point, point});
}
