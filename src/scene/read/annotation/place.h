// Reads where an annotation is: a point, a part of an object, or a place on the screen.
#pragma once

#include "scene/annotation/annotations.h"
#include "scene/read/loader.h"

// The nine points of a box, row by row from the left bottom one.
extern const char *const SIDE_NAMES[9];
enum { SIDE_CENTER = 4, SIDE_TOP = 7 };
// In shares of the box.
Vec2 side_point(uint32_t side);

extern const KeyType KEY_PLACE;  // a key of a Place; its spot is found by places_resolve()
extern const KeyType KEY_SCREEN; // a key of a Mount's `screen`
extern const KeyTable SPOT_KEYS;
#define PLACE_KEY(word, Struct, member)                                                            \
    KEY(word, Struct, member, KEY_PLACE), .table = &SPOT_KEYS, .keyframed = true
#define SCREEN_KEY(Struct, member)                                                                 \
    KEY("screen", Struct, member, KEY_SCREEN), .choices = NAME_LIST(SIDE_NAMES), .keyframed = true

// Finds the spots that have been read so far, once the objects are built.
void places_resolve(Loader *loader);
// `name` is NAME or NAME.PART. `side` is the part that NAME alone means, and gets the side on which
// a label suits the part that was named.
bool spot_read(Loader *loader, const Node *name, uint32_t *side, Spot *spot);
// On the box around a vessel, or for the centre in the middle of its inside.
Spot spot_on_vessel(const Scene *scene, uint32_t vessel, uint32_t side);
// A place that never leaves the spot.
Place place_of_spot(Scene *scene, Spot spot);
