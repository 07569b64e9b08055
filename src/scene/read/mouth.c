#include "scene/read/mouth.h"

// The outline is counter-clockwise, so along its top it runs from the right lip to the left one.
typedef struct Lips {
    size_t right, left;
} Lips;

static size_t after(Outline loop, size_t i) {
    return (i + 1) % loop.count;
}

static size_t before(Outline loop, size_t i) {
    return (i + loop.count - 1) % loop.count;
}

static double width_of(Outline loop, Lips lips) {
    return loop.points[lips.right].x - loop.points[lips.left].x;
}

// The widest stretch that stays above `level`.
static Lips flat_top(Outline loop, double level) {
    Lips best = {0, 0};
    double widest = -HUGE_VAL;
    for (size_t i = 0; i < loop.count; i++) {
        if (loop.points[i].y >= level && loop.points[before(loop, i)].y < level) {
            Lips lips = {i, i};
            while (loop.points[after(loop, lips.left)].y >= level) {
                lips.left = after(loop, lips.left);
            }
            best = width_of(loop, lips) > widest ? lips : best;
            widest = width_of(loop, best);
        }
    }
    return best;
}

// The mouth is the flat top, or else a straight edge that slopes down from the top. Glass across a
// closed vessel's mouth must change nothing, so that is one edge.
static Lips find_lips(Outline loop, double precision, bool closed) {
    const Box bounds = outline_bounds(loop);
    const double height = box_size(bounds).y;
    const double slack = closed ? 0 : maths_clamp(precision, 1e-3 * height, 0.05 * height);
    Lips lips = flat_top(loop, bounds.high.y - slack);
    const Lips edges[] = {{before(loop, lips.right), lips.right},
                          {lips.left, after(loop, lips.left)}};
    const double flat = width_of(loop, lips);
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const double drop = fabs(loop.points[edges[i].left].y - loop.points[edges[i].right].y);
        const double width = width_of(loop, edges[i]);
        if (width > width_of(loop, lips) && (flat <= 0 || (width > 4 * flat && drop < width))) {
            lips = edges[i];
        }
    }
    return lips.left == lips.right ? edges[1] : lips;
}

// Tracing rounds a mask's corners a little, which would leave the lips hooked and uneven.
static Outline square_lips(Vec2 *points, size_t count, double reach) {
    const Vec2 left = points[0], right = points[count - 1];
    while (count > 4 && vec2_distance(points[1], left) < reach) {
        points++;
        count--;
    }
    while (count > 4 && vec2_distance(points[count - 2], right) < reach) {
        count--;
    }
    const bool level = fabs(left.y - right.y) < reach;
    points[0].y = level ? maths_max(left.y, right.y) : left.y;
    points[count - 1].y = level ? points[0].y : right.y;
    return (Outline){points, count};
}

// A line's ends are its rims, unless one lies low: then it is a filled shape that was left open.
static bool ends_are_rims(Outline line) {
    const double middle = outline_centroid(line).y;
    Vec2 where;
    return line.count > 2 && line.points[0].y > middle && line.points[line.count - 1].y > middle &&
           !outline_crosses_itself(line, true, &where);
}

bool mouth_open(Loader *loader, Span span, Figure *figure, bool closed) {
    Report *report = loader->report;
    size_t pieces = 0;
    for (size_t i = 0; i < figure->region.loop_count; i++) {
        pieces += outline_area(figure->region.loops[i]) > 0;
    }
    if (pieces != 1) {
        return report_error(report, span,
                            "a vessel's inside is one piece that does not cross itself, and this "
                            "has %zu; to take one part of an SVG, add its id, as in jar.svg#inside",
                            pieces);
    }
    if (figure->region.loop_count > 1) {
        return report_error(report, span,
                            "this shape has a hole; draw the vessel's inside, not its glass");
    }
    const Outline loop = figure->region.loops[0];
    if (loop.count > FIGURE_MOST_POINTS || figure->line.count > FIGURE_MOST_POINTS) {
        return report_error(report, span, "this is past the limit of 20,000 points");
    }
    Outline line = figure->line;
    if (!ends_are_rims(line)) {
        const Lips lips = find_lips(loop, figure->precision, closed);
        line.count = (lips.right + loop.count - lips.left) % loop.count + 1;
        Vec2 *points = arena_alloc(&report->arena, line.count, sizeof *points);
        for (size_t i = 0; i < line.count; i++) {
            points[i] = loop.points[(lips.left + i) % loop.count];
        }
        line = closed ? (Outline){points, line.count}
                      : square_lips(points, line.count,
                                    maths_min(2.5 * figure->precision,
                                              0.02 * box_size(outline_bounds(loop)).y));
    }
    figure->region.loops = arena_copy(&report->arena, &line, 1, sizeof line);
    return outline_area(line) != 0 || report_error(report, span, "this shape encloses no area");
}
