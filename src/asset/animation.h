// A PNG or APNG file as the whole pictures that a viewer shows, one after another. libpng decodes
// the pixels, but knows nothing of animation, so the chunks are sorted into frames here.
#pragma once

#include "asset/png_read.h"

// A fraction of a second.
typedef struct Delay {
    uint32_t numerator, denominator;
} Delay;

// Part of the file.
typedef struct ByteRange {
    size_t start, end;
} ByteRange;

typedef struct AnimationFrame {
    uint32_t x, y, width, height;
    Delay delay;
    uint8_t dispose, blend;
    ByteRange chunks; // from the first to the last that holds its pixels
} AnimationFrame;

typedef struct Animation {
    const char *path;
    const Bytes *file;
    bool animated;  // if not, it has one frame
    uint32_t plays; // 0 is for ever
    ARRAY(AnimationFrame) frames;
    bool has_poster; // viewers that cannot animate show a picture that is none of the frames
    ByteRange palette, transparency;
    size_t next;   // frame
    Bitmap canvas; // what the frames before that one come to
    Bitmap under;  // what the last frame covered, if it is to be put back
} Animation;

// Checks every chunk. `path` and `file` must outlast it. Close it whatever the result. All errors
// are ERROR_INPUT.
bool animation_open(Animation *animation, const char *path, const Bytes *file, Error *error);
// Puts the next frame on the canvas.
bool animation_advance(Animation *animation, Error *error);
// What a viewer that cannot animate shows.
bool animation_poster(const Animation *animation, Bitmap *bitmap, Error *error);
// Decodes all its pictures and keeps none.
bool animation_verify(const Animation *animation, Error *error);
void animation_close(Animation *animation);
