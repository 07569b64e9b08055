// Brings a frame from FFmpeg's ProRes encoder into line with SMPTE RDD 36. Before version 7, that
// encoder gives 4:4:4 and alpha the bitstream version 0, which allows neither; sets a reserved bit
// beside the alpha's type; and leaves out a slice's last run if it is one pixel long. FFmpeg's own
// decoder minds none of this, but a strict one does.
#pragma once

#include "base/archive.h"

// Replaces `whole` with the frame as it should be. False unless it is a progressive frame with
// 16 bits of alpha, whose parts add up.
bool prores_conform(const uint8_t *frame, size_t size, Bytes *whole);
