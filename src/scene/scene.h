// What a scene file means, checked and resolved. Lengths are in cm with y up, and times in seconds.
#pragma once

#include "base/error.h"
#include "base/pixel_box.h"
#include "base/text.h"
#include "scene/background.h"
#include "scene/body.h"
#include "scene/clip.h"
#include "scene/plumbing.h"

typedef enum Physics { PHYSICS_NATURAL, PHYSICS_IDEAL } Physics;

typedef struct Rational {
    int32_t numerator, denominator;
} Rational;

// On video time. Its place and its height are always given.
typedef struct Camera {
    Track at; // a key may stand for an object: see Place in scene/annotation/annotations.h
    Track height;
    Track pitch; // degrees by which it looks down
} Camera;

// A stretch of the video in which simulated time runs evenly from `from` to `to`, or stands still.
typedef struct Passage {
    double start, length; // on video time
    double from, to;
    double speed; // 0 for a hold
} Passage;

typedef enum SurfaceLook { SURFACE_SMOOTH, SURFACE_BLOBBY } SurfaceLook;

typedef enum ColorBy {
    COLOR_BY_LIQUID,
    COLOR_BY_PRESSURE,
    COLOR_BY_SPEED,
    COLOR_BY_VORTICITY
} ColorBy;

typedef struct ParticleSettings {
    double spacing;
    double accuracy; // 1 by default; more takes more substeps and solves more tightly
    bool air;
    SurfaceLook surface;
    double radius, threshold; // of the blobby look; the radius is in cm
    ColorBy color_by;
    Vec2 color_range; // the values at the two ends of the scale
    bool legend, streamlines;
} ParticleSettings;

typedef struct PixelBoxes {
    const PixelBox *items;
    size_t count;
} PixelBoxes;

// What `test` overlooks.
typedef struct GoldenSettings {
    int64_t tolerance, max_pixels;
    PixelBoxes ignored;
} GoldenSettings;

// For scene/digest.h.
typedef struct Digests {
    uint64_t whole, simulation;  // of the document
    size_t first_asset;          // in `files`, after the YAML ones
    const bool *simulated_files; // for each of `files`
} Digests;

typedef struct Scene {
    Arena arena;      // owns all that the scene points to
    const char *name; // the file's, without folder or extension
    int32_t width, height;
    Rational fps;
    double duration, speed, timestep;
    Track gravity; // a point, in cm/s²
    double depth;
    double atmosphere; // Pa
    Physics physics;
    Box extent; // of every object in all its planned poses
    Box bounds;
    double cut_below; // the y under which no object is drawn; -HUGE_VAL for none
    uint64_t seed;
    const Style *style;
    double pixel_size; // of one pixel of the `pixel` style, in pixels of the picture; whole
    const struct Swatches *palette; // the only colours that pictures have; NULL for any
    Background background;
    Camera camera;
    ParticleSettings particles;
    GoldenSettings golden;
    Digests digests;

    ARRAY(Liquid) liquids;
    ARRAY(Object) objects; // in drawing order
    ARRAY(Vessel) vessels; // the glasses of towers too
    ARRAY(Tower) towers;
    ARRAY(Tap) taps;
    ARRAY(Wall) walls;
    ARRAY(Pipe) pipes; // those of level liquid
    ARRAY(Piston) pistons;
    ARRAY(Gauge) gauges;
    ARRAY(Blob) blobs;
    ARRAY(Drain) drains;
    ARRAY(Body) bodies;
    ARRAY(Field) fields;
    ARRAY(struct Effect) effects;    // see scene/effect.h
    struct Annotations *annotations; // see scene/annotation/annotations.h
    ARRAY(Passage) timeline;         // none plays once through
    ARRAY(Clip) clips;               // at least one, in the order written
    ARRAY(struct Pour) pours;        // see scene/pour.h
    ARRAY(struct Image *) images;    // every picture, to be freed
    ARRAY(const char *) files;       // every file that was read, the scene's own first
    ARRAY(const char *) outputs;     // what a bare `render` writes
    ARRAY(void *) arrays;            // where the `items` of each array are kept; see SCENE_PUSH
} Scene;

// Each override is the KEY=VALUE of a --set.
typedef struct SceneOverrides {
    const char *const *items;
    size_t count;
} SceneOverrides;

void scene_free(Scene *scene);
// Whether any of its liquid starts as particles.
bool scene_pours_particles(const Scene *scene);

// How far its deepest object reaches to the front, and to the back. Walls are all this deep.
double scene_half_depth(const Scene *scene);

// The two clocks.
double scene_video_duration(const Scene *scene);
int64_t scene_frame_count(const Scene *scene);
double scene_frame_video_time(const Scene *scene, int64_t frame);
double scene_simulated_time(const Scene *scene, double video_time);
