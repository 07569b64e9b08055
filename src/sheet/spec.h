// What one `sheet` command is to make.
#pragma once

#include "keys/names.h"
#include "play/pipeline.h"
#include "sheet/sheet.h"

// One way to draw the frames, which gives one sheet.
typedef struct SheetView {
    const char *pass; // for the files' names; NULL for the full picture
    Passes passes;
    uint32_t layer; // as in PainterOptions
    double scale;
} SheetView;

typedef struct VariantClip {
    const Clip *clip;
    const char *name;  // in the sheet
    const bool *shown; // as in PainterOptions
} VariantClip;

static inline bool clip_shows(const VariantClip *clip, uint32_t object) {
    return !clip->shown || clip->shown[object];
}

// A scene with one set of values for its `vars`.
typedef struct Variant {
    Words sets;         // the values, each as for --set
    const char *suffix; // of its clips' names: "_red_50"
    Job job;            // its scene, the objects shown, and how to run; the moments are not used
    ARRAY(VariantClip) clips;
    const char *vars;       // the values that were varied, as a JSON object
    uint32_t anchor_vessel; // whose origin is the anchor, or SCENE_NONE
} Variant;

typedef struct SheetSpec {
    Arena arena;
    SheetOptions options;
    const char *folder, *name; // the folder is empty, or ends in a slash
    bool named;                // by -o
    ARRAY(SheetView) views;
    ARRAY(Variant) variants;
    NameIndex clips; // each with its variant
    Vec2 anchor;     // in shares of a frame, from the top left
    bool data, html;
} SheetSpec;

// Once only, and the full picture before the others.
void spec_add_view(SheetSpec *spec, SheetView view);
// `job` plays `scene`, which is made ready for a sheet.
void spec_set_scene(SheetSpec *spec, size_t variant, Scene *scene, Job job);
bool spec_add_clip(SheetSpec *spec, size_t variant, const Clip *clip, Error *error);
// Whether all variants have as many pixels to the centimetre.
bool spec_has_one_size(const SheetSpec *spec);
void spec_free(SheetSpec *spec);

#define VIEW_NONE SIZE_MAX
// Engines look a normal up where they found the colour, so a map of normals or offsets takes the
// layout of the full picture at its scale. This gives that view, which comes earlier, or VIEW_NONE.
size_t view_leader(const SheetSpec *spec, size_t view);

// Some passes give each clip several animations: a part for each layer, and one for the stream.
// This is for a frame whose fullest vessel has so many layers; more only add parts at the end.
size_t view_part_count(const SheetView *view, uint32_t layers);
// As in PainterOptions.
uint32_t view_part_layer(const SheetView *view, size_t part);
const char *view_part_name(Arena *arena, const SheetView *view, size_t part, const char *clip);

// A variant's frames at one scale.
typedef struct Lens {
    const Scene *scene;
    int32_t width, height;
} Lens;

static inline Lens lens_of(const Variant *variant, double scale) {
    const Scene *scene = variant->job.scene;
    return (Lens){scene, (int32_t)maths_max(round(scene->width * scale), 1),
                  (int32_t)maths_max(round(scene->height * scale), 1)};
}

// From the world to pixels, counted from the frame's top left corner.
static inline Vec2 lens_project(Lens lens, const Frame *frame, Vec2 point) {
    const Box view = painter_view(lens.scene, lens.width, lens.height, frame);
    point = painter_project(lens.scene, frame, point);
    return vec2_scale(vec2(point.x - view.low.x, view.high.y - point.y),
                      lens.height / box_size(view).y);
}

static inline double lens_pixels_per_cm(Lens lens, const Frame *frame) {
    return lens.height / box_size(painter_view(lens.scene, lens.width, lens.height, frame)).y;
}
