// What vessels and their liquid show from above, in the picture's plane. A view is too large to
// intern, so a shape that points to one holds the key that it was made from as well.
#pragma once

#include "geom/contour.h"

// How the glass slopes at one spot of the picture.
typedef struct Slant {
    int8_t away;  // from -127 where it faces the light, to 127 where it faces away
    uint8_t edge; // from 0 where it faces the viewer, to 255 where it is seen edge on
} Slant;

// Coarse. Its first texel's middle is on `origin`, and its rows run up.
typedef struct SlantMap {
    const Slant *texels;
    int32_t columns, rows;
    Vec2 origin;
    double cell;
} SlantMap;

// About the vessel's origin.
typedef struct GlassView {
    double squash;      // of a height in the plane of the scene
    Area outer, inside; // silhouettes
    Area bowl, stem;    // the parts of `outer`
    Box bounds, inside_bounds;
    Area rims, near_rims, far_rims; // centre lines: whole loops, and their open halves
    double rim_width;
    Area shafts;               // where what passes through a mouth is in front of the glass
    Area creases, far_creases; // open lines: edges that lie within the silhouettes
    Area glints;               // open lines: light that is caught in the base or the foot
    SlantMap slants;           // of the inside
    // Highlights, handles and marks, in a frame whose y runs along the axis as it shows.
    Pose turn;
    const struct GlassProfile *fittings;
    Outline streak; // a thin highlight beside the broad one
} GlassView;

typedef struct GlassAbove {
    const GlassView *view; // NULL from the side
    uint64_t key;
    Vec2 origin;
} GlassAbove;

typedef struct LayerView {
    Area body; // by the non-zero rule
    Area face; // of its top. Each loop is its near edge, and its far edge back with as many points.
    Interval walled; // the x over which the face meets glass, and is not in a mouth
    Box bounds;
    bool film;   // the layer under it fills its place too, so it only recolours that
    double drop; // how far below its middle the front of that middle shows
} LayerView;

typedef struct LayersAbove {
    GlassAbove glass;
    const LayerView *views; // one for each layer; NULL from the side
    uint64_t key;
    uint64_t overhead; // gravity points up the picture, so no top shows
} LayersAbove;

// A cork, or a piece of a nozzle.
typedef struct PieceView {
    Area body, face;
    Vec2 left, right; // across its middle
} PieceView;
