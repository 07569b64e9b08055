#include "sheet/events.h"

#include "base/emit.h"
#include "draw/shape/stream_owner.h"
#include "scene/pour.h"
#include "trace/print.h"

static const double INSTANT = 1e-6;

const char *events_source_name(const Scene *scene, const FrameStream *stream) {
    return stream->source == STREAM_TAP || stream->source == STREAM_PIPE
               ? scene->objects.items[stream_object(scene, stream)].name
               : scene->vessels.items[stream->from].name;
}

static void put_event(ClipData *data, const char *kind, const char *from, uint32_t into) {
    Text *out = &data->events;
    emit_line(out, 8);
    emit_open(out, NULL, '{');
    trace_sheet_number(out, "frame", (double)data->count);
    emit_string(out, "event", kind);
    emit_string(out, "from", from);
    if (into != FRAME_NONE) {
        emit_string(out, "into", data->lens.scene->vessels.items[into].name);
    }
    emit_close(out, '}');
}

// On the border of two clips, what ends belongs to the earlier and what starts to the later.
static bool happens_now(const ClipData *data, const Frame *frame, double time, bool ends) {
    const Scene *scene = data->lens.scene;
    const Clip *clip = data->clip->clip;
    const double slack = ends ? INSTANT : -INSTANT;
    const double from = scene_simulated_time(scene, clip->from) + clip->warmup + slack;
    const double to = scene_simulated_time(scene, clip->to) + clip->warmup + slack;
    const bool last = (int64_t)data->count + 1 == clip_frame_count(scene, clip);
    return time > (data->count == 0 ? from : data->time + INSTANT) &&
           time <= (last ? to : frame->time + INSTANT);
}

static void note_actions(ClipData *data, const Frame *frame) {
    static const struct {
        const char *kind;
        PourPhase phase;
    } STAGES[] = {{"action_start", POUR_LIFT},
                  {"pour_start", POUR_FLOW},
                  {"pour_end", POUR_RETURN},
                  {"action_end", POUR_PHASES}};
    const Scene *scene = data->lens.scene;
    for (size_t i = 0; i < scene->pours.count; i++) {
        const Pour *pour = &scene->pours.items[i];
        for (size_t k = 0; k < COUNT_OF(STAGES); k++) {
            const PourPhase phase = STAGES[k].phase;
            if (happens_now(data, frame, pour_phase_start(pour, phase), phase > POUR_FLOW)) {
                put_event(data, STAGES[k].kind, scene->vessels.items[pour->from].name, pour->into);
            }
        }
    }
}

static FrameStream *find_running(const ClipData *data, const FrameStream *stream) {
    for (size_t i = 0; i < data->running.count; i++) {
        FrameStream *known = &data->running.items[i];
        if (known->source == stream->source && known->from == stream->from) {
            return known;
        }
    }
    return NULL;
}

// A stream lasts from when it leaves its source until the last of it has fallen. One that runs in
// the first frame started before the clip did.
static void note_streams(ClipData *data, const Frame *frame) {
    const Scene *scene = data->lens.scene;
    for (size_t i = 0; i < data->running.count; i++) {
        data->running.items[i].nodes.count = 0;
    }
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        FrameStream *known = find_running(data, stream);
        const bool starts = !known, lands = stream->landed && !(known && known->landed);
        if (known) {
            known->nodes = stream->nodes;
            known->landed = known->landed || lands;
        } else {
            ARRAY_PUSH(&data->running, *stream);
        }
        if (starts && data->count > 0) {
            put_event(data, "stream_start", events_source_name(scene, stream), FRAME_NONE);
        }
        if (lands && data->count > 0) {
            put_event(data, "stream_land", events_source_name(scene, stream), stream->into);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < data->running.count; i++) {
        const FrameStream stream = data->running.items[i];
        if (stream.nodes.count > 0) {
            data->running.items[kept++] = stream;
        } else {
            put_event(data, "stream_end", events_source_name(scene, &stream), FRAME_NONE);
        }
    }
    data->running.count = kept;
}

void events_note(ClipData *data, const Frame *frame) {
    note_actions(data, frame);
    note_streams(data, frame);
}
