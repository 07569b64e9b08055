// The label that a shard's video carries as its comment, so that parts can be put in order and a
// missing or foreign one is noticed.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

typedef struct Part {
    uint64_t video;            // the same in all parts of one video
    int64_t first, end, total; // it has frames `first` up to, but not including, `end`
    int32_t rate_frames, rate_seconds;
} Part;

const char *part_label(Arena *arena, Part part);
bool part_read(const char *label, Part *part);
