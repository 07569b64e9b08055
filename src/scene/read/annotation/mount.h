// The keys that place and size a text, a chart or an image.
#pragma once

#include "scene/read/annotation/place.h"

typedef struct MountSpec {
    Mount mount;
    const Node *follow;
    uint32_t side, anchor;
    uint32_t vessel; // once built: the one that it follows, or SCENE_NONE
} MountSpec;

extern const KeyTable MOUNT_KEYS;

// With no key that places it, it goes to the side of the screen that `usual` names.
bool mount_build(Loader *loader, const Node *object, const char *usual, MountSpec *spec);
// Puts it on that side of the spot.
void mount_beside(Scene *scene, Spot spot, uint32_t side, Mount *mount);

typedef enum DistanceUnit {
    DISTANCE_NONE, // not given
    DISTANCE_BARE,
    DISTANCE_CM,
    DISTANCE_PIXELS,
    DISTANCE_SHARE,
} DistanceUnit;

typedef struct DistanceSpec {
    double amount;
    DistanceUnit unit;
} DistanceSpec;

extern const KeyType KEY_DISTANCE;  // DistanceSpec
extern const KeyType KEY_DISTANCES; // two of them; one may be `auto`, which is not given

typedef enum Way { WAY_ACROSS, WAY_UP } Way;

// A bare number is in pixels on the screen, and in cm elsewhere. A share, as `usual` is, is of the
// picture's width or height.
Distance distance_resolve(const Scene *scene, DistanceSpec spec, Way way, bool on_screen,
                          double usual);
// The same, with `usual` as a share of the picture's shorter side.
Distance distance_of_type(const Scene *scene, DistanceSpec spec, bool on_screen, double usual);
