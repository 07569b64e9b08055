// A local sound file, decoded into samples of one rate.
#pragma once

#include "sink/ffmpeg.h"

enum { SOUND_RATE = 48000 };

typedef struct Sound Sound;

// `path` must outlive it. Failures are ERROR_INPUT.
Sound *sound_open(const char *path, Error *error);
void sound_close(Sound *sound); // which may be NULL

// 1 or 2.
int32_t sound_channels(const Sound *sound);
// Gives the next `count` samples of each channel, interleaved; past its end they are silence.
// `samples` may be NULL, to skip them.
bool sound_read(Sound *sound, float *samples, size_t count, Error *error);
// Whether a read has gone past its end.
bool sound_is_over(const Sound *sound);
