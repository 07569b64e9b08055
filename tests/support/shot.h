// A picture of a scene that is being played.
#pragma once

#include "draw/painter.h"
#include "support/play.h"

// At the scene's size, with a painter of its own; `passes` is 0 for all. Free it with picture_free.
Picture shot_at(Play *play, double time, Passes passes);
// The index of the pixel that shows a point of the world in the last frame.
size_t shot_index(const Play *play, Vec2 point);
