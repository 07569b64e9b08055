// All that a style is given to paint: plain data, with no way back to the frame or the scene.
// Lengths are in cm and positions in the world, unless a shape has a `pose` for its own frame.
//
// A shape's bytes are its cache key. So it has no padding, which is why flags are whole words, and
// it points only to what is interned too, or never changes.
#pragma once

#include "base/color.h"
#include "base/picture.h"
#include "draw/shape/above/views.h"
#include "geom/contour.h"
#include "geom/pitch.h"
#include "geom/ribbon.h"
#include "scene/glassware.h"
#include "scene/liquid.h"
#include "typeset/lettering.h"

typedef enum ShapeKind {
    SHAPE_GLASS_BACK,   // GlassShape
    SHAPE_GLASS_FRONT,  // GlassShape
    SHAPE_GLASS_FAR,    // GlassShape: its back from above
    SHAPE_GLASS_NEAR,   // GlassShape: its front from above
    SHAPE_FAR_RIM,      // FarRimShape
    SHAPE_WARE,         // GlassShape: an opaque vessel, or from above its near part
    SHAPE_WARE_FAR,     // FarRimShape: the rest of its outside
    SHAPE_WARE_INSIDE,  // GlassShape: what shows through its mouths
    SHAPE_INSIDE,       // GlassShape: its inside, in white
    SHAPE_LINING,       // GlassShape: a line along its inner face, the base of SHAPE_SEAL
    SHAPE_CORK,         // CorkShape
    SHAPE_LAYERS,       // LayersShape: the base of SHAPE_CONTENTS
    SHAPE_LAYERS_ABOVE, // LayersShape: the same from above
    SHAPE_CONTENTS,     // ContentsShape
    SHAPE_HEAD,         // HeadShape, in vessel/head.h
    SHAPE_LENS,         // LayersShape: what is behind them, bent and tinted
    SHAPE_SEAL,         // LayersShape: cuts the lining down to where the liquid touches it
    SHAPE_REFRACTION,   // RefractionShape
    SHAPE_LAYER_MASK,   // LayerMaskShape
    SHAPE_SHADOW,       // PatchShape
    SHAPE_FLOOR_LIGHT,  // FloorLightShape
    SHAPE_HALO,         // HaloShape
    SHAPE_STREAM,       // StreamShape
    SHAPE_TONGUE,       // TongueShape
    SHAPE_NOZZLE,       // NozzleShape
    SHAPE_WALL,         // SolidShape
    SHAPE_WALL_TOP,     // SolidShape
    SHAPE_WALL_SHADOW,  // SolidShape
    SHAPE_BORE,         // PipeShape
    SHAPE_SHEEN,        // PipeShape
    SHAPE_BODY,         // BodyShape, in body.h with the next two
    SHAPE_ROPE,         // RopeShape
    SHAPE_PIN,          // PinShape
    SHAPE_CUBE,         // CubeShape, in above/cube.h
    SHAPE_PROP,         // PropShape, in prop.h
    SHAPE_TUBE,         // TubeShape: the whole pipe, and then what holds air
    SHAPE_TUBE_LIQUID,  // TubeShape
    SHAPE_TUBE_MASK,    // TubeShape
    SHAPE_PIECE,        // PieceShape
    SHAPE_DRAIN,        // ZoneShape
    SHAPE_FIELD,        // ZoneShape
    SHAPE_FLUID,        // FluidShape
    SHAPE_FLUID_MASK,   // FluidShape
    SHAPE_EFFECT,       // EffectShape, in effect/strokes.h
    SHAPE_SKETCH,       // SketchShape
    SHAPE_DOTS,         // DotsShape
    SHAPE_IMAGE,        // ImageShape
    SHAPE_KIND_COUNT,
} ShapeKind;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

// The third dimension, as in a Cavity: a slab `depth` thick, or round about its own axis.
typedef struct Extrusion {
    uint64_t form; // a Form
    double depth;
} Extrusion;

