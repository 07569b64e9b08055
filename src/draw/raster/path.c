#include "draw/raster/path.h"

// In pixels. A picture is at most 16,384 a side.
static const Box GUARD = {{-16384, -16384}, {32768, 32768}};
enum { MOST_HALVINGS = 48 };

static Vec2 to_device(cairo_t *cairo, Vec2 point) {
    cairo_user_to_device(cairo, &point.x, &point.y);
    return point;
}

static Vec2 pressed(cairo_t *cairo, Vec2 device) {
    Vec2 point = vec2(maths_clamp(device.x, GUARD.low.x, GUARD.high.x),
                      maths_clamp(device.y, GUARD.low.y, GUARD.high.y));
    cairo_device_to_user(cairo, &point.x, &point.y);
    return point;
}

static Box device_bounds(cairo_t *cairo, Outline points) {
    Box bounds = box_empty();
    for (size_t i = 0; i < points.count; i++) {
        bounds = box_include(bounds, to_device(cairo, points.points[i]));
    }
    return bounds;
}

static bool is_guarded(Box device) {
    return box_contains(GUARD, device.low) && box_contains(GUARD, device.high);
}

void path_move(cairo_t *cairo, Vec2 to) {
    const Vec2 device = to_device(cairo, to);
    to = box_contains(GUARD, device) ? to : pressed(cairo, device);
    cairo_move_to(cairo, to.x, to.y);
}

// Pressed flat, a line bends wherever it crosses one of the box's sides, or their extensions.
void path_line(cairo_t *cairo, Vec2 from, Vec2 to) {
    const Vec2 start = to_device(cairo, from), end = to_device(cairo, to);
    if (box_contains(GUARD, start) && box_contains(GUARD, end)) {
        cairo_line_to(cairo, to.x, to.y);
        return;
    }
    const Vec2 way = vec2_sub(end, start);
    const double crossings[] = {(GUARD.low.x - start.x) / way.x, (GUARD.high.x - start.x) / way.x,
                                (GUARD.low.y - start.y) / way.y, (GUARD.high.y - start.y) / way.y};
    double reached = 0;
    while (reached < 1) {
        double next = 1;
        for (size_t i = 0; i < COUNT_OF(crossings); i++) {
            next = crossings[i] > reached && crossings[i] < next ? crossings[i] : next;
        }
        const Vec2 bend = pressed(cairo, vec2_along(start, way, next));
        cairo_line_to(cairo, bend.x, bend.y);
        reached = next;
    }
}

static void add_curve(cairo_t *cairo, const Vec2 at[4], int32_t halvings) {
    const Box bounds = device_bounds(cairo, (Outline){at, 4});
    if (is_guarded(bounds)) {
        cairo_curve_to(cairo, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y);
    } else if (halvings == 0 || !box_overlaps(bounds, box_grow(GUARD, -1000))) {
        path_line(cairo, at[0], at[3]);
    } else {
        const Vec2 first = vec2_lerp(at[0], at[1], 0.5), last = vec2_lerp(at[2], at[3], 0.5);
        const Vec2 between = vec2_lerp(at[1], at[2], 0.5);
        const Vec2 before = vec2_lerp(first, between, 0.5), after = vec2_lerp(between, last, 0.5);
        const Vec2 middle = vec2_lerp(before, after, 0.5);
        add_curve(cairo, (const Vec2[]){at[0], first, before, middle}, halvings - 1);
        add_curve(cairo, (const Vec2[]){middle, after, last, at[3]}, halvings - 1);
    }
}

void path_curve(cairo_t *cairo, const Vec2 controls[4]) {
    const Vec2 size = box_size(device_bounds(cairo, (Outline){controls, 4}));
    add_curve(cairo, controls, isfinite(size.x + size.y) ? MOST_HALVINGS : 0);
}

void path_outline(cairo_t *cairo, Outline outline, bool closed) {
    if (outline.count == 0) {
        return;
    }
    const Box own = outline_bounds(outline);
    const Vec2 corners[] = {own.low, {own.high.x, own.low.y}, own.high, {own.low.x, own.high.y}};
    const bool guarded = is_guarded(device_bounds(cairo, (Outline){corners, COUNT_OF(corners)}));
    path_move(cairo, outline.points[0]);
    for (size_t i = 1; i < outline.count && guarded; i++) {
        cairo_line_to(cairo, outline.points[i].x, outline.points[i].y);
    }
    for (size_t i = 0; i < outline_edge_count(outline, closed) && !guarded; i++) {
        path_line(cairo, outline.points[i], outline_next(outline, i));
    }
    if (closed) {
        cairo_close_path(cairo);
    }
}

void path_box(cairo_t *cairo, Box box) {
    const Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    const Outline outline = {corners, COUNT_OF(corners)};
    if (is_guarded(device_bounds(cairo, outline))) {
        cairo_rectangle(cairo, box.low.x, box.low.y, box_size(box).x, box_size(box).y);
    } else {
        path_outline(cairo, outline, true);
    }
}
