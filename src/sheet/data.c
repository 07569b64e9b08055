#include "sheet/data.h"

#include <stdio.h>
#include <string.h>

#include "base/emit.h"
#include "draw/shape/stream_owner.h"
#include "scene/spill.h"
#include "sheet/events.h"
#include "trace/print.h"

enum { SPILL_STEPS = 100 };

static bool shows(const void *data, uint32_t object) {
    return clip_shows(((const ClipData *)data)->clip, object);
}

static Vec2 project(const void *data, const Frame *frame, Vec2 point) {
    return lens_project(((const ClipData *)data)->lens, frame, point);
}

static void put_streams(const ClipData *data, const Frame *frame, Text *out) {
    const Scene *scene = data->lens.scene;
    emit_open(out, "streams", '[');
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        const StreamNode *nodes = frame->nodes.items + stream->nodes.first;
        if (!shows(data, stream_object(scene, stream))) {
            continue;
        }
        emit_open(out, NULL, '{');
        emit_string(out, "from", events_source_name(scene, stream));
        emit_string(out, "liquid", scene->liquids.items[stream->liquid].name);
        trace_sheet_point(out, "start", project(data, frame, nodes[0].at));
        trace_sheet_point(out, "end", project(data, frame, nodes[stream->nodes.count - 1].at));
        trace_sheet_number(out, "width", nodes[0].width * lens_pixels_per_cm(data->lens, frame));
        emit_close(out, '}');
    }
    emit_close(out, ']');
}

static void put_head(ClipData *data, const Frame *first) {
    const Clip *clip = data->clip->clip;
    const Rational rate = clip_rate(data->lens.scene, clip);
    char fps[32];
    snprintf(fps, sizeof fps, "%.9g", (double)rate.numerator / rate.denominator);
    emit_line(&data->head, 6);
    emit_value(&data->head, "fps", fps);
    emit_value(&data->head, "loop", clip->loop ? "true" : "false");
    trace_sheet_point(&data->head, "size", vec2(data->lens.width, data->lens.height));
    trace_sheet_number(&data->head, "pixels_per_cm", lens_pixels_per_cm(data->lens, first));
    emit_value(&data->head, "vars", data->variant->vars);
}

void data_add_frame(ClipData *data, const Frame *frame) {
    Text *out = &data->frames;
    if (data->count == 0) {
        put_head(data, frame);
    }
    SCOPED_BY(arena_free) Arena arena = {0};
    emit_line(out, 8);
    emit_open(out, NULL, '{');
    emit_string(out, "name", sheet_frame_name(&arena, data->clip->name, data->count));
    trace_sheet(data->lens.scene, frame, &(TraceView){data, shows, project}, out);
    put_streams(data, frame, out);
    emit_close(out, '}');
    events_note(data, frame);
    data->time = frame->time;
    data->count++;
}

static void put_list(Text *out, const char *key, const Text *items) {
    emit_line(out, 6);
    emit_open(out, key, '[');
    text_append(out, items->items, items->count);
    emit_close_line(out, 6, ']');
}

void data_finish(ClipData *data, const char *vessels, Text *out) {
    if (data->count > 0) {
        emit_line(out, 4);
        emit_open(out, data->clip->name, '{');
        emit_value(out, NULL, data->head.items);
        emit_line(out, 6);
        emit_value(out, "vessels", vessels);
        put_list(out, "events", &data->events);
        put_list(out, "frames", &data->frames);
        emit_close_line(out, 4, '}');
    }
    ARRAY_FREE(&data->head);
    ARRAY_FREE(&data->frames);
    ARRAY_FREE(&data->events);
    ARRAY_FREE(&data->running);
}

static Volume volume_at(const Glassware *shape, int32_t step) {
    return step == SPILL_STEPS ? shape->capacity
                               : volume_from_ml(volume_ml(shape->capacity) * step / SPILL_STEPS);
}

static void put_spill(const Glassware *shape, Lip lip, Text *out) {
    emit_line(out, 10);
    emit_open(out, lip == LIP_LEFT ? "spills_left" : "spills_right", '[');
    for (int32_t step = 0; step <= SPILL_STEPS; step++) {
        trace_sheet_number(out, NULL, spill_angle(shape, volume_at(shape, step), lip));
    }
    emit_close(out, ']');
}

static void put_shape(const Glassware *shape, Text *out) {
    emit_open(out, NULL, '{');
    trace_sheet_number(out, "capacity", volume_ml(shape->capacity));
    trace_sheet_point(out, "left_lip", spill_lip(shape, LIP_LEFT));
    trace_sheet_point(out, "right_lip", spill_lip(shape, LIP_RIGHT));
    if (!shape->closed) {
        put_spill(shape, LIP_LEFT, out);
        put_spill(shape, LIP_RIGHT, out);
    }
    emit_line(out, 10);
    emit_open(out, "levels", '[');
    for (int32_t step = 0; step <= SPILL_STEPS; step++) {
        const double ml = volume_ml(volume_at(shape, step));
        trace_sheet_number(out, NULL, cavity_level(&shape->cavity, vec2(0, 1), ml));
    }
    emit_close(out, ']');
    emit_close(out, '}');
}

void data_vessels(const Scene *scene, const VariantClip *clip, Text *out) {
    // The glasses of a tower have one shape.
    const Glassware *described = NULL;
    SCOPED Text shape = {0};
    emit_open(out, NULL, '{');
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const Vessel *vessel = &scene->vessels.items[i];
        if (!clip_shows(clip, vessel->object)) {
            continue;
        }
        if (vessel->shape != described) {
            shape.count = 0;
            put_shape(described = vessel->shape, &shape);
        }
        emit_line(out, 8);
        emit_value(out, vessel->name, shape.items);
    }
    emit_close_line(out, 6, '}');
}

void data_file(double scale, const char *clips, Text *out) {
    char digits[32];
    snprintf(digits, sizeof digits, "%g", scale);
    emit_open(out, NULL, '{');
    emit_line(out, 2);
    emit_value(out, "version", "1");
    emit_line(out, 2);
    emit_value(out, "scale", digits);
    emit_line(out, 2);
    emit_open(out, "clips", '{');
    emit_value(out, NULL, clips);
    emit_close_line(out, 2, '}');
    emit_close_line(out, 0, '}');
    text_append(out, "\n", 1);
}

static const char FILE_START[] = "{\n  \"version\": 1,\n  \"scale\": ";

bool data_is_ours(const char *text) {
    return strncmp(text, FILE_START, strlen(FILE_START)) == 0 &&
           strstr(text, "\"pixels_per_cm\": ");
}
