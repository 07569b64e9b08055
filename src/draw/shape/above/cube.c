#include "draw/shape/above/cube.h"

#include "draw/shape/above/glass_view.h"
#include "draw/shape/effect/chance.h"
#include "draw/shape/vessel/head_depth.h"
#include "draw/shape/vessel/profile.h"
#include "geom/derive.h"

// As shares of its side: turned, it is wider, so it is shrunk; and the radius of its edges.
static const double SHRUNK = 0.84, ROUNDING = 0.12;
// Likewise: how much higher it is shown as it floats, since a true tenth would hardly show.
static const double LIFT = 0.34;

// A point of the world, and how much nearer to the viewer it is.
typedef struct CubePoint {
    Vec2 at;
    double z;
} CubePoint;

typedef struct Cube {
    const Shaper *shaper;
    Pose pose, yaw, nod;
    double half;
} Cube;

// A direction of its own frame, in the world.
static CubePoint turned(const Cube *cube, const double own[3]) {
    const Vec2 level = pose_turn(cube->yaw, vec2(own[0], own[2]));
    const Vec2 upright = pose_turn(cube->nod, vec2(own[1], level.y));
    return (CubePoint){pose_turn(cube->pose, vec2(level.x, upright.x)), upright.y};
}

static Vec2 seen(const Cube *cube, CubePoint point) {
    return pitch_project(cube->shaper->pitch, vec2_add(cube->pose.origin, point.at), point.z);
}

static CubePoint corner(const Cube *cube, uint32_t bits, double half) {
    return turned(cube, (const double[]){bits & 1 ? half : -half, bits & 2 ? half : -half,
                                         bits & 4 ? half : -half});
}

// Round some points, `margin` wider.
static Outline hull_of(const Cube *cube, const Points *points, double margin) {
    SCOPED Points hull = {0}, wide = {0};
    if (points->count > 2) {
        derive_convex_hull(outline_of(points), &hull);
    }
    if (margin > 0 && hull.count > 2) {
        derive_offset(outline_of(&hull), true, margin, &wide);
    }
    return shaper_outline(cube->shaper, outline_of(margin > 0 ? &wide : &hull));
}

static CubeFacet facet_of(const Cube *cube, int32_t axis, bool near) {
    const Pitch pitch = cube->shaper->pitch;
    double own[3] = {0};
    own[axis] = 1;
    const CubePoint normal = turned(cube, own);
    const double side = (normal.at.y * pitch.sine + normal.z * pitch.cosine > 0) == near ? 1 : -1;
    const double radius = 2 * ROUNDING * cube->half, reach = cube->half - 0.55 * radius;
    const Vec2 square[] = {{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}};
    SCOPED Points edge = {0};
    derive_rounded((Outline){square, COUNT_OF(square)}, true, radius, &edge);
    own[axis] = side * (cube->half - 0.15 * radius);
    for (size_t i = 0; i < edge.count; i++) {
        own[(axis + 1) % 3] = edge.items[i].x;
        own[(axis + 2) % 3] = edge.items[i].y;
        edge.items[i] = seen(cube, turned(cube, own));
    }
    return (CubeFacet){shaper_outline(cube->shaper, outline_of(&edge)),
                       side * vec2_dot(normal.at, cube->shaper->style->light)};
}

// The surface is `height` over its middle, along `up`.
static void cut_at_surface(const Cube *cube, Vec2 up, double height, CubeShape *shape) {
    SCOPED Points dry = {0}, line = {0};
    for (uint32_t bits = 0; bits < 8; bits++) {
        const CubePoint from = corner(cube, bits, cube->half);
        const double over = vec2_dot(from.at, up) - height;
        for (uint32_t bit = 1; bit < 8 && over > 0; bit *= 2) {
            const CubePoint to = corner(cube, bits ^ bit, cube->half);
            const double under = height - vec2_dot(to.at, up);
            if (under >= 0) {
                ARRAY_PUSH(&line,
                           vec2_lerp(seen(cube, from), seen(cube, to), over / (over + under)));
            }
        }
        if (over > 0) {
            ARRAY_PUSH(&dry, seen(cube, from));
        }
    }
    points_append(&dry, outline_of(&line));
    shape->dry = hull_of(cube, &dry, 0);
    // Its edges are round, so the line keeps within their corners.
    SCOPED Points sharp = {0}, round = {0};
    const double middle = seen(cube, (CubePoint){0}).x;
    for (size_t i = 0; i < line.count; i++) {
        line.items[i].x = maths_lerp(middle, line.items[i].x, 0.95);
    }
    if (line.count > 2) {
        derive_convex_hull(outline_of(&line), &sharp);
    }
    if (sharp.count > 2) {
        derive_rounded(outline_of(&sharp), true, 0.5 * ROUNDING * cube->half, &round);
    }
    shape->waterline = shaper_outline(cube->shaper, outline_of(&round));
}

