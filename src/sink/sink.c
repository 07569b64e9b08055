#include "sink/sink.h"

bool sink_takes(const Sink *sink, size_t index, Moment moment) {
    return !sink->methods->takes || sink->methods->takes(sink, index, moment);
}

bool sink_prepare(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    prepared->count = 0;
    return !sink->methods->prepare || sink->methods->prepare(sink, input, prepared, error);
}

bool sink_write(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    return !sink->methods->write || sink->methods->write(sink, input, prepared, error);
}

bool sink_finish(Sink *sink, Error *error) {
    return !sink->methods->finish || sink->methods->finish(sink, error);
}

void sink_destroy(Sink *sink) {
    if (sink) {
        sink->methods->destroy(sink);
    }
}

void sink_warn(const Sink *sink, const char *format, ...) {
    Text *warnings = sink->settings.warnings;
    va_list arguments;
    va_start(arguments, format);
    text_format(warnings, "%s: warning: ", sink->settings.path);
    text_vformat(warnings, format, arguments);
    text_format(warnings, "\n");
    va_end(arguments);
}

int64_t sink_ticks(const Sink *sink, size_t index, int32_t ticks_per_second) {
    const int64_t frames = sink->settings.rate_frames;
    return ((int64_t)index * sink->settings.rate_seconds * ticks_per_second + frames / 2) / frames;
}

void sink_warn_if_too_fast(const Sink *sink) {
    enum { FASTEST_RATE = 90 }; // a delay of 10 ms or less is shown for 100
    if (sink->settings.rate_frames > (int64_t)FASTEST_RATE * sink->settings.rate_seconds) {
        sink_warn(sink,
                  "browsers slow down an animation of more than %d frames a second; lower 'fps'",
                  FASTEST_RATE);
    }
}
