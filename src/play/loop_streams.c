#include "play/loop_streams.h"

static const FrameStream *find_twin(const Frame *frame, const FrameStream *stream) {
    for (size_t i = 0; i < frame->streams.count && stream->attached; i++) {
        const FrameStream *other = &frame->streams.items[i];
        if (other->attached && other->source == stream->source && other->from == stream->from) {
            return other;
        }
    }
    return NULL;
}

static StreamNode node_between(StreamNode a, StreamNode b, double share) {
    return (StreamNode){vec2_lerp(a.at, b.at, share), vec2_lerp(a.velocity, b.velocity, share),
                        maths_lerp(a.width, b.width, share), maths_lerp(a.born, b.born, share),
                        color_mix(a.color, b.color, share)};
}

// A stream of one of the two frames, on its way into the blended one.
typedef struct Strand {
    const Frame *frame;
    const FrameStream *stream;
    const Frame *out;
    double delay; // added to its times
} Strand;

// `along` is a share of the time for which its front end has been falling. Its source end moves
// with a vessel that the blend has moved.
static StreamNode node_along(const Strand *strand, double along) {
    const FrameStream *stream = strand->stream;
    const StreamNode *nodes = strand->frame->nodes.items + stream->nodes.first;
    const uint32_t last = stream->nodes.count - 1;
    const double born = maths_lerp(nodes[0].born, nodes[last].born, along);
    uint32_t next = 1;
    while (next < last && nodes[next].born > born) {
        next++;
    }
    const double gap = nodes[next - 1].born - nodes[next].born;
    StreamNode node =
        node_between(nodes[next - 1], nodes[next],
                     gap > 0 ? maths_clamp((nodes[next - 1].born - born) / gap, 0, 1) : along);
    if (stream->attached && stream->source != STREAM_TAP && stream->source != STREAM_PIPE) {
        const Vec2 own = pose_to_own(strand->frame->vessels.items[stream->from].pose, nodes[0].at);
        const Vec2 source = pose_to_world(strand->out->vessels.items[stream->from].pose, own);
        node.at = vec2_along(node.at, vec2_sub(source, nodes[0].at), 1 - along);
    }
    node.born += strand->delay;
    return node;
}

static void add_stream(const Strand *a, const Strand *b, double share, double weight, Frame *out) {
    FrameStream stream = *(share < 0.5 ? a : b)->stream;
    const uint32_t counts[] = {a->stream->nodes.count, b->stream->nodes.count};
    stream.nodes = (Slice){(uint32_t)out->nodes.count, counts[counts[1] > counts[0]]};
    for (uint32_t i = 0; i < stream.nodes.count; i++) {
        const double along = (double)i / (stream.nodes.count - 1);
        StreamNode node = node_between(node_along(a, along), node_along(b, along), share);
        node.width *= weight;
        ARRAY_PUSH(&out->nodes, node);
    }
    ARRAY_PUSH(&out->streams, stream);
}

void loop_streams_blend(const Frame *a, const Frame *b, double share, Frame *out) {
    const double delay = a->time - b->time;
    for (size_t i = 0; i < a->streams.count; i++) {
        const Strand own = {a, &a->streams.items[i], out, 0};
        const Strand twin = {b, find_twin(b, own.stream), out, delay};
        add_stream(&own, twin.stream ? &twin : &own, share, twin.stream ? 1 : 1 - share, out);
    }
    for (size_t i = 0; i < b->streams.count; i++) {
        const Strand other = {b, &b->streams.items[i], out, delay};
        if (!find_twin(a, other.stream)) {
            add_stream(&other, &other, share, share, out);
        }
    }
}
