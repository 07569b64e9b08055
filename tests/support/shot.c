#include "support/shot.h"

Picture shot_at(Play *play, double time, Passes passes) {
    const Scene *scene = play->scene;
    Painter *painter = painter_create(
        scene, (PainterOptions){.width = scene->width, .height = scene->height, .passes = passes});
    Picture picture = picture_create(scene->width, scene->height);
    Error error = {0};
    assert_true(painter_draw(painter, play_at(play, time), &picture, &error));
    painter_destroy(painter);
    return picture;
}

size_t shot_index(const Play *play, Vec2 point) {
    const Scene *scene = play->scene;
    const Box view = painter_view(scene, scene->width, scene->height, &play->frame);
    const double scale = scene->height / box_size(view).y;
    point = painter_project(scene, &play->frame, point);
    const double x = (point.x - view.low.x) * scale, y = (view.high.y - point.y) * scale;
    assert_true(x >= 0 && x < scene->width && y >= 0 && y < scene->height);
    return (size_t)y * (size_t)scene->width + (size_t)x;
}
