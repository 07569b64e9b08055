// Words, logos and bars are simulated as plain closed vessels. These make them what is drawn.
#pragma once

#include "frame/frame.h"
#include "scene/scene.h"

// Each gives the original if the scene has none, or else a copy that lasts as long as the arena.
const Scene *meters_scene(Arena *arena, const Scene *scene);
// `scene` is from meters_scene().
const Frame *meters_frame(Arena *arena, const Scene *scene, const Frame *frame);
