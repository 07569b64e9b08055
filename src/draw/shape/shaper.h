// What the functions that turn a frame into shapes work with.
#pragma once

#include "draw/compose/list.h"
#include "draw/shape/shapes.h"
#include "frame/frame.h"
#include "scene/scene.h"

typedef struct Shaper {
    const Scene *scene;
    const Frame *frame;
    Pitch pitch;
    Box picture;       // what it shows of the picture's plane
    int32_t height;    // of the picture, in its own pixels
    bool light_ground; // so what must stand out from the background should be dark
    const bool *shown; // for each object, whether --only leaves it in; NULL for all
    Passes passes;     // those that are drawn
    uint32_t layer;    // the one that PASS_LAYERS shows, from 1 at the bottom; 0 for all
    struct GlassProfiles *profiles;
    DrawList *list;

    // Of the object in hand.
    const Style *style;
    double pixel; // cm to a pixel of what is drawn on
    double line;  // cm: the fine line, 1/720 of the picture's height but never under a pixel
    double opacity;
    Plane plane;

    // Where its shapes lie. At first they are flat, in the world at a depth of 0.
    bool projected;      // in the picture's plane instead
    Pitch foreshortened; // the true pitch, while shapes are made as from the side; else all zeros
    double depth;
    Box view; // the part of that plane which is in the picture
} Shaper;

// Whether things are shaped as seen from above. If the camera ever looks down that holds
// throughout, so that their look does not jump as it starts to.
static inline bool shaper_is_above(const Shaper *shaper) {
    return track_greatest(&shaper->scene->camera.pitch) > 0;
}

// A copy for flat shapes in the world, `depth` nearer to the viewer.
Shaper shaper_at_depth(const Shaper *shaper, double depth);
// The same, but turned about a point to face the viewer, so that they are not foreshortened.
Shaper shaper_facing(const Shaper *shaper, Vec2 about, double depth);
// A copy for shapes whose points have been through pitch_project().
Shaper shaper_projected(const Shaper *shaper);

// A copy that is set for a style, and opaque.
Shaper shaper_styled(const Shaper *shaper, const Style *style);
// A copy that is set for an object.
Shaper shaper_for(const Shaper *shaper, uint32_t object);
// An object's opacity now; 0 if --only leaves it out.
double shaper_opacity(const Shaper *shaper, uint32_t object);
// From 0 up to 1, again about every `period` simulated seconds, and a whole number of times a loop.
double shaper_phase(const Shaper *shaper, double period, double offset);

// Whether an item there would show, and so is worth shaping.
bool shaper_wants(const Shaper *shaper, Pass pass, Box bounds);
// Adds an item of the object in hand, if it would show.
void shaper_add(const Shaper *shaper, DrawItem item);

// Each of these interns a copy.
#define SHAPE_ARRAY(shaper, items, count)                                                          \
    intern(&(shaper)->list->shapes, (items), (count) * sizeof *(items))
#define SHAPE_OF(shaper, kind, shape) ((ShapeRef){(kind), SHAPE_ARRAY(shaper, shape, 1)})
Outline shaper_outline(const Shaper *shaper, Outline outline);
Area shaper_area(const Shaper *shaper, const Loops *loops);

// For a fleeting shape: each takes the memory over, until the frame is drawn.
void *shaper_adopt(const Shaper *shaper, void *block);
Area shaper_adopt_area(const Shaper *shaper, Loops loops);

typedef ARRAY(Speck) SpeckList;
