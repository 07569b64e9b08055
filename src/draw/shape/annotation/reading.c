#include "draw/shape/annotation/reading.h"

#include <inttypes.h>

static const FrameLayer *layer_of(const Frame *frame, Gauge gauge) {
    const Span layers = frame->vessels.items[gauge.index].layers;
    return gauge.layer < layers.count ? &frame->layers.items[layers.first + gauge.layer] : NULL;
}

static double measure_vessel(const Scene *scene, const Frame *frame, Gauge gauge) {
    const Vessel *planned = &scene->vessels.items[gauge.index];
    const FrameVessel *vessel = &frame->vessels.items[gauge.index];
    const FrameLayer *layer = layer_of(frame, gauge);
    const Volume capacity = planned->shape->capacity;
    const double values[GAUGE_OWN] = {
        [GAUGE_X] = vessel->pose.origin.x,
        [GAUGE_Y] = vessel->pose.origin.y,
        [GAUGE_ANGLE] = vessel->pose.angle,
        [GAUGE_CAPACITY] = volume_ml(capacity),
        [GAUGE_VOLUME] = volume_ml(vessel->volume),
        [GAUGE_FILL] = capacity > 0 ? (double)vessel->volume / (double)capacity : 0,
        [GAUGE_LEVEL] = vessel->level,
        [GAUGE_HEIGHT] = vessel->height,
        [GAUGE_HEIGHT_SHARE] = vessel->height / box_size(planned->shape->bounds).y,
        [GAUGE_SLOPE] = vessel->slope,
        [GAUGE_ROW] = planned->row,
        [GAUGE_COLUMN] = planned->column,
        [GAUGE_LAYER_COUNT] = vessel->layers.count,
        [GAUGE_LAYER_VOLUME] = layer ? volume_ml(layer->volume) : 0,
        [GAUGE_LAYER_LEVEL] = layer ? layer->level : NAN,
    };
    return values[gauge.kind];
}

static double measure(const Scene *scene, const Frame *frame, Gauge gauge) {
    if (gauge.kind >= GAUGE_X) {
        return measure_vessel(scene, frame, gauge);
    }
    const Pose body = gauge.kind >= GAUGE_BODY_X ? frame->bodies.items[gauge.index] : (Pose){0};
    const double values[GAUGE_X] = {
        [GAUGE_FRAME] = (double)frame->number,
        [GAUGE_TIME] = frame->time,
        [GAUGE_VIDEO_TIME] = frame->video_time,
        [GAUGE_SUPPLIED] = volume_ml(frame->ledger.supplied),
        [GAUGE_HELD] = volume_ml(frame->ledger.held),
        [GAUGE_FALLING] = volume_ml(frame->ledger.falling),
        [GAUGE_IN_PARTICLES] = volume_ml(frame->ledger.particles),
        [GAUGE_LOST] = volume_ml(frame->ledger.lost),
        [GAUGE_PARTICLE_COUNT] = (double)frame->particles.count,
        [GAUGE_BODY_X] = body.origin.x,
        [GAUGE_BODY_Y] = body.origin.y,
        [GAUGE_BODY_ANGLE] = body.angle,
    };
    return values[gauge.kind];
}

static double read_number(const Stage *stage, Gauge gauge) {
    return round(measure(stage->scene, stage->source, gauge) * 1e6) / 1e6;
}

static void write_word(const Stage *stage, Gauge gauge, Text *out) {
    const Frame *frame = stage->source;
    if (gauge.kind == GAUGE_HASH) {
        text_format(out, "%016" PRIx64, frame->hash);
        return;
    }
    const FrameLayer *layer = layer_of(frame, gauge);
    text_format(out, "%s", layer ? stage->scene->liquids.items[layer->liquid].name : "–");
}

Stage reading_stage(const Scene *scene, const Frame *frame) {
    return (Stage){.scene = scene,
                   .time = frame->time,
                   .video_time = frame->video_time,
                   .read = read_number,
                   .write = write_word,
                   .source = frame};
}

Stage reading_of(const Shaper *shaper) {
    Stage stage = reading_stage(shaper->scene, shaper->frame);
    stage.view = shaper->view;
    return stage;
}

double reading_sample_time(const Scene *scene, size_t row) {
    return scene->duration * (double)row / (scene->annotations->samples - 1);
}
