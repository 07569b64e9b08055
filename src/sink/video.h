// What the video formats share: conversion, colour tags, an FFmpeg encoder and a container.
#pragma once

#include "sink/tracks.h"
#include "sink/yuv.h"

// Options are as for ffmpeg_options(). Each encoder must be given a fixed number of threads,
// because its output depends on that.
typedef struct VideoEncoder {
    const char *name, *options;
} VideoEncoder;

typedef struct VideoFormat {
    const char *container, *container_options;
    VideoEncoder encoders[2]; // the first that this FFmpeg has is used
    TrackFormat tracks;
    YuvLayout layout;
    bool even; // sides must be even
    // NULL, or corrects an encoded frame into `mended`, which is no shorter. False if it cannot.
    bool (*mend)(const uint8_t *frame, size_t size, Bytes *mended);
} VideoFormat;

Sink *video_open(SinkSettings settings, const VideoFormat *format, Error *error);

// An encoder's own number for a quality, given those for 1, for the default and for 100.
int32_t video_level(int32_t quality, int32_t worst, int32_t usual, int32_t best);
