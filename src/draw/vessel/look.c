#include "draw/vessel/look.h"

#include "draw/vessel/gloss.h"
#include "geom/curve.h"

enum { RIM_PIECES = 8 };

// Half a turn from the last point of `wall` to `end`, bulging to the right of the way there.
static void round_rim(Points *wall, Vec2 end) {
    const Vec2 start = wall->items[wall->count - 1];
    const Vec2 bulge = vec2_scale(vec2_left(vec2_sub(end, start)), -2.0 / 3);
    curve_cubic(wall, vec2_add(start, bulge), vec2_add(end, bulge), end, RIM_PIECES);
    wall->count--;
}

static Points make_wall(const Shape *shape) {
    const Outline inside = shape->cavity.inside;
    Points wall = {0};
    points_append(&wall, shape->silhouette);
    if (shape->closed) {
        return wall;
    }
    round_rim(&wall, inside.points[inside.count - 1]);
    for (size_t i = inside.count; i-- > 0;) {
        ARRAY_PUSH(&wall, inside.points[i]);
    }
    round_rim(&wall, shape->silhouette.points[0]);
    return wall;
}

static Points make_open(const Shape *shape, double reach) {
    const Outline inside = shape->cavity.inside;
    const Vec2 left = inside.points[0], right = inside.points[inside.count - 1];
    const Vec2 outwards = vec2_unit(vec2_left(vec2_sub(right, left)));
    Points open = {0};
    points_append(&open, inside);
    if (!shape->closed) {
        ARRAY_PUSH(&open, vec2_along(right, outwards, reach));
        ARRAY_PUSH(&open, vec2_along(left, outwards, reach));
    }
    return open;
}

const Look *look_of(const Canvas *canvas, uint32_t vessel) {
    Looks *looks = canvas->looks;
    const Shape *shape = canvas->scene->vessels.items[vessel].shape;
    for (size_t i = looks->made.count; i-- > 0;) {
        if (looks->made.items[i]->shape == shape) {
            return looks->made.items[i];
        }
    }
    const Vec2 size = box_size(shape->bounds);
    Look *look = mem_alloc(1, sizeof *look);
    look->shape = shape;
    look->size = maths_min(size.x, 1.5 * size.y);
    look->wall = make_wall(shape);
    look->open = make_open(shape, look->size);
    look->relief = relief_make(outline_of(&look->open), shape->bounds, look->size);
    gloss_lay_out(look);
    ARRAY_PUSH(&looks->made, look);
    return look;
}

void looks_free(Looks *looks) {
    for (size_t i = 0; i < looks->made.count; i++) {
        Look *look = looks->made.items[i];
        ARRAY_FREE(&look->wall);
        ARRAY_FREE(&look->open);
        ARRAY_FREE(&look->gloss);
        ARRAY_FREE(&look->sheen);
        relief_free(&look->relief);
        mem_free(look);
    }
    ARRAY_FREE(&looks->made);
}

void look_wall_path(const Canvas *canvas, const Look *look) {
    canvas_path(canvas, outline_of(&look->wall), true);
    if (look->shape->closed) {
        canvas_path(canvas, look->shape->cavity.inside, true);
        cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    }
}

void look_outer_path(const Canvas *canvas, const Look *look) {
    const Points *wall = &look->wall;
    if (look->shape->closed) {
        canvas_path(canvas, outline_of(wall), true);
        return;
    }
    Points line = {0};
    points_append(&line, (Outline){wall->items + wall->count - RIM_PIECES, RIM_PIECES});
    points_append(&line, (Outline){wall->items, look->shape->silhouette.count + RIM_PIECES});
    canvas_path(canvas, outline_of(&line), false);
    ARRAY_FREE(&line);
}
