// Where pictures go. A format is one file in this folder and one row of the table in formats.c.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/picture.h"
#include "base/text.h"
#include "frame/frame.h"
#include "sink/video_extras.h"

enum { SINK_DEFAULT_QUALITY = 80 };

// A place in the video that is to be drawn.
typedef struct Moment {
    int64_t number; // the frame at or before `video_time`
    double video_time;
    bool between;  // it is not on a frame
    uint32_t loop; // one more than the number of the looping clip that it is drawn for, or 0
} Moment;

typedef struct SinkSettings {
    const char *path; // must outlive the sink
    int32_t width, height;
    int32_t rate_frames, rate_seconds; // so many frames in so many seconds
    size_t count;                      // of the moments that it will be offered
    bool alpha;                        // a picture may have pixels that are not opaque
    int32_t quality;                   // from 1 to 100
    int32_t plays;                     // of an animated picture; 0 is for ever
    const char *comment;               // for a video to carry, or NULL
    const VideoExtras *extras;         // of all shards together; may be NULL
    bool sequel;    // it is a shard but the first, which carries the extras for all
    Text *warnings; // gets whole lines, ready to print; never from `prepare`
} SinkSettings;

typedef struct SinkInput {
    size_t index; // among the moments offered
    Moment moment;
    const Frame *frame;
    const Picture *picture;
    const Picture *previous; // the last that this sink took, or NULL if that is no longer at hand
    const bool *changed; // NULL, or for each tile (base/tiles.h), whether it may differ from that
} SinkInput;

// A sink's own struct starts with one of these.
typedef struct Sink Sink;

// Only `destroy` is required.
typedef struct SinkMethods {
    // Any thread may ask, any number of times. Without it, the sink takes every moment.
    bool (*takes)(const Sink *sink, size_t index, Moment moment);
    // The work that needs no order, on many threads at once. `prepared` starts empty.
    bool (*prepare)(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error);
    // In order, on one thread at a time.
    bool (*write)(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error);
    bool (*finish)(Sink *sink, Error *error);
    // Removes whatever is unfinished.
    void (*destroy)(Sink *sink);
} SinkMethods;

struct Sink {
    const SinkMethods *methods;
    SinkSettings settings;
};

typedef struct SinkFormat {
    const char *extension;
    int32_t longest_side;
    Sink *(*open)(SinkSettings settings, Error *error);
} SinkFormat;

// The format that the path's extension picks, if it can hold what the settings describe. This
// touches no file, so a caller can check every output before it opens one.
const SinkFormat *sink_format(SinkSettings settings, Error *error);
Sink *sink_open(SinkSettings settings, Error *error);

// Each calls the method of that name, if the sink has it.
bool sink_takes(const Sink *sink, size_t index, Moment moment);
bool sink_prepare(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error);
bool sink_write(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error);
bool sink_finish(Sink *sink, Error *error);
void sink_destroy(Sink *sink); // which may be NULL

// For formats.
void sink_warn(const Sink *sink, const char *format, ...) __attribute__((format(printf, 2, 3)));
// When frame `index` starts, to the nearest tick. Delays taken from this add up to the right total.
int64_t sink_ticks(const Sink *sink, size_t index, int32_t ticks_per_second);
// For APNG and WebP, at a rate that browsers do not keep.
void sink_warn_if_too_fast(const Sink *sink);