// A bubble, a drop or a grain.
typedef struct Speck {
    Vec2 at;
    double radius;
    Color color;
} Speck;

typedef struct Specks {
    const Speck *items;
    size_t count;
} Specks;

// Vessels

// What drawing derives from a vessel's geometry, once, in the vessel's own frame.
typedef struct GlassProfile {
    const Glassware *shape; // its cavity has the third dimension
    double hand;            // style_hand()
    double size;            // of the inside, for sizing decoration: about its width
    Area wall;              // the glass, by the non-zero rule: a loop from each mouth to the next
    Area outer, inner;      // lines: its outer faces with their rims, and its inner faces
    Outline silhouette;     // round all of it, and straight across its mouths
    Outline open;           // the inside, carried on through its mouths
    Outline gloss, sheen;   // polygons: the highlight towards the light, and its echo opposite
    Outline window, neck;   // from above, for clear glass: a lens down its side, and one over that
    Vec2 spark;             // a dot above the gloss
    double spark_radius;
} GlassProfile;

// A hole through the glass.
typedef struct GlassSlot {
    Vec2 ends[2];
    double width;
    uint64_t piped;
} GlassSlot;

typedef struct GlassShape {
    const GlassProfile *profile;
    Pose pose;
    Vec2 pivot;
    Color color;
    uint64_t colored; // by the scene, not by the style
    uint64_t ware;    // a Ware
    const GlassSlot *slots;
    size_t slot_count;
    Area roots; // of the streams that hide some of an opaque lip
    GlassAbove above;
} GlassShape;

// Its origin is its middle, and its y runs out of the mouth.
typedef struct CorkShape {
    Pose vessel, pose; // `pose` is in the vessel's frame
    Pose world;        // the two in one
    Pitch pitch;
    uint64_t ware; // of its vessel
    double radius, length;
    Color color;
    double opacity;
    Outline lid;     // of a piece of a lid; none for a cork
    PieceView above; // with no body from the side
} CorkShape;

// In the level frame: the world, turned so that y is against gravity.
typedef struct LayerShape {
    Outline top;      // left to right, with its ripples
    double high, low; // the mean y of its top and of its bottom
    Vec2 shaded;      // the same over all compartments, so that their shading matches
    Vec2 chord;       // while it is hidden, its left and right ends halfway up
    Color color;
    double share; // of the liquid in the vessel
    double glow, hidden, clarity;
    double bleed; // the share of the layer above through which its colour fades
} LayerShape;

typedef struct LayersShape {
    const GlassProfile *profile;
    Pose level;               // from the level frame to the world
    Pose pose;                // from the vessel's own frame to the level frame
    Box box;                  // of the inside, in the level frame
    const LayerShape *layers; // bottom first
    size_t count;
    Outline region; // in the vessel's frame: the compartment that they fill; empty for all of it
    Area hollows, seams; // left out of them, as vessel/cutouts.h says
    LayersAbove above;
    uint64_t lidded;  // there is no mouth at the top, so liquid that reaches it has no surface
    uint64_t endless; // a slab with no glass, whose ends are not shaded, so that it can be tiled
} LayersShape;

// The colours of the layers, and of a head on them, as clear glass picks them up.
typedef struct RefractionShape {
    const LayersShape *layers;
    double head; // its depth
    Color foam;
} RefractionShape;

// The far rim once more, where liquid lies behind it and no stream passes in front.
typedef struct FarRimShape {
    const GlassShape *glass;
    const LayersShape *layers;
    Area streams;
} FarRimShape;

typedef struct ContentsShape {
    const LayersShape *layers;
    // In the liquid, and on it or above it: in the level frame, or from above in the picture's
    // plane.
    Specks bubbles, spray;
    const struct PlumeShape *plume; // in vessel/billows.h; NULL for none
} ContentsShape;

