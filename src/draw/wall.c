#include "draw/wall.h"

#include "base/hash.h"
#include "draw/palette.h"
#include "draw/relief.h"
#include "draw/wall_shape.h"
#include "geom/derive.h"

static const uint32_t STYLE_COLORS[] = {
    [STYLE_GLASS] = 0x7486b0, [STYLE_FLAT] = 0x7486b0,    [STYLE_TOON] = 0xa9b4d0,
    [STYLE_PIXEL] = 0x8b9bb4, [STYLE_DIAGRAM] = 0x8d95a5, [STYLE_DEBUG] = 0x5fe08a,
};

// NULL if the object is something else, or past the last.
static const Wall *wall_of(const Scene *scene, uint32_t object) {
    const Object *found = object < scene->objects.count ? &scene->objects.items[object] : NULL;
    return found && (found->type == OBJECT_WALL || found->type == OBJECT_PIPE)
               ? &scene->walls.items[found->index]
               : NULL;
}

static Color wall_color(const Canvas *canvas, const Wall *wall) {
    return wall->color.count ? track_color(&wall->color, canvas->frame->time)
                             : color_rgb(STYLE_COLORS[canvas->style]);
}

static bool joins_next(const Canvas *canvas, uint32_t object) {
    const Scene *scene = canvas->scene;
    const Wall *a = wall_of(scene, object), *b = wall_of(scene, object + 1);
    if (!a || !b) {
        return false;
    }
    const Object *objects = &scene->objects.items[object];
    return objects[0].visible && objects[1].visible && objects[0].style == objects[1].style &&
           placement_is_still(&a->placement) && placement_is_still(&b->placement) &&
           canvas_opacity(canvas, object) == canvas_opacity(canvas, object + 1) &&
           color_pack(wall_color(canvas, a)) == color_pack(wall_color(canvas, b));
}

// The walls that are drawn with `object`, in the world, and the thickness of the thickest.
static Loops piece_area(const Canvas *canvas, uint32_t object, double *thickest) {
    Loops area = {0};
    *thickest = 0;
    do {
        const Wall *wall = wall_of(canvas->scene, object);
        const double thickness =
            wall->solid ? wall->thickness : maths_max(wall->thickness, canvas->line);
        const Pose pose = placement_pose(&wall->placement, canvas->frame->time);
        size_t first = area.points.count;
        wall_shape(wall, thickness, &area);
        for (; first < area.points.count; first++) {
            area.points.items[first] = pose_to_world(pose, area.points.items[first]);
        }
        *thickest = wall->solid ? HUGE_VAL : maths_max(*thickest, thickness);
    } while (joins_next(canvas, object++));
    return area;
}

static void draw_shadow(const Canvas *canvas, uint32_t object) {
    double thickest = 0;
    Loops area = piece_area(canvas, object, &thickest);
    relief_shadow(canvas, &area);
    loops_free(&area);
}

// A streak on the glass in front of a pipe's bore, `share` of the way across from one side.
static void draw_streak(const Canvas *canvas, const Wall *pipe, size_t side, double share,
                        double opacity) {
    const Outline line = pipe->lines[side];
    const double bore =
        outline_distance(pipe->lines[1 - side], false, line.points[0]) - pipe->thickness;
    const double distance = pipe->thickness / 2 + share * bore;
    const Vec2 right = vec2_left(vec2_unit(vec2_sub(line.points[0], line.points[1])));
    const Vec2 middle = vec2_lerp(line.points[0], line.points[1], 0.5);
    Points streak = {0};
    derive_offset(line, false,
                  outline_contains(pipe->bore, vec2_along(middle, right, distance)) ? distance
                                                                                    : -distance,
                  &streak);
    // It fades in from each mouth, as ever shorter strokes.
    double length = 0;
    for (size_t i = 1; i < streak.count; i++) {
        length += vec2_distance(streak.items[i - 1], streak.items[i]);
    }
    for (int32_t layer = 1; layer <= 6 && 0.5 * layer * bore < length && bore > 0; layer++) {
        const double trim = 0.25 * layer * bore;
        cairo_set_dash(canvas->cairo, (const double[]){length - 2 * trim, 2 * length}, 2,
                       3 * length - 3 * trim);
        canvas_path(canvas, outline_of(&streak), false);
        canvas_stroke(canvas, palette_white(opacity / 6), 0.5 * share * bore);
    }
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
    ARRAY_FREE(&streak);
}

