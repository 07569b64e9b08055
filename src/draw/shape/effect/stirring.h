// The parts of effects, on liquid that is simulated. They are decoration, and only read the frame.
#pragma once

#include "draw/shape/effect/parts.h"
#include "draw/shape/particles/cloud.h"
#include "draw/shape/vessel/contents.h"
#include "draw/tones.h"

// What goes on in vessels and streams. The shaper is flat. Rings and the far halves of crowns lie
// behind the end of a stream, and so are added before it.
void stirring_behind_streams(const Shaper *shaper);
void stirring_shapes(const Shaper *shaper);
// The same for particles, over the cloud's own item.
void stirring_particles(const Shaper *shaper, const Cloud *cloud);

// These take a shaper that is projected, and set for the object.
void stirring_rings(const Shaper *shaper, const Contents *contents);
void stirring_impacts(const Shaper *shaper, const Contents *contents, bool far);
void stirring_boil(const Shaper *shaper, const Contents *contents);
void stirring_stream(const Shaper *shaper, const FrameStream *stream);

// Where a torrent of this width and speed lands.
typedef struct Whitewater {
    Pose pose;
    Box room;
    const Liquid *liquid;
    Color color;
    uint64_t seed;
    double tilt, width, speed;
    double strength; // from 0 to 1
    double heap;     // the share by which its puffs are larger than usual
} Whitewater;
// Its far half, or its near one with the spray.
void stirring_whitewater(const Shaper *shaper, Whitewater white, bool far);
// That of a tap's particles.
void stirring_plunge(const Shaper *shaper, const Cloud *cloud, const Tap *tap, Color color);

// The level frame as it shows, with its origin at a point of it.
static inline Pose stirring_pose(const Shaper *shaper, const Contents *contents, Vec2 at) {
    Pose pose = contents->level;
    pose.origin = pitch_project(shaper->pitch, pose_to_world(contents->level, at), 0);
    return pose;
}

// Seconds: a gap in the impacts that makes the next a fresh blow.
#define STIRRING_PAUSE 0.15

// Whether its source made another that is older by a time in that range.
bool splash_has_neighbour(const Contents *contents, const Splash *splash, Interval earlier);
// Whether a splash is the first of its stream, or is a body's.
bool splash_is_fresh(const Contents *contents, size_t index);

// From 0 to 1: how much of a thing of this size is drawn. A few pixels would only be noise.
static inline double stirring_shown(const Shaper *shaper, double size) {
    return maths_smoothstep(3, 6, size / shaper->pixel);
}

// From 0 to 1: how far a flow of this width is a torrent, which takes in air, and not a thread.
static inline double stirring_wide(const Shaper *shaper, double width) {
    return maths_smoothstep(0.9, 1.8, width) * stirring_shown(shaper, width);
}

// From 0 in the air to 1 among particles.
static inline double stirring_wet(const Cloud *cloud, Vec2 at) {
    return lattice_holds(&cloud->lattice, at) ? maths_smoothstep(0.3, 0.7, cloud_density(cloud, at))
                                              : 0;
}

// The haze round whitewater, where shading is smooth.
static inline EffectHalo stirring_mist(const Shaper *shaper, Color color, double reach) {
    const bool soft = shaper->style->shading == SHADING_SMOOTH;
    return (EffectHalo){color_fade(tone_tint(color, 0.8), soft ? 0.45 : 0), reach};
}
