// The label that a shard's video carries as its comment, so that parts can be put in order and a
// missing or foreign one is noticed.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/memory.h"

typedef struct Part {
    uint64_t video;            // the same in all parts of one video
    int64_t first, end, total; // it has frames `first` up to, but not including, `end`
    int32_t rate_frames, rate_seconds;
    // What the machine that drew it brought along.
    char libraries[120]; // "cairo 1.16.0, ..."
    uint64_t fonts;      // 0 for none
    char font_names[320];
} Part;

const char *part_label(Arena *arena, Part part);
bool part_read(const char *label, Part *part);
// Fails, with the cause, unless both belong to one video. The paths only name them.
bool part_matches(const Part *a, const char *a_path, const Part *b, const char *b_path,
                  Error *error);
