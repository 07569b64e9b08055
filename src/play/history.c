#include "play/history.h"

#include <string.h>

#include "draw/shape/annotation/reading.h"

bool history_frame(History *history, const Scene *scene, FrameSource *source, void *context,
                   double time, Frame *frame, Error *error) {
    const Annotations *annotations = scene->annotations;
    size_t rows = annotations->surveyed ? annotations->samples : 0;
    while (rows < annotations->samples && reading_sample_time(scene, rows) < time) {
        rows++;
    }
    for (; history->rows < rows; history->rows++) {
        if (!source(context, reading_sample_time(scene, history->rows), frame, error)) {
            return false;
        }
        const Stage stage = reading_stage(scene, frame);
        for (size_t i = 0; i < annotations->columns.count; i++) {
            ARRAY_PUSH(&history->values, stage_value(&stage, annotations->columns.items[i]));
        }
    }
    if (!source(context, time, frame, error)) {
        return false;
    }
    if (rows > 0) {
        ARRAY_RESIZE(&frame->history, rows * annotations->columns.count);
        memcpy(frame->history.items, history->values.items, frame->history.count * sizeof(double));
    }
    return true;
}

void history_free(History *history) {
    ARRAY_FREE(&history->values);
}
