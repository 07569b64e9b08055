// Simulates a variant once, and adds its clips to the sheet of every view.
#pragma once

#include "sheet/formats/unity_past.h"
#include "sheet/spec.h"

// What has been baked so far in one view.
typedef struct ViewSheet {
    Sheet sheet;
    bool has_data;   // one view at each scale has, if the spec asks for data
    Text data;       // the clips, as the members of a JSON object
    UnityPast *past; // NULL without the format `unity`
    Error error;     // of its layout
} ViewSheet;

// Where the edge of a frame first runs through liquid.
typedef struct CutLiquid {
    const char *clip; // NULL for nowhere
    size_t frame;
    const char *edge;
} CutLiquid;

// Of a normal map that has a leader, only the sprites are set. Names are kept in the arena.
bool bake_variant(const SheetSpec *spec, const Variant *variant, ViewSheet *sheets, Arena *arena,
                  CutLiquid *cut, Error *error);
