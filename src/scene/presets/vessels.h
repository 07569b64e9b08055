// The vessels that a scene can ask for by name.
#pragma once

#include "scene/glassware.h"

typedef struct PresetDraft PresetDraft;

typedef struct Preset {
    const char *name;
    const char *about;
    Vec2 size; // life-like, of the inside
    Form form;
    bool closed;
    void (*draft)(PresetDraft *draft);
} Preset;

// The first so many have one mouth and one level at any tilt.
enum { PRESET_PLAIN_COUNT = 23, PRESET_COUNT = 25 };
extern const Preset PRESETS[PRESET_COUNT];

const Preset *preset_find(const char *name);
// The origin is the middle of the inside's floor, or of the underside of stemware's foot.
Glassware *preset_shape(Arena *arena, const Preset *preset, Vec2 size, GlasswareOptions options);
