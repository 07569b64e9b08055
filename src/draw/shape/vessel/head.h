// The head of foam on a vessel's liquid.
#pragma once

#include "draw/compose/pass.h"
#include "draw/shape/shapes.h"

// A style includes this, and must not see a frame.
struct Shaper;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

// Where a stream bores into it.
typedef struct Dent {
    Vec2 at;
    double radius, strength;
    double width; // of the stream
    Color color;  // likewise
} Dent;

// In the picture's plane.
typedef struct HeadShape {
    Area body, face; // by the non-zero rule
    Area bare;       // where the drink shows through its face
    Area wet;        // open lines: where it lies on the liquid
    Area runs;       // tongues down the outside of the glass
    Area streams;    // what falls in front of it, above `landing`
    Specks puffs;    // lumps that add to the outline of a dome
    Specks billows;  // those that are only shaded, the furthest first
    Specks pores;    // bubbles that are large enough to see
    Specks beads;    // those that stand on it: round a dent, and on a thin ring
    const Dent *dents;
    size_t dent_count;
    // What swirls in its face, which is at `height` in the frame of those layers; else NULL.
    const struct PlumeShape *plume;
    const LayersShape *layers;
    double height;
    Box box; // of the body
    Color color, liquid;
    double landing, wet_width;
    double cover;  // as in a HeadDepth
    double squash; // of a level circle
} HeadShape;

#pragma GCC diagnostic pop

// Adds what is in the glass for PASS_LIQUID, and what stands over its rim for PASS_FRONT.
void head_shapes(const struct Shaper *shaper, uint32_t vessel, Pass pass, Vec2 anchor);
// Once the streams are in the list: foam hides where they strike the liquid.
void head_cover_landings(const struct Shaper *shaper);
