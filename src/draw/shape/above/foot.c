#include "draw/shape/above/foot.h"

#include "geom/curve.h"

enum { FOOT_POINTS = 7, FOOT_ARC_PIECES = 12 };

// In widths of the stream: how high its foot is, and how much wider at the surface.
static const double FOOT_HEIGHT = 1.7, FOOT_FLARE = 1.25;

static void flare(JetLine *line) {
    const JetPoint end = line->items[line->count - 1];
    size_t kept = line->count - 1;
    while (kept > 1 && line->items[kept - 1].pooled == 0 &&
           vec2_distance(line->items[kept - 1].ribbon.at, end.ribbon.at) <
               FOOT_HEIGHT * end.ribbon.width) {
        kept--;
    }
    const JetPoint start = line->items[kept - 1];
    const double length = vec2_distance(start.ribbon.at, end.ribbon.at);
    const double height = maths_min(FOOT_HEIGHT * end.ribbon.width, length);
    line->count = kept;
    for (int32_t i = 1; i <= FOOT_POINTS; i++) {
        const double left = 1 - (double)i / FOOT_POINTS, up = left * left * height, near = 1 - left;
        JetPoint point = {.born = end.born};
        point.ribbon.at = vec2_lerp(end.ribbon.at, start.ribbon.at, length > 0 ? up / length : 0);
        point.ribbon.width = maths_lerp(start.ribbon.width, end.ribbon.width, near) +
                             FOOT_FLARE / FOOT_HEIGHT * height * near * near * near;
        ARRAY_PUSH(line, point);
    }
}

StreamTrim foot_fit(const Shaper *shaper, JetLine *line, bool on_liquid) {
    if (line->count < 2) {
        return (StreamTrim){0};
    }
    const Vec2 way = vec2_unit(
        vec2_sub(line->items[line->count - 1].ribbon.at, line->items[line->count - 2].ribbon.at));
    if (way.y > -0.5) {
        return (StreamTrim){0};
    }
    if (on_liquid && !shaper->style->pixelated) {
        flare(line);
    }
    const RibbonPoint end = line->items[line->count - 1].ribbon;
    const double radius = end.width / 2, reach = 4 * radius + 6 * shaper->line;
    // It runs on through the trim, or each of its tones would have a round end of its own.
    JetPoint beyond = line->items[line->count - 1];
    beyond.ribbon.at = vec2_along(end.at, way, radius * shaper->pitch.sine);
    ARRAY_PUSH(line, beyond);
    SCOPED Points kept = {0};
    ARRAY_PUSH(&kept, vec2(-reach, reach));
    ARRAY_PUSH(&kept, vec2(-reach, 0));
    curve_arc(&kept, vec2(0, 0), vec2(radius, radius * shaper->pitch.sine), 180, 360,
              FOOT_ARC_PIECES);
    ARRAY_PUSH(&kept, vec2(reach, 0));
    ARRAY_PUSH(&kept, vec2(reach, reach));
    const StreamTrim trim = {end.at,
                             0.95 * reach,
                             {.origin = end.at, .cosine = 1},
                             shaper_outline(shaper, outline_of(&kept))};
    return trim;
}
