// Turns frames into pictures. The pixels depend on the scene and the frame alone.
#pragma once

#include "base/error.h"
#include "base/tiles.h"
#include "draw/compose/pass.h"
#include "frame/frame.h"
#include "scene/scene.h"

// Holds caches and scratch space, so each thread needs its own.
typedef struct Painter Painter;

typedef struct PainterOptions {
    int32_t width, height; // the camera's height fills the picture's, whatever the scene's size
    const bool *shown;     // for each object, whether to draw it; NULL for all. It is not copied.
    Passes passes;         // 0 for the full picture
    uint32_t layer;        // the one that PASS_LAYERS or PASS_SHADE shows, from 1 at the bottom;
    // 0 for all. A tinted pass also takes LAYER_STREAM.
} PainterOptions;

Painter *painter_create(const Scene *scene, PainterOptions options);
void painter_destroy(Painter *painter);

// Overwrites every pixel of `picture`, which has the painter's size.
bool painter_draw(Painter *painter, const Frame *frame, Picture *picture, Error *error);
// Gives the same pixels, but touches only the tiles that need it. `digests` are updated; they must
// be empty, or as a painter of this scene and these options left them with the picture.
bool painter_redraw(Painter *painter, const Frame *frame, Picture *picture, TileDigests *digests,
                    Error *error);

// What a picture of this size shows of the picture's plane, which from the side is the world.
Box painter_view(const Scene *scene, int32_t width, int32_t height, const Frame *frame);
// From the world to that plane.
Vec2 painter_project(const Scene *scene, const Frame *frame, Vec2 point);
