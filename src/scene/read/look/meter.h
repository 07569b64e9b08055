// Vessels for a game's interface: words and logos that fill as one, and bars that fill sideways.
#pragma once

#include "scene/read/glass.h"

extern const KeyType KEY_VESSEL_SHAPE; // Figure: as KEY_INSIDE, or a map of WORDS_KEYS
extern const KeyTable WORDS_KEYS;
extern const char *const FILL_SIDES[4];

// Whether the vessel `node` keeps the holes and the pieces of its shape.
bool meter_has_pieces(const GlassSpec *glass, const Node *node);
// The shape of one that does; NULL after an error.
const Glassware *meter_shape(Loader *loader, GlassSpec *glass, const Node *node,
                             GlasswareOptions options);
// Checks the keys that any meter has, and gives its shape the side from which it fills.
bool meter_settle(Loader *loader, GlassSpec *glass, const Node *node);
