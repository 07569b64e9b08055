// The liquid in one vessel, gathered from a frame. All is in the level frame: the world, turned so
// that y is against gravity.
#pragma once

#include "draw/shape/shaper.h"

// An impact, in the level frame.
typedef struct Splash {
    const FrameImpact *impact;
    Vec2 at;
    double age;
    double reach; // cm: the size of what it stirs up
    double heap;  // cm: how high a running stream of it piles up before it spreads
} Splash;

typedef struct Contents {
    uint32_t vessel, part;
    const GlassProfile *profile;
    const FrameLayer *layers; // bottom first
    uint32_t layer_count;
    Volume volume;
    Pose level;  // from the level frame to the world
    Pose pose;   // from the vessel's own frame to the level frame
    Box box;     // of the inside
    double brim; // the y of the lower lip
    ARRAY(Splash) splashes;
    GlassAbove glass; // with no view from the side
    Outline region;   // of a compartment, in the vessel's own frame; else empty
    Color *grounds;   // for each layer, while others cloud through it; else NULL
    Points *tops;     // for each layer, left to right
    Points pool;      // the last of those without its rivulet, if it has one
    double rise;      // what that adds to the layer's height
} Contents;

// How many levels a vessel has: one, or one for each compartment.
uint32_t contents_count(const Shaper *shaper, uint32_t vessel);
// Each is with no splashes and no ripples.
Contents contents_part(const Shaper *shaper, uint32_t vessel, uint32_t part);
// The part that is nearest to a point of the vessel's own frame.
uint32_t contents_part_near(const Frame *frame, uint32_t vessel, Vec2 own);
Contents contents_near(const Shaper *shaper, uint32_t vessel, Vec2 own);
static inline Contents contents_of(const Shaper *shaper, uint32_t vessel) {
    return contents_part(shaper, vessel, 0);
}
// Adds those, and says whether there are any.
bool contents_stir(const Shaper *shaper, Contents *contents);
void contents_free(Contents *contents);
// Whether the style adds ripples and bubbles, and the vessel is large enough to show them.
bool contents_are_decorated(const Shaper *shaper, const Contents *contents);

// The y of a layer's top at `x`.
double contents_top(const Contents *contents, uint32_t layer, double x);
// The y of a layer's top and of its bottom at rest.
Vec2 contents_range(const Contents *contents, uint32_t layer);
// Where the level line at `y` first enters the inside and last leaves it; x is the left end.
Vec2 contents_chord(const Contents *contents, double y);
// Interned.
const LayersShape *contents_layers(const Shaper *shaper, const Contents *contents);

// A layer's colour, which is grey while it is hidden.
Color layer_color(const FrameLayer *layer);
double layer_glow(const Scene *scene, const FrameLayer *layer);
