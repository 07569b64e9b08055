#include "sim/stream/jet.h"

#include "sim/tilt/surface.h"

Parcel jet_launch(const Jet *jet, const Airspace *air, const Nozzle *nozzle, Portion portion) {
    const Spout *spout = &nozzle->spout;
    const Vec2 at = pose_to_world(nozzle->pose, spout->at);
    // From a near standstill a true jet necks in at once, so it thins as a faster one would.
    const double pace = spout->speed * spout->speed + air->moment->gravity * nozzle->size * 0.5;
    return (Parcel){
        .portion = portion,
        .before = at,
        .at = at,
        .velocity =
            vec2_along(nozzle->velocity, pose_turn(nozzle->pose, spout->direction), spout->speed),
        .born = air->moment->time,
        .width = spout->width,
        .pace = maths_max(pace, 1),
        .ledge = spout->speed > 0 ? maths_clamp(spout->ledge / spout->speed, 0, 0.25) : 0,
        .mobility = liquid_mobility(&air->scene->liquids.items[portion.liquid]),
        .linked = jet->state.attached || jet->state.fed,
        .from = jet->source == STREAM_TAP ? SCENE_NONE : jet->from,
        .bound = (uint32_t)nozzle->bound,
        .inside = SCENE_NONE,
        .near = SCENE_NONE};
}

Parcel *jet_append(Jet *jet, const Nozzle *nozzle, Parcel parcel) {
    JetState *state = &jet->state;
    if (!state->fed) {
        state->before = state->attached ? state->nozzle.spout : nozzle->spout;
        state->nozzle = *nozzle;
    }
    ARRAY_PUSH(&jet->parcels, parcel);
    return &jet->parcels.items[jet->parcels.count - 1];
}

void jet_tidy(Jet *jet, const Airspace *air) {
    Parcel *parcels = jet->parcels.items;
    size_t kept = 0;
    for (size_t i = 0; i < jet->parcels.count; i++) {
        const bool newest = i + 1 == jet->parcels.count;
        const bool ends_stream =
            newest ? jet->state.attached != 0
                   : parcels[i + 1].linked && parcels[i + 1].state == PARCEL_FALLING;
        if (parcels[i].state != PARCEL_FALLING && !ends_stream) {
            if (!newest) {
                parcels[i + 1].linked = false;
            }
            continue;
        }
        Parcel *parcel = &parcels[kept++];
        if (parcel != &parcels[i]) {
            *parcel = parcels[i];
        }
        if (parcel->state != PARCEL_FALLING) {
            parcel->before = parcel->at;
            parcel->landing = 0;
            if (parcel->inside != SCENE_NONE) {
                const TankState *state = &air->tanks[parcel->inside].state;
                parcel->at = pose_to_world(state->to, pose_to_own(state->from, parcel->at));
            }
        }
    }
    jet->parcels.count = kept;
}

Volume jet_volume(const Jet *jet) {
    Volume volume = 0;
    for (size_t i = 0; i < jet->parcels.count; i++) {
        volume += jet->parcels.items[i].portion.volume;
    }
    return volume;
}

// One run while it is being gathered, from the source on.
typedef struct Run {
    FrameStream stream;
    Frame *frame;
} Run;

static void add_node(Run *run, StreamNode node) {
    Frame *frame = run->frame;
    if (run->stream.nodes.count > 0) {
        StreamNode *last = &frame->nodes.items[frame->nodes.count - 1];
        // Nodes that nearly coincide would give the line no direction.
        if (vec2_distance(last->at, node.at) <= 0.02 * node.width) {
            *last = run->stream.nodes.count > 1 ? node : *last;
            return;
        }
    }
    ARRAY_PUSH(&frame->nodes, node);
    run->stream.nodes.count++;
}

static void end_run(Run *run) {
    if (run->stream.nodes.count > 1) {
        ARRAY_PUSH(&run->frame->streams, run->stream);
    } else {
        run->frame->nodes.count = run->stream.nodes.first;
    }
    run->stream.attached = run->stream.landed = false;
    run->stream.nodes = (Span){(uint32_t)run->frame->nodes.count, 0};
}

// Waves and a moving level are not where they were when the parcel landed. Returns whether the node
// is on the surface, having put it there.
static bool meet_surface(const Run *run, const Parcel *parcel, bool landed, StreamNode *node) {
    const Frame *frame = run->frame;
    if (parcel->inside == SCENE_NONE || frame->vessels.items[parcel->inside].layers.count == 0) {
        return false;
    }
    const double depth =
        surface_level_at(frame, parcel->inside, node->at) - vec2_dot(node->at, frame->up);
    if (depth < 0 && !(landed && parcel->state == PARCEL_ON_SURFACE)) {
        return false;
    }
    if (run->stream.nodes.count > 0 && depth > 0) {
        const Vec2 last = frame->nodes.items[frame->nodes.count - 1].at;
        const double dropped = vec2_dot(vec2_sub(last, node->at), frame->up);
        node->at = dropped > depth ? vec2_lerp(node->at, last, depth / dropped) : last;
    }
    const double left =
        surface_level_at(frame, parcel->inside, node->at) - vec2_dot(node->at, frame->up);
    node->at = vec2_along(node->at, frame->up, left);
    return true;
}

void jet_snapshot(const Jet *jet, const Scene *scene, Pose pose, double blend, Frame *frame) {
    Run run = {
        {.source = jet->source, .from = jet->from, .nodes = {(uint32_t)frame->nodes.count, 0}},
        frame};
    const JetState *state = &jet->state;
    if (state->attached && jet->parcels.count > 0) {
        const Parcel *newest = &jet->parcels.items[jet->parcels.count - 1];
        const Spout *now = &state->nozzle.spout;
        const Vec2 direction = vec2_lerp(state->before.direction, now->direction, blend);
        run.stream.attached = true;
        add_node(&run,
                 (StreamNode){pose_to_world(pose, vec2_lerp(state->before.at, now->at, blend)),
                              vec2_scale(pose_turn(pose, direction), now->speed),
                              maths_lerp(state->before.width, now->width, blend), frame->time,
                              portion_color(scene, &newest->portion, frame->time)});
    }
    for (size_t i = jet->parcels.count; i-- > 0;) {
        const Parcel *parcel = &jet->parcels.items[i];
        const bool stopped = parcel->state != PARCEL_FALLING;
        const bool landed = stopped && blend >= parcel->landing;
        const double share =
            stopped && parcel->landing > 0 ? maths_min(blend / parcel->landing, 1) : blend;
        StreamNode node = {vec2_lerp(parcel->before, parcel->at, share), parcel->velocity,
                           parcel_width(parcel), parcel->born,
                           portion_color(scene, &parcel->portion, frame->time)};
        const bool afloat = meet_surface(&run, parcel, landed, &node);
        add_node(&run, node);
        run.stream.into = parcel->inside;
        run.stream.liquid = parcel->portion.liquid;
        run.stream.landed = afloat || (landed && parcel->state != PARCEL_GONE);
        if (afloat || landed || !parcel->linked || i == 0) {
            end_run(&run);
        }
    }
}

void jet_archive(Jet *jet, Archive *archive) {
    ARCHIVE_VALUE(archive, jet->state);
    ARCHIVE_ARRAY(archive, &jet->parcels);
}
