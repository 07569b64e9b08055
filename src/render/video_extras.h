// The scene's captions, clips and narration, cut to the stretch of the video that a job renders.
#pragma once

#include "play/pipeline.h"

// The job's moments must be frames in a row.
const VideoExtras *video_extras_of(Arena *arena, const Job *job);
