#include "render/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/escape.h"

enum { MILLION = 1000000, LEDGER_FIELDS = 5, VESSEL_FIELDS = 7 };
_Static_assert(VOLUME_PER_ML == MILLION, "a volume is its own millionths of a millilitre");

// A measure in millionths.
typedef int64_t Fixed;

static const char *const LEDGER_NAMES[LEDGER_FIELDS] = {"supplied", "held", "falling", "particles",
                                                        "lost"};
static const char *const VESSEL_NAMES[VESSEL_FIELDS] = {"angle", "capacity", "volume", "fill",
                                                        "level", "height",   "slope"};

static Fixed fixed(double value) {
    return (Fixed)round(maths_clamp(value * MILLION, -9e18, 9e18));
}

static void measure_ledger(Ledger ledger, Fixed *values) {
    const Fixed all[LEDGER_FIELDS] = {ledger.supplied, ledger.held, ledger.falling,
                                      ledger.particles, ledger.lost};
    memcpy(values, all, sizeof all);
}

static void measure_vessel(const Scene *scene, const Frame *frame, size_t index, Fixed *values) {
    const FrameVessel *vessel = &frame->vessels.items[index];
    const Volume capacity = scene->vessels.items[index].shape->capacity;
    const Fixed all[VESSEL_FIELDS] = {
        fixed(vessel->pose.angle),
        capacity,
        vessel->volume,
        capacity > 0 ? fixed((double)vessel->volume / (double)capacity) : 0,
        fixed(vessel->level),
        fixed(vessel->height),
        fixed(vessel->slope),
    };
    memcpy(values, all, sizeof all);
}

static void put(Text *out, const char *text) {
    text_append(out, text, strlen(text));
}

static void put_fixed(Text *out, const char *before, Fixed value) {
    const uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    char digits[32];
    snprintf(digits, sizeof digits, "%s%" PRIu64 ".%06" PRIu64, value < 0 ? "-" : "",
             size / MILLION, size % MILLION);
    put(out, before);
    put(out, digits);
}

static const char *body_name(const Scene *scene, size_t index) {
    return scene->objects.items[scene->bodies.items[index].object].name;
}

static void json_members(Text *out, const char *const *names, const Fixed *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put(out, i > 0 ? ", \"" : "\"");
        put(out, names[i]);
        put_fixed(out, "\": ", values[i]);
    }
}

// Leaves the object open.
static void json_place(Text *out, size_t index, const char *name, Vec2 at) {
    put(out, index > 0 ? ", " : "");
    escape_json(out, name);
    put_fixed(out, ": {\"at\": [", fixed(at.x));
    put_fixed(out, ", ", fixed(at.y));
    put(out, "], ");
}

static void json_vessel(const Scene *scene, const Frame *frame, size_t index, Text *out) {
    const FrameVessel *vessel = &frame->vessels.items[index];
    Fixed values[VESSEL_FIELDS];
    measure_vessel(scene, frame, index, values);
    json_place(out, index, scene->vessels.items[index].name, vessel->pose.origin);
    json_members(out, VESSEL_NAMES, values, VESSEL_FIELDS);
    put(out, ", \"layers\": [");
    for (uint32_t i = 0; i < vessel->layers.count; i++) {
        const FrameLayer *layer = &frame->layers.items[vessel->layers.first + i];
        put(out, i > 0 ? ", {\"liquid\": " : "{\"liquid\": ");
        escape_json(out, scene->liquids.items[layer->liquid].name);
        put_fixed(out, ", \"volume\": ", layer->volume);
        put_fixed(out, ", \"level\": ", fixed(layer->level));
        put(out, "}");
    }
    put(out, "]}");
}

static void json_points(const Frame *frame, Text *out) {
    put(out, ", \"points\": [");
    for (size_t i = 0; i < frame->particles.count; i++) {
        const FrameParticle *particle = &frame->particles.items[i];
        put_fixed(out, i > 0 ? ", [" : "[", fixed(particle->x));
        put_fixed(out, ", ", fixed(particle->y));
        put_fixed(out, ", ", fixed(particle->vx));
        put_fixed(out, ", ", fixed(particle->vy));
        put(out, "]");
    }
    put(out, "]");
}

