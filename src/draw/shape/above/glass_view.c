#include "draw/shape/above/glass_view.h"

#include "base/hash.h"
#include "draw/shape/above/slants.h"

enum { MARK_PIECES = 4 };

// The view comes first, so that its address is that of the whole.
typedef struct MouldedGlass {
    GlassView view;
    Mould inside;
} MouldedGlass;

typedef struct ViewMaker {
    Arena *arena;
    const GlassProfile *profile;
    Mould inside, outer;
    GlassView view;
} ViewMaker;

// A level circle or rectangle in the vessel's own frame.
typedef struct Hoop {
    Vec2 center, half; // `half` leads to its right end
    double half_depth; // of a rectangle; 0 for a circle
} Hoop;

// Part of a circle, as one open line. Angles run from its right end through the front, in degrees.
static void add_arc(const Mould *mould, Hoop hoop, double from, double to, Loops *out) {
    const double radius = vec2_length(hoop.half);
    const double steps =
        maths_clamp(ceil((to - from) / 150 * sqrt(radius / mould->tolerance)), 3, 180);
    for (int32_t i = 0; i <= (int32_t)steps; i++) {
        // Closer at the ends, where an ellipse bends most and two halves must meet squarely.
        const double eased = maths_lerp(i / steps, maths_smoothstep(0, 1, i / steps), 0.85);
        const Pose turn = pose_make(hoop.center, maths_lerp(from, to, eased));
        const Vec2 at = pose_to_world(mould->pose, vec2_along(hoop.center, hoop.half, turn.cosine));
        ARRAY_PUSH(&out->points, pitch_project(mould->pitch, at, radius * turn.sine));
    }
}

// Its near half from right to left, or its far half from left to right. The line is left open.
static void add_half(const Mould *mould, Hoop hoop, bool near, Loops *out) {
    if (hoop.half_depth == 0) {
        add_arc(mould, hoop, near ? 0 : 180, near ? 180 : 360, out);
        return;
    }
    const double side = near ? 1 : -1;
    for (int32_t i = 0; i < 4; i++) {
        const Vec2 at =
            pose_to_world(mould->pose, vec2_along(hoop.center, hoop.half, i < 2 ? side : -side));
        ARRAY_PUSH(&out->points,
                   pitch_project(mould->pitch, at, i % 3 ? side * hoop.half_depth : 0));
    }
}

static void add_line(const Mould *mould, Outline line, bool closed, double z, Loops *out) {
    for (size_t i = 0; i < line.count + closed; i++) {
        const Vec2 at = pose_to_world(mould->pose, line.points[i % line.count]);
        ARRAY_PUSH(&out->points, pitch_project(mould->pitch, at, z));
    }
    loops_close(out);
}

static const GlasswarePart *part_of(const Glassware *shape, PartKind kind) {
    for (size_t i = 0; i < shape->part_count; i++) {
        if (shape->parts[i].kind == kind) {
            return &shape->parts[i];
        }
    }
    return NULL;
}

// The middle of the glass round a mouth, or of its collar.
static Hoop rim_of(const Glassware *shape, Vec2 left, Vec2 right, double *width) {
    const GlasswarePart *collar = part_of(shape, PART_COLLAR);
    *width = collar ? maths_max(0.7 * box_size(outline_bounds(collar->outline)).y, shape->thickness)
                    : shape->thickness;
    const Vec2 center = vec2_lerp(left, right, 0.5);
    const double beyond = *width / 2;
    const double half = vec2_distance(left, right) / 2 + beyond;
    return (Hoop){center, vec2_scale(vec2_unit(vec2_sub(right, left)), half),
                  glassware_looks_round(shape) ? 0 : shape->cavity.depth / 2 + beyond};
}

// From the line across a mouth outwards, if that mouth faces up.
static bool add_shaft(const ViewMaker *maker, Hoop rim, Loops *out) {
    const Mould *mould = &maker->inside;
    const Vec2 across = pose_turn(mould->pose, rim.half);
    if (across.x <= 0) {
        return false;
    }
    const Vec2 center = pitch_project(mould->pitch, pose_to_world(mould->pose, rim.center), 0);
    const Vec2 half = pitch_project(mould->pitch, across, 0);
    const Vec2 reach = vec2_scale(vec2_unit(pitch_project(mould->pitch, vec2_left(across), 0)),
                                  vec2_length(box_size(maker->view.bounds)));
    ARRAY_PUSH(&out->points, vec2_sub(center, half));
    ARRAY_PUSH(&out->points, vec2_add(center, half));
    ARRAY_PUSH(&out->points, vec2_add(vec2_add(center, half), reach));
    ARRAY_PUSH(&out->points, vec2_add(vec2_sub(center, half), reach));
    loops_close(out);
    return true;
}

