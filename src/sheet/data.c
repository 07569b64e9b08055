#include "sheet/data.h"

#include <string.h>

#include "base/escape.h"
#include "scene/spill.h"
#include "sheet/events.h"

enum { SPILL_STEPS = 100 };

// Rounded here, so that no "-0" is printed.
static void put_number(Text *out, const char *before, double value) {
    text_format(out, "%s%.12g", before, round(value * 1e4) / 1e4 + 0.0);
}

static void put_point(Text *out, const char *before, Vec2 point) {
    text_format(out, "%s", before);
    put_number(out, "[", point.x);
    put_number(out, ", ", point.y);
    text_format(out, "]");
}

static void put_name(Text *out, const char *before, const char *name) {
    text_format(out, "%s", before);
    escape_json(out, name);
}

static double level_row(Lens lens, const Frame *frame, Vec2 near, double level) {
    const Vec2 point = vec2_along(near, frame->up, level - vec2_dot(near, frame->up));
    return lens_project(lens, frame, point).y;
}

static void put_vessel(Lens lens, const Frame *frame, size_t index, Text *out) {
    const Shape *shape = lens.scene->vessels.items[index].shape;
    const FrameVessel *vessel = &frame->vessels.items[index];
    const Pose pose = vessel->pose;
    const Vec2 left = pose_to_world(pose, spill_lip(shape, LIP_LEFT));
    const Vec2 right = pose_to_world(pose, spill_lip(shape, LIP_RIGHT));
    const bool tips_left = vec2_dot(left, frame->up) <= vec2_dot(right, frame->up);
    const double capacity = maths_max(volume_ml(shape->capacity), 1e-9);
    put_point(out, ": {\"at\": ", lens_project(lens, frame, pose.origin));
    put_number(out, ", \"angle\": ", pose.angle);
    put_point(out, ", \"lip\": ", lens_project(lens, frame, tips_left ? left : right));
    put_point(out, ", \"left_lip\": ", lens_project(lens, frame, left));
    put_point(out, ", \"right_lip\": ", lens_project(lens, frame, right));
    put_number(out, ", \"fill\": ", volume_ml(vessel->volume) / capacity);
    put_number(out, ", \"level\": ", level_row(lens, frame, pose.origin, vessel->level));
    text_format(out, ", \"layers\": [");
    for (uint32_t i = 0; i < vessel->layers.count; i++) {
        const FrameLayer *layer = &frame->layers.items[vessel->layers.first + i];
        put_name(out, i > 0 ? ", {\"liquid\": " : "{\"liquid\": ",
                 lens.scene->liquids.items[layer->liquid].name);
        text_format(out, ", \"color\": \"#%06x\"", color_pack(layer->color) & 0xffffffU);
        put_number(out, ", \"fill\": ", volume_ml(layer->volume) / capacity);
        put_number(out, ", \"level\": ", level_row(lens, frame, pose.origin, layer->level));
        text_format(out, "}");
    }
    text_format(out, "]}");
}

static void put_streams(const ClipData *data, const Frame *frame, Text *out) {
    const Scene *scene = data->lens.scene;
    text_format(out, ", \"streams\": [");
    for (size_t i = 0, listed = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        const StreamNode *nodes = frame->nodes.items + stream->nodes.first;
        if (!variant_shows(data->variant, events_source_object(scene, stream))) {
            continue;
        }
        put_name(out,
                 listed++ > 0 ? ", {\"from\": " : "{\"from\": ", events_source_name(scene, stream));
        put_name(out, ", \"liquid\": ", scene->liquids.items[stream->liquid].name);
        put_point(out, ", \"start\": ", lens_project(data->lens, frame, nodes[0].at));
        put_point(
            out, ", \"end\": ", lens_project(data->lens, frame, nodes[stream->nodes.count - 1].at));
        put_number(out, ", \"width\": ", nodes[0].width * lens_pixels_per_cm(data->lens, frame));
        text_format(out, "}");
    }
    text_format(out, "]");
}

static void put_head(ClipData *data, const Frame *first) {
    const Clip *clip = data->clip->clip;
    const Rational rate = clip_rate(data->lens.scene, clip);
    put_name(&data->head, "    ", data->clip->name);
    text_format(&data->head, ": {\n      \"fps\": %.9g, \"loop\": %s, \"size\": [%d, %d]",
                (double)rate.numerator / rate.denominator, clip->loop ? "true" : "false",
                data->lens.width, data->lens.height);
    put_number(&data->head, ", \"pixels_per_cm\": ", lens_pixels_per_cm(data->lens, first));
    text_format(&data->head, ", \"vars\": %s", data->variant->vars);
}