// Above the near edge of the surface.
static Outline beyond_edge(const Cube *cube, uint32_t vessel, const Contents *contents) {
    enum { PIECES = 16 };
    const Shaper *shaper = cube->shaper;
    const Pose pose = shaper->frame->vessels.items[vessel].pose;
    const Shaper own = shaper_for(shaper, shaper->scene->vessels.items[vessel].object);
    const Mould mould =
        glass_above_mould(glass_above(&own, profile_of(&own, vessel), pose), pose.origin);
    const double middle = pose_to_own(contents->level, cube->pose.origin).x;
    Vec2 points[PIECES + 3];
    for (int32_t i = 0; i <= PIECES; i++) {
        const double x = middle + 2 * cube->half * (2.0 * i / PIECES - 1);
        const Vec2 at = {x, contents_top(contents, contents->layer_count - 1, x)};
        points[i] = mould_front(&mould, pose_to_world(contents->level, at));
    }
    const Vec2 up = pose_turn(contents->level, vec2(0, 8 * cube->half + box_size(contents->box).x));
    points[PIECES + 1] = vec2_add(points[PIECES], up);
    points[PIECES + 2] = vec2_add(points[0], up);
    return shaper_outline(shaper, (Outline){points, COUNT_OF(points)});
}

// Of the layers that it reaches into, so that it changes smoothly as it passes through them.
static Color color_around(const Cube *cube, const Contents *contents, Vec2 at) {
    Color color = layer_color(&contents->layers[0]);
    for (uint32_t i = 1; i < contents->layer_count; i++) {
        const double over = at.y - contents_top(contents, i - 1, at.x);
        color = color_mix(color, layer_color(&contents->layers[i]),
                          maths_smoothstep(-cube->half, cube->half, over));
    }
    return color;
}

// It may lift the cube.
static void find_drink(Cube *cube, uint32_t vessel, CubeShape *shape) {
    const FrameVessel *state = &cube->shaper->frame->vessels.items[vessel];
    SCOPED_BY(contents_free)
    Contents contents =
        contents_near(cube->shaper, vessel, pose_to_own(state->pose, cube->pose.origin));
    if (contents.layer_count == 0) {
        return;
    }
    const uint32_t top = contents.layer_count - 1;
    const Vec2 at = pose_to_own(contents.level, cube->pose.origin);
    const double under = contents_top(&contents, top, at.x) - at.y, side = 2 * cube->half;
    // One that stands on the floor, or on others, stays there.
    const double lift = LIFT * side * maths_smoothstep(1.3 * side, 0.6 * side, under) *
                        maths_smoothstep(0.1 * side, 0.45 * side, under) *
                        maths_smoothstep(0.7 * side, 1.1 * side, at.y - contents.box.low.y);
    const HeadDepth head = head_depth(cube->shaper, &contents);
    cube->pose.origin = vec2_along(cube->pose.origin, state->up, lift);
    shape->liquid = color_around(cube, &contents, at);
    shape->cover = head.cover;
    shape->surface = head.depth > 0 ? head.color : layer_color(&contents.layers[top]);
    shape->beyond = beyond_edge(cube, vessel, &contents);
    cut_at_surface(cube, state->up, under + head.depth - lift, shape);
}

static bool is_ice_cube(const Body *body) {
    const Vec2 size = box_size(outline_bounds(body->hull));
    return body->material == BODY_ICE && !body->front.image && body->hollow_count == 0 &&
           body->bulk.count == 1 && body->bulk.form == FORM_SLAB &&
           fabs(body->bulk.depth - size.x) + fabs(size.y - size.x) < 0.1 * size.x &&
           outline_area(body->bulk.pieces[0]) > 0.97 * size.x * size.y;
}

bool cube_shapes(const Shaper *shaper, uint32_t body, Color color) {
    const Body *own = &shaper->scene->bodies.items[body];
    const FrameBody *state = &shaper->frame->bodies.items[body];
    // Particles leave a square hole for it.
    if (!shaper_is_above(shaper) || !shaper->style->decoration || !is_ice_cube(own) ||
        state->host != FRAME_NONE || scene_pours_particles(shaper->scene)) {
        return false;
    }
    const Shaper projected = shaper_projected(shaper);
    const Box box = outline_bounds(own->hull);
    const uint64_t seed = hash_mix(shaper->scene->seed, body);
    Cube cube = {&projected, state->pose,
                 pose_make(vec2(0, 0), (body % 2 ? 1 : -1) * chance(seed, 0, 24, 38)),
                 pose_make(vec2(0, 0), chance(seed, 1, 4, 16)), SHRUNK * box_size(box).x / 2};
    cube.pose.origin = pose_to_world(state->pose, box_center(box));
    CubeShape shape = {.side = 2 * cube.half, .color = color, .liquid = color, .surface = color};
    if (state->vessel != FRAME_NONE) {
        find_drink(&cube, state->vessel, &shape);
    }
    const double radius = 2 * ROUNDING * cube.half;
    SCOPED Points corners = {0};
    for (uint32_t bits = 0; bits < 8; bits++) {
        ARRAY_PUSH(&corners, seen(&cube, corner(&cube, bits, cube.half - radius)));
    }
    shape.hull = hull_of(&cube, &corners, radius);
    shape.middle = pitch_project(shaper->pitch, cube.pose.origin, 0);
    shape.dry = shape.beyond.count > 0 ? shape.dry : shape.hull;
    for (int32_t axis = 0; axis < 3; axis++) {
        shape.near[axis] = facet_of(&cube, axis, true);
        shape.far[axis] = facet_of(&cube, axis, false);
    }
    shaper_add(&projected, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_CUBE, &shape),
                                      .pass = PASS_FRONT,
                                      .bounds = box_grow(outline_bounds(shape.hull),
                                                         0.2 * shape.side + 4 * shaper->line)});
    return true;
}
