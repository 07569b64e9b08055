// One picture of a scene's course: a grid of small, labelled frames.
#pragma once

#include "play/pipeline.h"

enum { PREVIEW_FRAMES = 12 };

// Shows each of the job's moments, at a size of its own choosing, and writes a PNG file.
bool preview_write(Job job, const char *path, Error *error);
// Whether the file is such a picture. It serves as a Title's `is_ours` (base/ownership.h).
bool preview_is_ours(const char *path, const void *context);
