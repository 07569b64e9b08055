// The world at one moment, as plain data: all that drawing and tracing need, and nothing else.
// Positions are in the world, in cm. Indices are into the scene's arrays.
#pragma once

#include "base/archive.h"
#include "base/color.h"
#include "base/volume.h"
#include "geom/outline.h"

#define FRAME_NONE UINT32_MAX
// How long an impact stays in the frames that follow it, in simulated seconds.
#define FRAME_IMPACT_LIFE 1.5
// The same for a puff, and the time from one to the next.
#define FRAME_PUFF_LIFE 11.0
#define FRAME_PUFF_SPAN 0.1

// `supplied` is the sum of the other four.
typedef struct Ledger {
    Volume supplied, held, falling, particles, lost;
} Ledger;

// A run of items in one of the frame's arrays.
typedef struct Slice {
    uint32_t first, count;
} Slice;

typedef struct FrameLayer {
    uint32_t liquid;
    Color color;
    Volume volume;
    double level;  // the y at which its top would lie at rest
    double hidden; // 1 while it shows as "?", easing to 0 once it has reached the top
    // In `points`: its top as it is now, left to right (seen with gravity pointing down), reaching
    // past the inside at both ends. The layer is the inside below this and above the layer before.
    Slice top;
} FrameLayer;

// A pour `in_front` brings its two vessels forward.
typedef enum Plane { PLANE_USUAL, PLANE_TARGET, PLANE_CARRIED } Plane;

typedef struct FrameVessel {
    Pose pose;
    Volume volume;               // of its layers
    Volume particles;            // inside it, if it is a vessel of particles
    double level, height, slope; // as in the trace
    double lift;                 // 0 where it stands, easing to 1 while a pour carries it
    double froth;                // ml of fresh foam, on top of the head that lasts
    double crest;                // the most ml of foaming liquid and fresh foam that it has held
    double fizz;                 // ml of fresh foam instead, if its head does not last
    double crept;                // cm that foam has crept down its outside
    double runoff;               // cm: how deep a pour runs to its lip; negative to the left one
    uint64_t plane;              // a Plane
    Slice layers;                // bottom first; with compartments, only their totals
    Vec2 up;            // against the gravity that it feels; tops run left to right as seen with it
    Slice compartments; // none if it has one level
    uint64_t host;      // the vessel that it is dipped in, or FRAME_NONE
} FrameVessel;

// A part of a vessel's inside that has its own level. Neighbours meet along lines that run `up`.
typedef struct FrameCompartment {
    Slice outline; // in `points`: counter-clockwise, in the vessel's own frame
    Slice layers;  // in `compartment_layers`, bottom first
    Volume volume;
    double level;
} FrameCompartment;

// A stretch of one liquid in a pipe, in cm along its centre line.
typedef struct PipeRun {
    double from, to;
    Color color;
    uint64_t liquid;
    double share; // of the bore that it fills
} PipeRun;

typedef struct FramePipe {
    Pose pose;
    Slice runs;  // in `pipe_runs`, from its first point on
    Slice films; // there too: what runs on through the air between them
    Volume volume;
    double flow; // ml/s, from its first point towards its last
    double open; // its valve, from 0 to 1
} FramePipe;

// Air that has entered a vessel's liquid, and rises through it.
typedef struct FrameBubble {
    uint64_t vessel;
    double time; // when it set out,
    Vec2 at;     // from here in the vessel's own frame
    double radius, speed;
} FrameBubble;

typedef struct FramePiston {
    Vec2 at, up; // the middle of its lower face, and the way out of the arm
    double width;
    double force, load; // N: what is below puts on it, and what presses it in
} FramePiston;

typedef struct FrameGauge {
    Vec2 at;
    double pressure, level, speed; // as in the trace
} FrameGauge;

typedef struct FrameBody {
    Pose pose;
    double submerged;                 // a share of it
    double weight, buoyancy, tension; // N
    uint32_t vessel;                  // of level liquid that it is in, or FRAME_NONE
    uint32_t first_hollow;            // in `hollows`
    uint32_t host, hollow;            // the body that it is stowed in, or FRAME_NONE, and where
} FrameBody;

typedef struct FrameHollow {
    double ml;     // of liquid in it
    Volume aboard; // outside a vessel, that liquid is its own, and counts as held
    uint32_t liquid;
    uint32_t flooded; // it is one with the liquid around it
} FrameHollow;

