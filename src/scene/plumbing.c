#include "scene/plumbing.h"

double bore_area(Form form, double depth, double width) {
    return width * (form == FORM_SLAB ? depth : MATHS_PI / 4 * width);
}

static PipeStation between(const PipeStation *pair, double share) {
    return (PipeStation){
        vec2_lerp(pair[0].at, pair[1].at, share), maths_lerp(pair[0].along, pair[1].along, share),
        maths_lerp(pair[0].width, pair[1].width, share), maths_lerp(pair[0].ml, pair[1].ml, share)};
}

static size_t find_piece(const Pipe *pipe, bool by_volume, double wanted) {
    size_t low = 0, high = pipe->middle.count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        const PipeStation *station = &pipe->stations[middle];
        *((by_volume ? station->ml : station->along) <= wanted ? &low : &high) = middle;
    }
    return low;
}

size_t pipe_piece_at_volume(const Pipe *pipe, double ml) {
    return find_piece(pipe, true, ml);
}

static PipeStation find(const Pipe *pipe, bool by_volume, double wanted) {
    const PipeStation *pair = &pipe->stations[find_piece(pipe, by_volume, wanted)];
    const double from = by_volume ? pair[0].ml : pair[0].along;
    const double to = by_volume ? pair[1].ml : pair[1].along;
    return between(pair, to > from ? maths_clamp((wanted - from) / (to - from), 0, 1) : 0);
}

PipeStation pipe_at_length(const Pipe *pipe, double along) {
    return find(pipe, false, along);
}

PipeStation pipe_at_volume(const Pipe *pipe, double ml) {
    return find(pipe, true, ml);
}

PipeStation pipe_nearest(const Pipe *pipe, Vec2 point) {
    PipeStation best = pipe->stations[0];
    for (const PipeStation *pair = pipe->stations; pair + 1 < pipe->stations + pipe->middle.count;
         pair++) {
        const Vec2 near = segment_nearest(pair[0].at, pair[1].at, point);
        if (vec2_distance(near, point) < vec2_distance(best.at, point)) {
            best = between(pair, vec2_distance(pair[0].at, near) / (pair[1].along - pair[0].along));
        }
    }
    return best;
}

Vec2 pipe_outwards(const Pipe *pipe, size_t end) {
    const Vec2 *points = pipe->middle.points, *last = points + pipe->middle.count - 1;
    return vec2_unit(end == 0 ? vec2_sub(points[0], points[1]) : vec2_sub(last[0], last[-1]));
}
