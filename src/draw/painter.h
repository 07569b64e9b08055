// Turns frames into pictures. The pixels depend on the scene and the frame alone.
#pragma once

#include "base/error.h"
#include "base/picture.h"
#include "frame/frame.h"
#include "scene/scene.h"

// Holds caches and scratch space, so each thread needs its own.
typedef struct Painter Painter;

typedef struct PainterOptions {
    int32_t width, height; // the camera's height fills the picture's, whatever the scene's size
} PainterOptions;

Painter *painter_create(const Scene *scene, PainterOptions options);
void painter_destroy(Painter *painter);

// Overwrites every pixel of `picture`, which has the painter's size.
bool painter_draw(Painter *painter, const Frame *frame, Picture *picture, Error *error);