// Whether any of the glass shows in the last shaft, beyond the last rim.
static bool shows_beyond(const GlassView *view, const Loops *shafts, const Loops *rims) {
    const Outline shaft = loops_get(shafts, shafts->ends.count - 1),
                  rim = loops_get(rims, rims->ends.count - 1);
    for (size_t i = 0; view->outer.count > 0 && i < view->outer.ends[view->outer.count - 1]; i++) {
        const Vec2 at = view->outer.points[i];
        if (outline_contains(shaft, at) &&
            outline_distance(rim, true, at) > 0.6 * view->rim_width) {
            return true;
        }
    }
    return false;
}

static void set_rims(ViewMaker *maker) {
    const Glassware *shape = maker->profile->shape;
    const Outline inside = shape->cavity.inside;
    Loops rims = {0}, halves[2] = {0}, shafts = {0};
    for (size_t edge = 0; edge < inside.count; edge++) {
        if (!glassware_is_open(shape, edge)) {
            continue;
        }
        const Hoop rim =
            rim_of(shape, outline_next(inside, edge), inside.points[edge], &maker->view.rim_width);
        for (int32_t near = 0; near < 2; near++) {
            add_half(&maker->inside, rim, near, &halves[near]);
            loops_close(&halves[near]);
            add_half(&maker->inside, rim, near, &rims);
        }
        loops_close(&rims);
        if (add_shaft(maker, rim, &shafts) && !shows_beyond(&maker->view, &shafts, &rims)) {
            shafts.points.count -= 4;
            shafts.ends.count--;
        }
    }
    maker->view.rims = loops_keep(maker->arena, &rims);
    maker->view.far_rims = loops_keep(maker->arena, &halves[0]);
    maker->view.near_rims = loops_keep(maker->arena, &halves[1]);
    maker->view.shafts = loops_keep(maker->arena, &shafts);
}

// Of the flat part of its floor, if that lies on the axis.
static double floor_radius(const Glassware *shape, const Mould *mould) {
    const Outline inside = mould->turned;
    double radius = 0;
    for (size_t i = 0; i < inside.count; i++) {
        if (inside.points[i].y < shape->bounds.low.y + 0.012 * box_size(shape->bounds).x) {
            radius = maths_max(radius, fabs(inside.points[i].x - mould->cavity.axis));
        }
    }
    return radius > 0.4 * glassware_half_depth(shape) ? radius : 0;
}

static void add_round_creases(const ViewMaker *maker, Loops *near, Loops *far, Loops *glints) {
    const Glassware *shape = maker->profile->shape;
    const GlasswarePart *stem = part_of(shape, PART_STEM);
    const double axis = maker->inside.cavity.axis, ground = outline_bounds(shape->silhouette).low.y;
    const double floor = floor_radius(shape, &maker->inside);
    Hoop lit = {{axis, maths_lerp(ground, shape->bounds.low.y, 0.5)}, {floor, 0}, 0};
    if (stem) {
        const double foot = outline_bounds(stem->outline).high.x;
        add_arc(&maker->inside, (Hoop){{axis, 0.07 * foot}, {0.97 * foot, 0}, 0}, 0, 180, near);
        loops_close(near);
        lit = (Hoop){{axis, 0.1 * foot}, {0.74 * foot, 0}, 0};
    } else if (floor > 0) {
        add_arc(&maker->inside, (Hoop){{axis, shape->bounds.low.y}, {floor, 0}, 0}, 0, 360, far);
        loops_close(far);
    }
    if (lit.half.x > 0) {
        const double middle = 90 + 14 * maker->profile->hand;
        add_arc(&maker->inside, lit, middle - 42, middle + 42, glints);
        loops_close(glints);
    }
}

// The edges of a tank show its depth. Those of a flask's shoulders would read as a second flask.
static bool has_shoulders(const Glassware *shape) {
    return !shape->closed && shape->mouth_count == 0 &&
           shape_mouth_width(shape) < 0.7 * box_size(shape->bounds).x;
}

static void set_creases(ViewMaker *maker) {
    const Glassware *shape = maker->profile->shape;
    Loops near = {0}, far = {0}, glints = {0};
    if (glassware_looks_round(shape)) {
        add_round_creases(maker, &near, &far, &glints);
    } else if (!has_shoulders(shape)) {
        const Mould *inside = &maker->inside, *outer = &maker->outer;
        add_line(outer, outer->cavity.inside, shape->closed, outer->cavity.depth / 2, &near);
        add_line(inside, inside->cavity.inside, shape->closed, -inside->cavity.depth / 2, &far);
    }
    maker->view.creases = loops_keep(maker->arena, &near);
    maker->view.far_creases = loops_keep(maker->arena, &far);
    maker->view.glints = loops_keep(maker->arena, &glints);
}

