// An FFmpeg container, written to a draft. FFmpeg never sees the file's name, so it cannot take one
// for a URL.
#pragma once

#include "sink/ffmpeg.h"

typedef struct Muxer Muxer;

// `format` is FFmpeg's name for the container. `path` must outlive the muxer.
Muxer *muxer_open(const char *path, const char *format, Error *error);
// Removes the file unless it was finished. The muxer may be NULL.
void muxer_close(Muxer *muxer);

// For adding streams, before the start.
AVFormatContext *muxer_context(const Muxer *muxer);
// `options` is as for ffmpeg_options().
bool muxer_start(Muxer *muxer, const char *options, Error *error);
// The packet's times are in `time_base`. It is left empty.
bool muxer_write(Muxer *muxer, AVPacket *packet, AVRational time_base, Error *error);
bool muxer_finish(Muxer *muxer, Error *error);
