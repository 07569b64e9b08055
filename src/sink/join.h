// Puts the videos of shards together by copying their packets. See sink/part.h for their labels.
#pragma once

#include "base/error.h"
#include "base/memory.h"

// Whether the path's extension is that of a format whose parts can be joined.
bool join_knows(const char *path);

// The parts may come in any order. Unless they make up exactly one video, nothing is written.
bool join_parts(const char *const *paths, size_t count, const char *output, int64_t *frames,
                Error *error);
