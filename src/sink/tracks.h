// The tracks of a video besides its pictures: narration, subtitles and chapters.
#pragma once

#include "sink/muxer.h"
#include "sink/sink.h"

typedef struct TrackFormat {
    const char *sound_encoder;
    enum AVSampleFormat samples; // FLT, FLTP or S16
    enum AVCodecID subtitles;    // MOV_TEXT or WEBVTT
} TrackFormat;

typedef struct Tracks Tracks;

// Adds the streams of the sink's extras, after that of the pictures and before the muxer starts.
Tracks *tracks_open(const Sink *sink, Muxer *muxer, TrackFormat format, Error *error);
void tracks_close(Tracks *tracks); // which may be NULL
// Writes what starts before this many seconds.
bool tracks_advance(Tracks *tracks, double time, Error *error);
bool tracks_finish(Tracks *tracks, Error *error);

// Before the muxer starts.
void tracks_add_chapter(Muxer *muxer, TimedText chapter);