void trace_json(const Scene *scene, const Frame *frame, bool points, Text *out) {
    text_format(out, "{\"frame\": %" PRId64, frame->number);
    put_fixed(out, ", \"time\": ", fixed(frame->time));
    put_fixed(out, ", \"video_time\": ", fixed(frame->video_time));
    text_format(out, ", \"hash\": \"%016" PRIx64 "\", \"ledger\": {", frame->hash);
    Fixed ledger[LEDGER_FIELDS];
    measure_ledger(frame->ledger, ledger);
    json_members(out, LEDGER_NAMES, ledger, LEDGER_FIELDS);
    put(out, "}, \"vessels\": {");
    for (size_t i = 0; i < frame->vessels.count; i++) {
        json_vessel(scene, frame, i, out);
    }
    put(out, "}, \"bodies\": {");
    for (size_t i = 0; i < frame->bodies.count; i++) {
        json_place(out, i, body_name(scene, i), frame->bodies.items[i].origin);
        put_fixed(out, "\"angle\": ", fixed(frame->bodies.items[i].angle));
        put(out, "}");
    }
    text_format(out, "}, \"particles\": {\"count\": %zu", frame->particles.count);
    if (points) {
        json_points(frame, out);
    }
    put(out, "}}\n");
}

// Appends it as the next cell, and frees it.
static void csv_text(Text *out, char *text) {
    put(out, ",");
    escape_csv(out, text ? text : "");
    mem_free(text);
}

static void csv_columns(Text *out, const char *owner, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        csv_text(out, mem_format("%s.%s", owner, names[i]));
    }
}

static void csv_values(Text *out, const Fixed *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_fixed(out, ",", values[i]);
    }
}

void trace_csv_header(const Scene *scene, Text *out) {
    static const char *const POSE_NAMES[] = {"x", "y", "angle"};
    put(out, "frame,time,video_time,hash");
    csv_columns(out, "ledger", LEDGER_NAMES, LEDGER_FIELDS);
    put(out, ",particles.count");
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const char *name = scene->vessels.items[i].name;
        csv_columns(out, name, POSE_NAMES, 2);
        csv_columns(out, name, VESSEL_NAMES, VESSEL_FIELDS);
        csv_text(out, mem_format("%s.layers", name));
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        csv_columns(out, body_name(scene, i), POSE_NAMES, 3);
    }
    put(out, "\n");
}

static void csv_vessel(const Scene *scene, const Frame *frame, size_t index, Text *out) {
    const FrameVessel *vessel = &frame->vessels.items[index];
    Fixed values[2 + VESSEL_FIELDS] = {fixed(vessel->pose.origin.x), fixed(vessel->pose.origin.y)};
    measure_vessel(scene, frame, index, values + 2);
    csv_values(out, values, COUNT_OF(values));
    Text layers = {0};
    for (uint32_t i = 0; i < vessel->layers.count; i++) {
        const FrameLayer *layer = &frame->layers.items[vessel->layers.first + i];
        put(&layers, i > 0 ? " | " : "");
        put(&layers, scene->liquids.items[layer->liquid].name);
        put_fixed(&layers, " ", layer->volume);
    }
    csv_text(out, layers.items);
}

void trace_csv(const Scene *scene, const Frame *frame, Text *out) {
    text_format(out, "%" PRId64, frame->number);
    put_fixed(out, ",", fixed(frame->time));
    put_fixed(out, ",", fixed(frame->video_time));
    csv_text(out, mem_format("%016" PRIx64, frame->hash));
    Fixed ledger[LEDGER_FIELDS];
    measure_ledger(frame->ledger, ledger);
    csv_values(out, ledger, LEDGER_FIELDS);
    text_format(out, ",%zu", frame->particles.count);
    for (size_t i = 0; i < frame->vessels.count; i++) {
        csv_vessel(scene, frame, i, out);
    }
    for (size_t i = 0; i < frame->bodies.count; i++) {
        const Pose pose = frame->bodies.items[i];
        const Fixed values[] = {fixed(pose.origin.x), fixed(pose.origin.y), fixed(pose.angle)};
        csv_values(out, values, COUNT_OF(values));
    }
    put(out, "\n");
}