typedef struct LayerMaskShape {
    const LayersShape *layers;
    size_t first, end; // those that it shows
} LayerMaskShape;

// An ellipse of shade.
typedef struct PatchShape {
    Vec2 center, radii;
    double strength;
    Color color; // of the light that has come through the liquid
    Box ground;  // from above, the top of a wall that it lies on and keeps to; else all zeros
    Area wall;   // from the side, the wall whose face it lies on; else empty
} PatchShape;

// A box with round corners on the floor. Its y runs towards the viewer.
typedef struct Footprint {
    Vec2 center, half;
    double corner;
} Footprint;

// What a vessel casts on the floor, seen from above.
typedef struct FloorLightShape {
    Vec2 origin;   // of the floor, in the picture
    double squash; // of the floor's depth
    Box reach;     // on the floor: all fades out within this
    Footprint foot, belly, liquid;
    Vec2 glow_radii; // about the liquid
    double clear;    // 1 for glass, and 0 for opaque ware
    Vec2 cast;       // from the belly to the far end of its shadow
    double strength; // of all of it
    double contact;  // 1 while the foot is on the floor
    Color caustic;   // the light that has come through the liquid
    Color glow;      // and that which the liquid gives
} FloorLightShape;

typedef struct HaloShape {
    Vec2 center, radii; // of its bounds
    double lean;        // from -1 to 1: how closely y follows x in it
    Color color;
} HaloShape;

// Streams

typedef struct StreamPoint {
    Vec2 at;
    Vec2 side; // a unit vector across it, to its left
    double width;
    double glint;  // a factor on the width of its highlight, which travels with the liquid
    double pooled; // 1 while it is part of the pool, easing to 0 as it falls free
    double proud;  // how much of its width stands above the pool's surface
} StreamPoint;

// Within `radius` of `center`, only what lies in `kept` shows.
typedef struct StreamTrim {
    Vec2 center;
    double radius;
    Pose pose; // of `kept`
    Outline kept;
} StreamTrim;

// A ribbon, round about its centre line.
typedef struct StreamShape {
    const StreamPoint *points;
    size_t count;
    Outline nodes; // as simulated
    Vec2 up;
    const GradientStop *stops; // from the first node to the last
    size_t stop_count;
    double widest, clarity, glow;
    StreamTrim trim; // keeps its round end from showing through what it has landed on
} StreamShape;

// From above, a pool's surface where it runs on over the lip.
typedef struct TongueShape {
    const LayersShape *layers;
    Area face;     // as a layer's: its near edge, and its far edge back
    Vec2 from, to; // between which it fades into the stream
} TongueShape;

enum { NOZZLE_PIECES = 4 };

typedef struct NozzleShape {
    Pose pose;
    double width;
    PieceView pieces[NOZZLE_PIECES]; // in painting order, and in the frame of `pose`
} NozzleShape;

// Solids

// In fine lines: how far outside a wall its outline and its shadow may reach.
#define SOLID_REACH 19

typedef struct SolidShape {
    Area area; // filled by the non-zero rule
    // From above, the faces that look up, lowest first. Each loop runs along its front edge to the
    // right, and back along its far edge, with as many points.
    Area top;
    Extrusion extrusion;
    Color color;
    double thickness; // of its thickest line; HUGE_VAL for a mass of material
} SolidShape;

typedef struct PipeShape {
    Pose pose;
    Outline bore, sides[2];
    Extrusion extrusion;
    double thickness;
    Color color;
} PipeShape;

// How a stretch of liquid ends where it meets air in the pipe. All zeros elsewhere.
typedef struct TubeEnd {
    uint64_t surface; // it is a free one,
    double shear;     // which lies so much further along for each cm to the left
    double sag;       // or else how far a bubble reaches into it
} TubeEnd;

// Part of a level pipe's centre line, with the width of its bore.
typedef struct TubeStretch {
    const RibbonPoint *points;
    size_t count;
    Color color;
    TubeEnd ends[2];
} TubeStretch;

