// Files that earlier renders left among this one's outputs, and that a program which reads the
// folder would take for part of this video. They are named in warnings, and never removed.
#pragma once

#include "play/moments.h"

// Of a series: the frames from number `count` on, and those that are named by a time. `asked` holds
// what all shards together write, which is no leftover.
void leftovers_of_frames(const char *series, int64_t count, const Moments *asked, Text *warnings);

// Beside the file that shard `number` of `count` writes: parts from another number of shards.
void leftovers_of_parts(const char *path, int32_t number, int32_t count, Text *warnings);
