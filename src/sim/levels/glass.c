#include "sim/levels/glass.h"

#include "geom/derive.h"

double glass_opening_area(const Glass *glass, double width) {
    const Cavity *cavity = &glass->shape->cavity;
    return width * (cavity->form == FORM_SLAB ? cavity->depth : MATHS_PI / 4 * width);
}

static Outline middle_line(Arena *arena, const Glassware *shape, double tolerance) {
    Points offset = {0}, simple = {0};
    derive_offset(shape->cavity.inside, shape->closed, shape->thickness / 2, &offset);
    derive_simplified(outline_of(&offset), tolerance, &simple);
    const Outline middle = outline_keep(arena, outline_of(&simple));
    ARRAY_FREE(&offset);
    ARRAY_FREE(&simple);
    return middle;
}

static double widest_height(const Glassware *shape) {
    const Outline inside = shape->cavity.inside;
    const Box widest = box_grow(shape->bounds, -0.01 * box_size(shape->bounds).x);
    double height = shape->bounds.low.y;
    for (size_t i = 0; i < inside.count; i++) {
        if (inside.points[i].x <= widest.low.x || inside.points[i].x >= widest.high.x) {
            height = maths_max(height, inside.points[i].y);
        }
    }
    return height;
}

const Glass *glass_measure(Arena *arena, const Glassware *shape) {
    Glass *glass = arena_alloc(arena, 1, sizeof *glass);
    const Vec2 size = box_size(shape->bounds);
    const Vec2 left = spill_lip(shape, LIP_LEFT), right = spill_lip(shape, LIP_RIGHT);
    glass->shape = shape;
    glass->size = sqrt(size.x * size.y);
    glass->middle = middle_line(arena, shape, maths_min(glass->size * 0.002, shape->thickness / 4));
    glass->bounds = box_grow(shape->bounds, shape->thickness);
    glass->whole =
        volume_from_ml(cavity_volume_below(&shape->cavity, vec2(0, 1), shape->bounds.high.y));
    glass->mouth = vec2_lerp(left, right, 0.5);
    glass->mouth_width = maths_max(vec2_distance(left, right), glass->size * 0.01);
    glass->mouth_area = glass_opening_area(glass, glass->mouth_width);
    glass->bulges = size.x > glass->mouth_width + shape->thickness / 2;
    glass->girth = widest_height(shape);
    return glass;
}