static void draw_bore(const Canvas *canvas, uint32_t object) {
    const Wall *pipe = wall_of(canvas->scene, object);
    canvas_enter(canvas, placement_pose(&pipe->placement, canvas->frame->time));
    canvas_path(canvas, pipe->bore, true);
    canvas_fill(canvas,
                color_fade(wall_color(canvas, pipe), canvas->style == STYLE_DIAGRAM ? 0.1 : 0.2));
    cairo_restore(canvas->cairo);
}

static void draw_sheen(const Canvas *canvas, uint32_t object) {
    const Wall *pipe = wall_of(canvas->scene, object);
    canvas_enter(canvas, placement_pose(&pipe->placement, canvas->frame->time));
    draw_streak(canvas, pipe, 0, 0.22, 0.32);
    draw_streak(canvas, pipe, 1, 0.12, 0.16);
    cairo_restore(canvas->cairo);
}

// A mass of material is paler towards its edges, so that a level does not look cut from paper.
static void draw_crust(const Canvas *canvas, const Loops *area, Color color) {
    const int32_t rings = canvas->style == STYLE_GLASS ? 4 : 1;
    const double line = box_size(canvas->view).y / 720;
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    color.a = 1;
    canvas_color(canvas, palette_shade(color, 0.3));
    cairo_paint(canvas->cairo);
    for (int32_t ring = rings; ring > 0; ring--) {
        canvas_loops(canvas, area);
        canvas_stroke(canvas, palette_shade(color, 0.3 * (ring - 1) / rings),
                      (10 + 7 * ring * ring + 12 * ring) * line);
    }
    cairo_restore(canvas->cairo);
}

static void draw_piece(const Canvas *canvas, uint32_t object) {
    double thickest = 0;
    Loops area = piece_area(canvas, object, &thickest);
    const Color color = wall_color(canvas, wall_of(canvas->scene, object));
    relief_face(canvas, &area, color);
    if (thickest == HUGE_VAL && (canvas->style == STYLE_GLASS || canvas->style == STYLE_TOON)) {
        draw_crust(canvas, &area, color);
    }
    relief_finish(canvas, &area, maths_min(0.42 * thickest, 5 * canvas->line));
    loops_free(&area);
}

static void add_item(DrawList *list, DrawItem item, Pass pass, DrawFunction *draw) {
    item.pass = pass;
    item.draw = draw;
    ARRAY_PUSH(list, item);
}

void wall_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    if (!canvas->scene->objects.items[object].visible) {
        return;
    }
    const Wall *wall = wall_of(canvas->scene, object);
    const Pose pose = placement_pose(&wall->placement, canvas->frame->time);
    DrawItem item = {.object = object,
                     .index = object,
                     .state = hash_bytes(color_pack(wall_color(canvas, wall)), &pose, sizeof pose)};
    if (wall->bore.count > 0 && canvas->style != STYLE_DEBUG) {
        item.bounds = outline_bounds_posed(wall->bore, pose);
        add_item(list, item, PASS_BACK, draw_bore);
        if (canvas->style == STYLE_GLASS && wall->line_count == 2) {
            add_item(list, item, PASS_FRONT, draw_sheen);
        }
    }
    if (object > 0 && joins_next(canvas, object - 1)) {
        return;
    }
    double thickest = 0;
    Loops area = piece_area(canvas, object, &thickest);
    item.bounds = box_grow(outline_bounds(outline_of(&area.points)), relief_reach(canvas));
    item.state = hash_mix(item.state, area.points.count);
    loops_free(&area);
    if (canvas->style == STYLE_GLASS) {
        add_item(list, item, PASS_SHADOW, draw_shadow);
    }
    add_item(list, item, PASS_FRONT, draw_piece);
}
