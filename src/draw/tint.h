// Liquid for a game to tint. It is drawn in a few trial colours, and each pixel is fitted with
// `light + (1 - light) * shade * colour`. So this holds for whatever a style paints.
#pragma once

#include "base/picture.h"
#include "frame/frame.h"
#include "scene/scene.h"

typedef enum Trial {
    TRIAL_BLACK,
    TRIAL_BRIGHT,
    TRIAL_MUTED,
    TRIAL_OWNERS, // one layer is green, those under it red, and those over it blue
    TRIAL_COUNT,
} Trial;

// Copies that share all but their colours with the originals, and last as long as the arena.
// `layer` counts from 1 at the bottom, and is for TRIAL_OWNERS.
const Scene *tint_scene(Arena *arena, const Scene *scene, Trial trial, uint32_t layer);
const Frame *tint_frame(Arena *arena, const Frame *frame, Trial trial, uint32_t layer);

// Each fills `out` from the pictures of the trials. Only the shade of one layer needs the last;
// a `layer` of 0 is all of them.
void tint_light(const Picture trials[TRIAL_COUNT], Picture *out);
void tint_shade(const Picture trials[TRIAL_COUNT], uint32_t layer, Picture *out);