typedef struct TubeShape {
    Pose pose;
    double thickness; // of its glass
    Vec2 back;        // from above, how far the back of a slab shows from its front
    double tilt; // from above, how wide a level circle shows from back to front, over its width
    const TubeStretch *stretches;
    size_t count;
} TubeShape;

// A part of a piston.
typedef struct PieceShape {
    PieceView view;
    Color color;
    double size;    // its least width
    uint64_t round; // so that it has a cylinder's light
} PieceShape;

// One of a field's arrows, in the world.
typedef struct Chevron {
    Vec2 points[3];
    double opacity;
} Chevron;

// A drain or a field. With no loops it is everywhere.
typedef struct ZoneShape {
    Pose pose;
    Area area;
    const Chevron *arrows;
    size_t arrow_count;
    double arrow_width;
} ZoneShape;

// Particles

// Nodes of a lattice that are in use, side by side in one row.
typedef struct NodeRun {
    size_t first, end;
} NodeRun;

// Planes, with a number from 0 to 1 for each node, row by row from the bottom.
typedef struct FluidLight {
    float *thin;    // at the free edge, and in threads and drops
    float *deep;    // under liquid
    float *contact; // beside a solid
    float *facing; // from -1 to 1 instead: how far the body, seen as a cushion, slopes to the light
    float *foam;
    float *mottle; // a pattern that moves with glowing liquid; NULL if there is none
} FluidLight;

// One liquid, or all those that mix.
typedef struct Dye {
    const Liquid *liquid;
    Color color;        // of its first particle
    float *channels[4]; // planes of red, green, blue and alpha; NULL if it has one colour
    float *mass;        // its own part of the whole; NULL if it is the only dye
    Area region;        // where it covers the dyes before it
    Area droplets;      // its particles that are scattered through another dye
} Dye;

// A coarse picture whose first pixel lies on `origin`, and whose rows run up.
typedef struct FluidHalo {
    Picture picture;
    Vec2 origin;
    double cell;
} FluidHalo;

// Particle liquid. It is fleeting, and but for the halo it is measured in cells from `origin`.
typedef struct FluidShape {
    Vec2 origin;
    double cell;
    Extrusion extrusion;
    int32_t columns, rows;
    const NodeRun *runs;
    size_t run_count;
    const float *mass;    // a plane of the blurred area of the particles
    double particle_area; // of a whole one
    const Dye *dyes;
    size_t dye_count;
    FluidLight light;          // with smooth shading
    Area body, shores;         // its contours, and their free stretches as open lines
    Area top;                  // from above, the faces of its shores, as in a SolidShape
    Area beads, inked_beads;   // drops and threads, and the same with their outlines
    Area band, broad_band;     // along the free surface
    Area gloss, bounced_gloss; // on jelly
    Specks grains, bubbles, glints, foam;
    FluidHalo halo;
} FluidShape;

// Each particle as a circle, and some with their velocity. It is fleeting.
typedef struct DotsShape {
    Specks dots, tails; // a tail starts at its speck, which has no radius
    const Vec2 *tips;   // and ends here
} DotsShape;

// Annotations

// One path, filled and then stroked.
typedef struct SketchPath {
    Pose pose;
    Area lines;
    Vec2 center; // of a disc
    double radius;
    const Glyph *glyphs;
    size_t glyph_count;
    Color fill, stroke;
    double width, dashes[2];
    uint32_t closed, butt_ends;
} SketchPath;

// Text, arrows, charts and marks, which look the same in every style.
typedef struct SketchShape {
    const SketchPath *paths;
    size_t count;
} SketchShape;

typedef struct ImageShape {
    const struct Image *image;
    Pose pose;
    Box box;
    double drawn; // the share that shows, from the left
} ImageShape;

#pragma GCC diagnostic pop
