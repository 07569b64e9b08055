#include "draw/shape/vessel/rivulet.h"

// It is shaped in at least so many pieces.
enum { PIECES = 32 };
// Of the vessel's size. One that is shallower runs dry, from the pocket towards the lip.
static const double SHALLOW = 0.007;

typedef struct Rivulet {
    Vec2 lip, crest, pocket;
    double depth;
    double shallow; // 0 from the side, where a film fades as it thins
} Rivulet;

// How far the surface of a film sinks into the glass, `way` from its tail at 0 to the lip at 1.
static double drying(double depth, double shallow, double way) {
    return depth < shallow
               ? 2 * shallow * maths_smoothstep(0, 0.6, 1.3 * (1 - depth / shallow) - way)
               : 0;
}

// Negative where it has run dry.
static double depth_at(const Rivulet *rivulet, double x) {
    const double way = (x - rivulet->pocket.x) / (rivulet->lip.x - rivulet->pocket.x);
    return rivulet->depth * maths_smoothstep(rivulet->pocket.x, rivulet->crest.x, x) -
           drying(rivulet->depth, rivulet->shallow, way);
}

// From above, the last film on a flat wall would cover all of it, and then be gone at once.
static void dry_flat_wall(Contents *contents, bool left) {
    const Box box = contents->box;
    const double shallow = 4 * SHALLOW * contents->profile->size;
    const Outline pool = outline_of(&contents->tops[0]);
    const double depth = outline_height_at(pool, box_center(box).x) - box.low.y;
    if (!contents->glass.view || glassware_looks_round(contents->profile->shape) ||
        contents->layer_count > 1 || depth >= shallow) {
        return;
    }
    Points top = {0};
    for (int32_t i = -1; i <= PIECES + 1; i++) {
        const double share = (double)i / PIECES, x = maths_lerp(box.low.x, box.high.x, share);
        ARRAY_PUSH(&top, vec2(x, outline_height_at(pool, x) -
                                     drying(depth, shallow, left ? 1 - share : share)));
    }
    contents->pool = contents->tops[0];
    contents->tops[0] = top;
}

// Appends the glass under the stream: from the lip, over the shoulder, to the bottom of the pocket
// behind it. Returns the shoulder's point, or 0 if there is none.
static size_t trace_bed(const Contents *contents, bool left, Points *bed) {
    const Outline inside = contents->profile->shape->cavity.inside;
    size_t shoulder = 0;
    for (size_t i = 0; i < inside.count; i++) {
        const Vec2 next =
            pose_to_world(contents->pose, inside.points[left ? i : inside.count - 1 - i]);
        const Vec2 step = i > 0 ? vec2_sub(next, bed->items[i - 1]) : vec2(0, 0);
        if (step.x * (left ? 1 : -1) < 0 || (shoulder > 0 && step.y > 0)) {
            break;
        }
        if (i > 1 && shoulder == 0 && step.y < 0 && bed->items[i - 1].y > bed->items[0].y) {
            shoulder = i - 1;
        }
        ARRAY_PUSH(bed, next);
    }
    return shoulder;
}

// The depth at which a rivulet of this length would be all the liquid that there is.
static double deepest(const Contents *contents, double length) {
    const Glassware *shape = contents->profile->shape;
    const double section = volume_ml(contents->volume) / length;
    if (shape->cavity.form == FORM_SLAB) {
        return section / shape->cavity.depth;
    }
    // A shallow segment of the neck's circle.
    return maths_pow(0.75 * section / sqrt(shape_mouth_width(shape)), 2.0 / 3);
}

// `pool`, raised where it is less than the rivulet's depth over the bed. Both run left to right.
static Points bent_top(Outline pool, Outline bed, const Rivulet *rivulet) {
    const double depth = rivulet->depth;
    const double from = bed.points[0].x, to = bed.points[bed.count - 1].x;
    Points top = {0};
    for (size_t i = 0; i < pool.count && pool.points[i].x < from; i++) {
        ARRAY_PUSH(&top, pool.points[i]);
    }
    for (size_t i = 0; i < bed.count; i++) {
        const Vec2 next = bed.points[i + (i + 1 < bed.count)];
        const int32_t pieces = 1 + (int32_t)(PIECES * (next.x - bed.points[i].x) / (to - from));
        for (int32_t k = 0; k < pieces; k++) {
            const Vec2 at = vec2_lerp(bed.points[i], next, (double)k / pieces);
            const double over = at.y + depth_at(rivulet, at.x);
            // It leaves the pool in a curve.
            const double level = outline_height_at(pool, at.x);
            const double near = maths_max(depth - fabs(over - level), 0);
            ARRAY_PUSH(&top, vec2(at.x, maths_max(over, level) + near * near / (4 * depth)));
        }
    }
    for (size_t i = 0; i < pool.count; i++) {
        if (pool.points[i].x > to) {
            ARRAY_PUSH(&top, pool.points[i]);
        }
    }
    return top;
}

void rivulet_add(Contents *contents, double runoff) {
    if (runoff == 0 || contents->layer_count == 0) {
        return;
    }
    SCOPED Points bed = {0};
    const bool plain = contents->region.count == 0 && contents->profile->shape->mouth_count == 0;
    const size_t shoulder = plain ? trace_bed(contents, runoff < 0, &bed) : 0;
    if (shoulder == 0 || bed.items[shoulder].x == bed.items[bed.count - 1].x) {
        dry_flat_wall(contents, runoff < 0);
        return;
    }
    const Vec2 lip = bed.items[0], crest = bed.items[shoulder], pocket = bed.items[bed.count - 1];
    const double most = maths_min(fabs(runoff), deepest(contents, fabs(pocket.x - lip.x)));
    // A shoulder comes and goes by degrees as the vessel tips.
    const double depth = most * maths_smoothstep(0, most, crest.y - maths_max(lip.y, pocket.y));
    Points *top = &contents->tops[contents->layer_count - 1];
    const double rise = crest.y + depth - outline_height_at(outline_of(top), crest.x);
    if (!(depth > 0 && rise > -depth)) {
        return;
    }
    if (runoff > 0) {
        points_reverse(&bed);
    }
    const Rivulet rivulet = {lip, crest, pocket, depth,
                             contents->glass.view ? SHALLOW * contents->profile->size : 0};
    contents->pool = *top;
    contents->rise = maths_clamp(rise, 0, depth);
    *top = bent_top(outline_of(&contents->pool), outline_of(&bed), &rivulet);
}

void rivulet_remove(Contents *contents) {
    if (contents->pool.count > 0) {
        Points *top = &contents->tops[contents->layer_count - 1];
        ARRAY_FREE(top);
        *top = contents->pool;
        contents->pool = (Points){0};
        contents->rise = 0;
    }
}
