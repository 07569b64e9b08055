// The rows of the table of formats.
#pragma once

#include "sink/sink.h"

Sink *frames_open(SinkSettings settings, Error *error);
Sink *mp4_open(SinkSettings settings, Error *error);
Sink *webm_open(SinkSettings settings, Error *error);
Sink *mov_open(SinkSettings settings, Error *error);
Sink *gif_open(SinkSettings settings, Error *error);
Sink *apng_open(SinkSettings settings, Error *error);
Sink *webp_open(SinkSettings settings, Error *error);
Sink *srt_open(SinkSettings settings, Error *error);
Sink *vtt_open(SinkSettings settings, Error *error);
