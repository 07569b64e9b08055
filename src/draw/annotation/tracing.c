// An object that draws itself in: a line runs round its outline, and then gives way to it.
#include "draw/annotation/annotation.h"
#include "draw/annotation/pen.h"

static void trace(const Canvas *canvas, Outline outline, bool closed, Pose pose, double drawn) {
    Points points = {0};
    for (size_t i = 0; i < outline.count + (closed && outline.count > 0); i++) {
        ARRAY_PUSH(&points, pose_to_world(pose, outline.points[i % outline.count]));
    }
    const double length = outline_length(outline_of(&points));
    pen_part(canvas, outline_of(&points), 0, length * maths_smoothstep(0, 0.7, drawn),
             (Stroke){color_fade(pen_ink(canvas), 1 - maths_smoothstep(0.7, 1, drawn)),
                      2 * canvas->line, false, box_grow(canvas->view, 2 * canvas->line)});
    ARRAY_FREE(&points);
}

static void draw_tracing(const Canvas *canvas, uint32_t object) {
    const Scene *scene = canvas->scene;
    const Object *described = &scene->objects.items[object];
    const double drawn = pen_drawn(canvas, object);
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const Shape *shape = scene->vessels.items[i].shape;
        if (scene->vessels.items[i].object == object) {
            trace(canvas, shape->silhouette, shape->closed, canvas->frame->vessels.items[i].pose,
                  drawn);
        }
    }
    if (described->type == OBJECT_WALL || described->type == OBJECT_PIPE) {
        const Wall *wall = &scene->walls.items[described->index];
        for (size_t i = 0; i < wall->line_count; i++) {
            trace(canvas, wall->lines[i], wall->closed,
                  placement_pose(&wall->placement, canvas->frame->time), drawn);
        }
    } else if (described->type == OBJECT_BODY) {
        trace(canvas, scene->bodies.items[described->index].outline, true,
              canvas->frame->bodies.items[described->index], drawn);
    }
}

void tracing_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    if (pen_drawn(canvas, object) < 1 && canvas->scene->objects.items[object].visible &&
        (!canvas->shown || canvas->shown[object])) {
        ARRAY_PUSH(list, (DrawItem){.object = object,
                                    .pass = PASS_FRONT,
                                    .draw = draw_tracing,
                                    .index = object,
                                    .shared = true});
    }
}
