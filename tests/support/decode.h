// What real decoders find in the files that we write. For use inside a sandbox test.
#pragma once

#include "support/sandbox.h"

// Bytes of red, green, blue and straight alpha, frame after frame.
typedef struct Decoded {
    int width, height, count;
    const uint8_t *rgba;
    double seconds; // of all frames together
    int plays;      // of a WebP
} Decoded;

// By FFmpeg, or for WebP by libwebpdemux.
Decoded decode_file(const char *path);
// One PNG file, by libpng, which is quicker to start.
Decoded decode_png(const char *path);
// As 0xAARRGGBB.
uint32_t decode_pixel(Decoded decoded, int frame, int x, int y);
// The most that any channel differs by.
int decode_difference(uint32_t a, uint32_t b);

// ffprobe's "key=value" lines on the video stream, its frames counted, and on the container.
const char *decode_probe(const char *path);
