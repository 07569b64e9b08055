// Lists of the places in a video that a command works on.
#pragma once

#include "scene/scene.h"
#include "sink/sink.h"

typedef ARRAY(Moment) Moments;

// Each adds to the list, or refuses what lies outside the video. Both ends are included.
bool moments_add_frames(Moments *moments, const Scene *scene, int64_t first, int64_t last,
                        Error *error);
// A time that equals a frame's to six decimals is that frame.
bool moments_add_time(Moments *moments, const Scene *scene, double video_time, Error *error);
// A frame of one of the scene's clips, numbered from the clip's start.
Moment moments_of_clip(const Scene *scene, const Clip *clip, int64_t index);

// Earliest first, and each once.
void moments_sort(Moments *moments);
// Keeps at most `count`, evenly spread, with the first and the last among them.
void moments_thin(Moments *moments, size_t count);