// A point of the vessel's own frame, on the front of `mould` or in the middle plane if that is
// NULL.
static Vec2 fitted(const ViewMaker *maker, const Mould *mould, Vec2 own) {
    const Vec2 at = pose_to_world(maker->inside.pose, own);
    return pose_unturn(maker->view.turn,
                       mould ? mould_front(mould, at) : pitch_project(maker->inside.pitch, at, 0));
}

static Outline fitted_line(const ViewMaker *maker, const Mould *mould, Outline own) {
    Vec2 *points = arena_alloc(maker->arena, own.count, sizeof *points);
    for (size_t i = 0; i < own.count; i++) {
        points[i] = fitted(maker, mould, own.points[i]);
    }
    return (Outline){points, own.count};
}

// A highlight on the front, moved round the axis by so many degrees to the right. `share` draws it
// in towards that axis.
static Outline highlight(const ViewMaker *maker, Outline own, double degrees, double share) {
    const Mould *mould = &maker->inside;
    const Pose turn = pose_make(vec2(0, 0), mould->cavity.form == FORM_ROUND ? -degrees : 0);
    Vec2 *points = arena_alloc(maker->arena, own.count, sizeof *points);
    for (size_t i = 0; i < own.count; i++) {
        const double axis = mould->cavity.axis, y = own.points[i].y;
        const double z = mould_half_depth(mould, pose_to_world(mould->pose, own.points[i]));
        const Vec2 round = pose_turn(turn, vec2(own.points[i].x - axis, z));
        const Vec2 at = pose_to_world(mould->pose, vec2(axis + share * round.x, y));
        points[i] =
            pose_unturn(maker->view.turn, share < 1 ? mould_front(mould, at)
                                                    : pitch_project(mould->pitch, at, round.y));
    }
    return (Outline){points, own.count};
}

static void set_fittings(ViewMaker *maker, Vec2 light) {
    const GlassProfile *own = maker->profile;
    Glassware *shape = arena_alloc(maker->arena, 1, sizeof *shape);
    GlasswarePart *parts = arena_alloc(maker->arena, own->shape->part_count, sizeof *parts);
    for (size_t i = 0; i < own->shape->part_count; i++) {
        GlasswarePart part = own->shape->parts[i];
        Vec2 curved[MARK_PIECES + 1];
        if (part.kind == PART_MARK) {
            for (int32_t k = 0; k <= MARK_PIECES; k++) {
                curved[k] = vec2_lerp(part.outline.points[0], part.outline.points[1],
                                      (double)k / MARK_PIECES);
            }
            part.outline = (Outline){curved, COUNT_OF(curved)};
        }
        if (part.kind != PART_STEM && part.kind != PART_COLLAR) {
            const Mould *on = part.kind == PART_MARK   ? &maker->inside
                              : part.kind == PART_BAIL ? &maker->outer
                                                       : NULL;
            part.outline = fitted_line(maker, on, part.outline);
            parts[shape->part_count++] = part;
        }
    }
    shape->parts = parts;
    // Highlights stay on the side that faces the light as the vessel turns.
    const double facing =
        own->hand * pose_unturn(maker->inside.pose, light).x / maths_max(fabs(light.x), 0.3);
    const double round =
        42 * own->hand * (maths_clamp(facing, -1, 1) + maths_min(fabs(light.x) / 0.3, 1));
    const GlassProfile profile = {
        .shape = shape,
        .hand = own->hand,
        .size = own->size,
        .gloss = highlight(maker, own->gloss, round, 1),
        .window = highlight(maker, own->window, round, 1),
        .neck = highlight(maker, own->neck, round, 1),
        .sheen = highlight(maker, own->sheen, own->shape->blown ? 0 : -1.2 * round, 1),
        .spark = highlight(maker, (Outline){&own->spark, 1}, round, 1).points[0],
        .spark_radius = own->spark_radius};
    maker->view.fittings = arena_copy(maker->arena, &profile, 1, sizeof profile);
    if (glassware_looks_round(own->shape)) {
        maker->view.streak = highlight(maker, own->window, round, 0.6);
    }
}

static Area keep_silhouette(Arena *arena, const Mould *mould) {
    Loops loops = mould_silhouette(mould);
    return loops_keep(arena, &loops);
}