void data_add_frame(ClipData *data, const Frame *frame) {
    const Scene *scene = data->lens.scene;
    Text *out = &data->frames;
    if (data->count == 0) {
        put_head(data, frame);
    }
    Arena arena = {0};
    put_name(out, data->count > 0 ? ",\n        {\"name\": " : "\n        {\"name\": ",
             sheet_frame_name(&arena, data->clip->name, data->count));
    arena_free(&arena);
    put_number(out, ", \"time\": ", frame->time);
    text_format(out, ", \"vessels\": {");
    for (size_t i = 0, listed = 0; i < scene->vessels.count; i++) {
        if (variant_shows(data->variant, scene->vessels.items[i].object)) {
            put_name(out, listed++ > 0 ? ", " : "", scene->vessels.items[i].name);
            put_vessel(data->lens, frame, i, out);
        }
    }
    text_format(out, "}");
    put_streams(data, frame, out);
    text_format(out, "}");
    events_note(data, frame);
    data->time = frame->time;
    data->count++;
}

void data_finish(ClipData *data, const char *vessels, Text *out) {
    if (data->count > 0) {
        text_format(out,
                    "%s,\n      \"vessels\": %s,\n      \"events\": [%s\n      ],\n"
                    "      \"frames\": [%s\n      ]\n    }",
                    data->head.items, vessels, data->events.items ? data->events.items : "",
                    data->frames.items);
    }
    ARRAY_FREE(&data->head);
    ARRAY_FREE(&data->frames);
    ARRAY_FREE(&data->events);
    ARRAY_FREE(&data->running);
}

static Volume volume_at(const Shape *shape, int32_t step) {
    return step == SPILL_STEPS ? shape->capacity
                               : volume_from_ml(volume_ml(shape->capacity) * step / SPILL_STEPS);
}

static void put_spill(const Shape *shape, Lip lip, Text *out) {
    text_format(out, "\n          \"%s\": ", lip == LIP_LEFT ? "spills_left" : "spills_right");
    for (int32_t step = 0; step <= SPILL_STEPS; step++) {
        put_number(out, step > 0 ? ", " : "[", spill_angle(shape, volume_at(shape, step), lip));
    }
    text_format(out, "],");
}

static void put_shape(const Shape *shape, Text *out) {
    put_number(out, ": {\"capacity\": ", volume_ml(shape->capacity));
    put_point(out, ", \"left_lip\": ", spill_lip(shape, LIP_LEFT));
    put_point(out, ", \"right_lip\": ", spill_lip(shape, LIP_RIGHT));
    text_format(out, ",");
    if (!shape->closed) {
        put_spill(shape, LIP_LEFT, out);
        put_spill(shape, LIP_RIGHT, out);
    }
    for (int32_t step = 0; step <= SPILL_STEPS; step++) {
        put_number(out, step > 0 ? ", " : "\n          \"levels\": [",
                   cavity_level(&shape->cavity, vec2(0, 1), volume_ml(volume_at(shape, step))));
    }
    text_format(out, "]}");
}

void data_vessels(const Variant *variant, Text *out) {
    const Scene *scene = variant->job.scene;
    // The glasses of a tower have one shape.
    const Shape *described = NULL;
    Text shape = {0};
    text_format(out, "{");
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const Vessel *vessel = &scene->vessels.items[i];
        if (!variant_shows(variant, vessel->object)) {
            continue;
        }
        put_name(out, described ? ",\n        " : "\n        ", vessel->name);
        if (vessel->shape != described) {
            shape.count = 0;
            put_shape(described = vessel->shape, &shape);
        }
        text_append(out, shape.items, shape.count);
    }
    text_format(out, "\n      }");
    ARRAY_FREE(&shape);
}

static const char FILE_START[] = "{\n  \"version\": 1,\n  \"scale\": ";

void data_file(double scale, const char *clips, Text *out) {
    text_format(out, "%s%g,\n  \"clips\": {%s\n  }\n}\n", FILE_START, scale, clips);
}

bool data_is_ours(const char *text) {
    return strncmp(text, FILE_START, strlen(FILE_START)) == 0 &&
           strstr(text, "\"pixels_per_cm\": ");
}
