// What one `sheet` command is to make.
#pragma once

#include "play/pipeline.h"
#include "sheet/sheet.h"

// One way to draw the frames, which gives one sheet.
typedef struct View {
    const char *pass; // for the files' names; NULL for the full picture
    Passes passes;
    uint32_t layer; // as in PainterOptions
    double scale;
} View;

typedef struct TakeClip {
    const Clip *clip;
    const char *name; // in the sheet
} TakeClip;

// A scene with one set of values for its `vars`.
typedef struct Take {
    Job job; // its scene, the objects shown, and how to run; the moments are not used
    ARRAY(TakeClip) clips;
    const char *vars;       // the values that were varied, as a JSON object
    uint32_t anchor_vessel; // whose origin is the anchor, or SCENE_NONE
} Take;

static inline bool take_shows(const Take *take, uint32_t object) {
    return !take->job.painter.shown || take->job.painter.shown[object];
}

typedef struct SheetPlan {
    SheetOptions options;
    const char *folder, *name; // the folder is empty, or ends in a slash
    bool named;                // by -o
    ARRAY(View) views;
    ARRAY(Take) takes;
    Vec2 anchor; // in shares of a frame, from the top left
    bool data, html;
} SheetPlan;

// A take's frames at one scale.
typedef struct Lens {
    const Scene *scene;
    int32_t width, height;
} Lens;

static inline Lens lens_of(const Take *take, double scale) {
    const Scene *scene = take->job.scene;
    return (Lens){scene, (int32_t)maths_max(round(scene->width * scale), 1),
                  (int32_t)maths_max(round(scene->height * scale), 1)};
}

// From the world to pixels, counted from the frame's top left corner.
static inline Vec2 lens_project(Lens lens, const Frame *frame, Vec2 point) {
    const Box view = painter_view(lens.scene, lens.width, lens.height, frame);
    return vec2_scale(vec2(point.x - view.low.x, view.high.y - point.y),
                      lens.height / box_size(view).y);
}

static inline double lens_pixels_per_cm(Lens lens, const Frame *frame) {
    return lens.height / box_size(painter_view(lens.scene, lens.width, lens.height, frame)).y;
}