typedef enum StreamSource {
    STREAM_TAP,
    STREAM_LEFT_LIP,
    STREAM_RIGHT_LIP,
    STREAM_HOLE,
    STREAM_WEIR, // over a ridge inside a vessel
    STREAM_PIPE,
} StreamSource;

// A point on the centre line of a stream.
typedef struct StreamNode {
    Vec2 at, velocity;
    double width;
    double born; // the simulated time at which this piece left its source
    Color color;
} StreamNode;

// One unbroken run of falling liquid. At a lip, the first node is raised by up to half its width
// when the liquid stands that high.
typedef struct FrameStream {
    StreamSource source;
    uint32_t from;   // the tap, the vessel or the pipe
    uint32_t mouth;  // that a lip belongs to, as for spill_mouth_lip
    uint32_t into;   // the vessel that its front end is inside, or FRAME_NONE
    uint32_t liquid; // at its front end
    bool attached;   // its first node is on the source: the tap's opening, the hole, the lip's edge
    bool landed;     // its last node is on what it hit
    Slice nodes;     // from the source on
} FrameStream;

// Liquid that landed in a vessel's layers. A running stream makes one about every 1/30 s.
typedef struct FrameImpact {
    uint64_t id; // the same in every frame that holds it
    uint32_t vessel, liquid;
    Color color;
    double time;
    Vec2 at;      // in the vessel's own frame
    double speed; // cm/s
    double width; // of the stream
    double faded; // from 0 to 1, while a loop's overlap takes it away
} FrameImpact;

// Some of a stream that fell into a layer which it mixes with.
typedef struct FramePuff {
    FrameImpact impact;
    Color before, after; // of that layer
    uint32_t into;       // its liquid
    uint32_t serial;     // from 0, in an unbroken run
} FramePuff;

typedef struct FrameParticle {
    float x, y, vx, vy;
    uint32_t id;     // for its whole life
    uint32_t color;  // as color_pack()
    uint32_t object; // the blob, tap or vessel that it came from
    uint16_t liquid;
    uint8_t share; // of a whole particle's volume, in 255ths
    uint8_t foam;  // how churned it has lately been, in 255ths; decoration
} FrameParticle;

typedef ARRAY(FrameParticle) FrameParticles;

typedef struct Frame {
    int64_t number; // the frame at or before `video_time`
    double time, video_time;
    double loop;   // in a looping clip, the simulated seconds after which it repeats; else 0
    uint64_t hash; // of the whole simulation state at the last step reached
    Ledger ledger;
    Vec2 up;                    // a unit vector against gravity
    ARRAY(FrameVessel) vessels; // one for each of the scene's
    ARRAY(FrameLayer) layers;
    ARRAY(FrameCompartment) compartments;
    ARRAY(FrameLayer) compartment_layers;
    ARRAY(FramePipe) pipes; // one for each of the scene's, as are pistons and gauges
    ARRAY(PipeRun) pipe_runs;
    ARRAY(FrameBubble) bubbles;
    ARRAY(FramePiston) pistons;
    ARRAY(FrameGauge) gauges;
    ARRAY(FrameGauge) probes; // where arrows show the pressure; only that is measured
    Points points;
    ARRAY(FrameStream) streams;
    ARRAY(StreamNode) nodes;
    ARRAY(FrameImpact) impacts; // oldest first
    ARRAY(FramePuff) puffs;
    FrameParticles particles;
    // Where a loop's end leads into its start: the particles of the moment a loop's length away,
    // and how much they count in the picture, from 0 to 1. Only drawing reads them.
    FrameParticles overlap;
    double overlap_share;
    ARRAY(FrameBody) bodies; // one for each of the scene's
    Points body_velocities;  // of their origins
    ARRAY(FrameHollow) hollows;
    // What charts plot: a row for each sample, with a value for each of the scene's columns.
    ARRAY(double) history;
} Frame;

// All zeros is an empty frame. Clearing keeps the memory for the next use.
void frame_clear(Frame *frame);
void frame_free(Frame *frame);
size_t frame_bytes(const Frame *frame);
// Saves or restores all that the world fills in, for this same build of the program to read.
void frame_archive(Frame *frame, Archive *archive);
// A hash of where everything is and how much there is of it. Unlike `hash`, it leaves out colours.
uint64_t frame_motion(const Frame *frame);
