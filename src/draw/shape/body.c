// Bodies: by their shape they are crates, planks, balls and wheels.
#include "draw/shape/objects.h"
#include "draw/shape/particles/wetting.h"

static const uint32_t WOOD = 0xdd9a52, STONE = 0x8f99ad, BALL = 0xff5a5f;

// All but its place and its colour.
static BodyShape figure_of(const Body *body, bool *round) {
    BodyShape shape = {.box = outline_bounds(body->outline),
                       .hinge = body->hinge,
                       .dense = body->density > 1,
                       .hinged = body->hinged};
    const Vec2 size = box_size(shape.box), middle = box_center(shape.box);
    const double area = outline_area(body->outline);
    const double radius = outline_distance(body->outline, true, middle);
    *round = MATHS_PI * radius * radius > 0.96 * area;
    shape.radius =
        body->hinged && !*round ? outline_distance(body->outline, true, body->hinge) : radius;
    shape.hub = *round ? middle : body->hinge;
    if (area > 0.97 * size.x * size.y) {
        shape.pattern =
            size.x > 2.2 * size.y || size.y > 2.2 * size.x ? PATTERN_PLANK : PATTERN_CRATE;
    } else if (*round && !body->hinged) {
        shape.pattern = PATTERN_BALL;
    } else if (body->hinged && shape.radius > 0.15 * maths_max(size.x, size.y)) {
        shape.pattern = PATTERN_WHEEL;
    }
    return shape;
}

void body_shapes(const Shaper *shaper, uint32_t object) {
    const Object *own = &shaper->scene->objects.items[object];
    if (!own->visible || own->index >= shaper->frame->bodies.count) {
        return;
    }
    const Body *body = &shaper->scene->bodies.items[own->index];
    const Pose pose = shaper->frame->bodies.items[own->index];
    const Box bounds =
        box_grow(box_include(outline_bounds_posed(body->outline, pose),
                             body->hinged ? pose_to_world(pose, body->hinge) : pose.origin),
                 10 * shaper->line);
    if (!shaper_wants(shaper, PASS_FRONT, bounds)) {
        return;
    }
    Loops area = {0};
    for (size_t i = 0; i < body->outline.count; i++) {
        ARRAY_PUSH(&area.points, pose_to_world(pose, body->outline.points[i]));
    }
    loops_close(&area);
    bool round = false;
    BodyShape shape = figure_of(body, &round);
    const uint32_t usual = body->hinged ? WOOD : shape.dense ? STONE : round ? BALL : WOOD;
    shape.pose = pose;
    shape.solid = (SolidShape){shaper_area(shaper, &area),
                               {0},
                               {FORM_SLAB, shaper->scene->depth},
                               body->color.count ? track_color(&body->color, shaper->frame->time)
                                                 : color_rgb(usual),
                               HUGE_VAL};
    if (shaper->style->solids.wetting > 0) {
        wetting_find(shaper, outline_of(&area.points), &shape);
    }
    shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_BODY, &shape),
                                  .pass = PASS_FRONT,
                                  .bounds = bounds});
    loops_free(&area);
}