static const MouldedGlass *make_view(Arena *arena, const Shaper *shaper,
                                     const GlassProfile *profile, Pose pose) {
    const Glassware *shape = profile->shape;
    Cavity outer = shape->cavity;
    outer.inside = profile->silhouette;
    outer.depth += 2 * shape->thickness;
    ViewMaker maker = {
        arena,
        profile,
        mould_of_glass(arena, shape, shape->cavity.inside, 0, pose, shaper->pitch, shaper->pixel),
        mould_of_glass(arena, shape, outer.inside, shape->thickness, pose, shaper->pitch,
                       shaper->pixel),
        {.squash = shaper->pitch.cosine}};
    GlassView *view = &maker.view;
    view->inside = keep_silhouette(arena, &maker.inside);
    view->outer = keep_silhouette(arena, &maker.outer);
    view->inside_bounds = area_bounds(view->inside);
    view->bounds =
        box_union(area_bounds(view->outer),
                  pitch_bounds(shaper->pitch, outline_bounds_posed(shape->hull, pose), 0));
    const GlasswarePart *stem = part_of(shape, PART_STEM);
    view->bowl = view->outer;
    for (int32_t i = 0; i < 2 && stem; i++) {
        outer.inside = i ? stem->outline : shape->outside;
        const Mould mould = mould_make(arena, outer, pose, shaper->pitch, shaper->pixel);
        *(i ? &view->stem : &view->bowl) = keep_silhouette(arena, &mould);
    }
    const Vec2 axis = vec2_unit(pitch_project(shaper->pitch, pose_turn(pose, vec2(0, 1)), 0));
    view->turn = (Pose){.cosine = axis.y, .sine = -axis.x};
    set_rims(&maker);
    set_creases(&maker);
    set_fittings(&maker, shaper->style->light);
    if (shaper->style->shading == SHADING_SMOOTH || shaper->style->glass.finish == GLASS_CLEAR) {
        view->slants =
            slants_find(arena, &maker.inside, profile, view->inside_bounds, shaper->pixel);
    }
    return arena_copy(arena, &(MouldedGlass){*view, maker.inside}, 1, sizeof(MouldedGlass));
}

GlassAbove glass_above(const Shaper *shaper, const GlassProfile *profile, Pose pose) {
    const struct {
        const GlassProfile *profile;
        const Style *style;
        double cosine, sine, pixel;
        Pitch pitch;
    } from = {profile, shaper->style, pose.cosine, pose.sine, shaper->pixel, shaper->pitch};
    MemoEntry *entry = memo_entry(&shaper->list->memo, hash_bytes(0, &from, sizeof from));
    if (!entry->value) {
        entry->value = make_view(&entry->arena, shaper, profile,
                                 (Pose){.cosine = pose.cosine, .sine = pose.sine});
    }
    return (GlassAbove){entry->value, entry->key, pitch_project(shaper->pitch, pose.origin, 0)};
}

Mould glass_above_mould(GlassAbove glass, Vec2 origin) {
    Mould mould = ((const MouldedGlass *)glass.view)->inside;
    mould.pose.origin = origin;
    return mould;
}

Box glass_above_bounds(GlassAbove glass, Box own) {
    return (Box){vec2_add(own.low, glass.origin), vec2_add(own.high, glass.origin)};
}

PieceView piece_above(const Shaper *shaper, Cavity solid, Pose pose) {
    SCOPED_BY(arena_free) Arena arena = {0};
    const Mould mould = mould_make(&arena, solid, pose, shaper->pitch, shaper->pixel);
    const Box box = outline_bounds(solid.inside);
    Loops body = mould_silhouette(&mould), face = {0};
    // The end that faces up.
    const double y = pose.cosine >= 0 ? box.high.y : box.low.y;
    const Box end =
        outline_chord(solid.inside, (Pose){.cosine = 1}, maths_lerp(y, box_center(box).y, 0.02));
    const Hoop hoop = {{box_center(end).x, y},
                       {box_size(end).x / 2, 0},
                       solid.form == FORM_SLAB ? solid.depth / 2 : 0};
    add_half(&mould, hoop, true, &face);
    add_half(&mould, hoop, false, &face);
    loops_close(&face);
    const double middle = box_center(box).y;
    const PieceView piece = {
        shaper_area(shaper, &body), shaper_area(shaper, &face),
        pitch_project(shaper->pitch, pose_to_world(pose, vec2(box.low.x, middle)), 0),
        pitch_project(shaper->pitch, pose_to_world(pose, vec2(box.high.x, middle)), 0)};
    loops_free(&body);
    loops_free(&face);
    return piece;
}
