#include "draw/shape/vessel/gloss.h"

#include "draw/shape/bar.h"
#include "geom/derive.h"
#include "geom/ribbon.h"

enum { PIECES = 24 };

// The longest run of edges that face sideways (`side` is -1 for left) with no inward bend.
static Outline longest_wall(Outline line, double side) {
    Outline best = {0};
    double best_length = 0, length = 0;
    size_t first = 0;
    Vec2 before = {0};
    for (size_t i = 0; i + 1 < line.count; i++) {
        const Vec2 edge = vec2_sub(line.points[i + 1], line.points[i]), along = vec2_unit(edge);
        if (along.y * side < 0.3) {
            length = 0;
            continue;
        }
        if (length == 0 || vec2_cross(before, along) < -0.03) {
            first = i;
            length = 0;
        }
        before = along;
        length += vec2_length(edge);
        if (length > best_length) {
            best_length = length;
            best = (Outline){line.points + first, i + 2 - first};
        }
    }
    return best;
}

// From the frame in which the light is on the left, to the vessel's own.
static Vec2 from_lit(const GlassProfile *profile, Vec2 point) {
    point = profile_is_bar(profile) ? vec2(-point.y, -point.x) : point;
    return vec2(profile->hand * point.x, point.y);
}

// Between two distances along a wall, and narrowing from one width to another. Over the share
// `swell` of its length it grows from a point.
static Outline streak_along(Arena *arena, Outline wall, Vec2 range, Vec2 widths, double swell,
                            const GlassProfile *profile) {
    RibbonPoint points[PIECES + 1];
    for (int32_t i = 0; i <= PIECES; i++) {
        const double even = (double)i / PIECES, t = swell > 0 ? even * (0.3 + 0.7 * even) : even;
        const Vec2 at = outline_point_along(wall, maths_lerp(range.x, range.y, t));
        const double left = swell > 0 ? maths_max(1 - t / swell, 0) : 0;
        points[i] = (RibbonPoint){from_lit(profile, at),
                                  maths_lerp(widths.x, widths.y, t * t) * (1 - 0.88 * left * left)};
    }
    SCOPED Points polygon = {0};
    ribbon_outline(points, COUNT_OF(points), &polygon);
    return outline_keep(arena, outline_of(&polygon));
}

// Mirrored or turned if need be, so that the light is on its left.
static Points inset(const GlassProfile *profile, double distance) {
    Points line = {0};
    derive_offset(profile->shape->cavity.inside, profile->shape->closed, -distance, &line);
    for (size_t i = 0; i < line.count; i++) {
        const Vec2 own = vec2(profile->hand * line.items[i].x, line.items[i].y);
        line.items[i] = profile_is_bar(profile) ? vec2(-own.y, -own.x) : own;
    }
    if (profile_is_bar(profile) && line.count > 0) {
        const Vec2 first = line.items[0];
        ARRAY_PUSH(&line, first); // its top is the edge that closes it
    }
    if ((profile->hand < 0) != profile_is_bar(profile)) {
        points_reverse(&line);
    }
    return line;
}

void gloss_lay_out(Arena *arena, GlassProfile *profile) {
    // On a tank, a streak in proportion would be a bar.
    const double width = maths_min(0.085 * profile->size, 0.3 + 0.025 * profile->size);
    Points line = inset(profile, 1.55 * width);
    Outline wall = longest_wall(outline_of(&line), -1);
    double length = outline_length(wall);
    if (length > 6 * width) {
        // Beside a wall that leans out, the inset line starts above the rim.
        const double above = maths_max(
            from_lit(profile, outline_point_along(wall, 0)).y - profile->shape->bounds.high.y, 0);
        const double spark = 0.07 * length + 0.8 * width + 1.4 * above;
        profile->spark = from_lit(profile, outline_point_along(wall, spark));
        profile->spark_radius = 0.52 * width;
        profile->gloss = streak_along(arena, wall, vec2(spark + 1.75 * width, 0.95 * length),
                                      vec2(width, 0.35 * width), 0, profile);
        profile->window = streak_along(arena, wall, vec2(0.5 * width + 1.4 * above, 0.97 * length),
                                       vec2(1.35 * width, 0.3 * width),
                                       maths_min(4 * width / length, 0.4), profile);
        const Outline neck =
            longest_wall((Outline){line.items, (size_t)(wall.points - line.items)}, -1);
        const double tall = outline_length(neck);
        if (tall > 2.5 * width && above == 0) {
            profile->neck =
                streak_along(arena, neck, vec2(maths_min(2.2 * width, 0.25 * tall), tall),
                             vec2(maths_min(0.8 * width, 0.13 * tall), 0.2 * width), 0.25, profile);
        }
    }
    ARRAY_FREE(&line);

    line = inset(profile, 0.95 * width);
    wall = longest_wall(outline_of(&line), 1);
    length = outline_length(wall);
    if (length > 6 * width) {
        profile->sheen = streak_along(arena, wall, vec2(0.08 * length, 0.7 * length),
                                      vec2(0.42 * width, 0.16 * width), 0, profile);
    }
    ARRAY_FREE(&line);
}
