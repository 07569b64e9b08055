#include "draw/vessel/gloss.h"

#include "draw/ribbon.h"
#include "geom/derive.h"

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

// Between two distances along a wall, and narrowing from one width to another.
static void add_streak(Outline wall, Vec2 range, Vec2 widths, Points *out) {
    RibbonPoint points[PIECES + 1];
    for (int32_t i = 0; i <= PIECES; i++) {
        const double t = (double)i / PIECES;
        points[i] = (RibbonPoint){outline_point_along(wall, maths_lerp(range.x, range.y, t)),
                                  maths_lerp(widths.x, widths.y, t * t)};
    }
    ribbon_outline(points, COUNT_OF(points), out);
}

static Points inset(const Look *look, double share) {
    Points line = {0};
    derive_offset(look->shape->cavity.inside, look->shape->closed, -share * look->size, &line);
    return line;
}

void gloss_lay_out(Look *look) {
    // On a tank, a streak in proportion would be a bar.
    const double width = maths_min(0.085 * look->size, 0.3 + 0.025 * look->size);
    Points line = inset(look, 1.55 * width / look->size);
    Outline wall = longest_wall(outline_of(&line), -1);
    double length = outline_length(wall);
    if (length > 6 * width) {
        // Beside a wall that leans out, the inset line starts above the rim.
        const double above =
            maths_max(outline_point_along(wall, 0).y - look->shape->bounds.high.y, 0);
        const double spark = 0.07 * length + 0.8 * width + 1.4 * above;
        look->spark = outline_point_along(wall, spark);
        look->spark_radius = 0.52 * width;
        add_streak(wall, vec2(spark + 1.75 * width, 0.95 * length), vec2(width, 0.35 * width),
                   &look->gloss);
    }
    ARRAY_FREE(&line);

    line = inset(look, 0.95 * width / look->size);
    wall = longest_wall(outline_of(&line), 1);
    length = outline_length(wall);
    if (length > 6 * width) {
        add_streak(wall, vec2(0.08 * length, 0.7 * length), vec2(0.42 * width, 0.16 * width),
                   &look->sheen);
    }
    ARRAY_FREE(&line);
}
