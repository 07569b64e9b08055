#include "draw/shape/above/root.h"

#include "draw/shape/above/surface.h"
#include "draw/shape/nappe.h"
#include "draw/shape/vessel/profile.h"
#include "geom/curve.h"

enum { ROOT_PIECES = 18, MOUTH_SEARCHES = 3 };

// The sine of a mouth's tilt: from where a stream has a root, and where that is whole.
static const double UPRIGHT = 0.1, TIPPED = 0.4;
// In widths of the stream: the furthest that its root spreads from the lip.
static const double BROADEST = 9;

// The liquid's section in the mouth, as it shows.
typedef struct Throat {
    Vec2 lip, far, near; // the last two are the ends of its surface
    Vec2 out, over;      // unit vectors: the way that it runs, and square to that
    Vec2 leaves;         // the way that the far edge of its surface runs
    double spread;       // from 0 to 1: how much of that surface runs into the stream
} Throat;

static double tilt_of(const Shaper *shaper, const FrameStream *stream) {
    Vec2 lips[2];
    nappe_lips(shaper, stream, lips);
    const Vec2 mouth = vec2_unit(
        pose_turn(shaper->frame->vessels.items[stream->from].pose, vec2_sub(lips[1], lips[0])));
    return vec2_dot(mouth, shaper->frame->up);
}

bool root_is_needed(const Shaper *shaper, const FrameStream *stream) {
    return nappe_reach(shaper, stream) > 0 && !shaper->style->pixelated &&
           shaper->frame->vessels.items[stream->from].layers.count > 0 &&
           tilt_of(shaper, stream) > UPRIGHT;
}

bool root_is_in_mouth(const Shaper *shaper, uint32_t vessel) {
    for (size_t i = 0; i < shaper->frame->streams.count; i++) {
        const FrameStream *stream = &shaper->frame->streams.items[i];
        if (stream->from == vessel && stream->nodes.count > 0 && root_is_needed(shaper, stream)) {
            return true;
        }
    }
    return false;
}

Box root_bounds(const Shaper *shaper, const FrameStream *stream) {
    const StreamNode *first = &shaper->frame->nodes.items[stream->nodes.first];
    const Vec2 at = pitch_project(shaper->pitch, first->at, 0);
    const double wall = shaper->scene->vessels.items[stream->from].shape->thickness;
    return box_grow((Box){at, at}, (BROADEST + 2) * first->width + wall + 6 * shaper->line);
}

// A direction of the level frame, as it shows.
static Vec2 seen_way(const Shaper *shaper, const Contents *contents, Vec2 way) {
    return vec2_unit(pitch_project(shaper->pitch, pose_turn(contents->level, way), 0));
}

static Throat throat_of(const Shaper *shaper, const Contents *contents, const Crest *crest,
                        double width) {
    // How far up the mouth the surface is. It may slope, so its height is taken there again.
    double wet = 0;
    for (int32_t i = 0; i < MOUTH_SEARCHES; i++) {
        const double x = crest->lip.x + wet * crest->mouth.x;
        const double head = contents_top(contents, contents->layer_count - 1, x) - crest->lip.y;
        wet = maths_clamp(head / maths_max(crest->mouth.y, UPRIGHT), 0, crest->span);
    }
    // Thick liquid stands far up a wide mouth, and only the last of that belongs to the stream.
    const double tipped = maths_smoothstep(UPRIGHT, TIPPED, crest->mouth.y);
    const double along = maths_min(wet, 0.3 * BROADEST * width * tipped);
    const Vec2 within = vec2_along(vec2_along(crest->lip, crest->mouth, along), crest->back,
                                   1e-3 * crest->thickness);
    const Vec2 upstream =
        vec2_lerp(crest->back, crest->mouth, maths_smoothstep(0, width / 2, wet - along));
    Throat throat = {.lip = surface_point(contents, crest->lip, 0),
                     .far = surface_point(contents, within, -1),
                     .near = surface_point(contents, within, 1),
                     .out = seen_way(shaper, contents, vec2_scale(crest->back, -1)),
                     .over = seen_way(shaper, contents, crest->over)};
    const Vec2 before = surface_point(contents, vec2_along(within, upstream, width / 2), -1);
    const double falls = vec2_dot(vec2_unit(vec2_sub(before, throat.far)), throat.over);
    const Vec2 least = vec2_along(throat.lip, throat.over, maths_min(crest->thickness, width));
    const double reach = maths_max(vec2_distance(least, throat.far), 1e-9);
    throat.spread = maths_min((BROADEST - 1) * width / reach, 1);
    throat.far = vec2_lerp(least, throat.far, throat.spread);
    throat.near = vec2_lerp(least, throat.near, throat.spread);
    // A last film is thinner than the stream that it feeds.
    const double lacking = vec2_dot(vec2_sub(least, throat.far), throat.over);
    throat.far = vec2_along(throat.far, throat.over, 0.6 * maths_max(lacking, 0));
    throat.leaves = vec2_unit(vec2_along(
        throat.out, throat.over,
        crest->faces_up
            ? -throat.spread * maths_clamp(falls / sqrt(maths_max(1 - falls * falls, 0.01)), 0, 1.5)
            : 0));
    return throat;
}

// A rim that cannot be seen through would stand up in front of the liquid, like a chip. So the
// stream leaves from lower down its near side, and hides that.
static void cover_lip(Throat *throat, double thickness, double width) {
    const double lower = maths_max(vec2_dot(vec2_sub(throat->lip, throat->near), throat->over), 0);
    const double drop = maths_min(lower + 0.45 * thickness, 2.5 * width);
    throat->lip = vec2_along(vec2_along(throat->lip, throat->over, -drop), throat->out,
                             -maths_min(0.25 * thickness, width));
}

// It leaves and arrives along unit vectors.
static Points edge_between(Vec2 from, Vec2 leaves, Vec2 to, Vec2 arrives) {
    const Vec2 way = vec2_sub(to, from);
    const double share = 0.62 / (1 + maths_max(vec2_dot(leaves, arrives), 0));
    Points edge = {0};
    ARRAY_PUSH(&edge, from);
    curve_cubic(&edge, vec2_along(from, leaves, share * maths_max(vec2_dot(way, leaves), 0)),
                vec2_along(to, arrives, -share * maths_max(vec2_dot(way, arrives), 0)), to,
                ROOT_PIECES);
    return edge;
}

// Where the root joins the free stream.
typedef struct Joint {
    JetPoint point;
    Vec2 along;
    size_t next; // the first point beyond it
} Joint;

static Vec2 direction_at(const JetLine *line, size_t index) {
    const size_t first = index - (index > 0), last = index + (index + 1 < line->count);
    return vec2_unit(vec2_sub(line->items[last].ribbon.at, line->items[first].ribbon.at));
}

static Joint joint_at(const JetLine *line, double length) {
    size_t next = 1;
    double piece = vec2_distance(line->items[0].ribbon.at, line->items[1].ribbon.at);
    while (length > piece && next + 1 < line->count) {
        length -= piece;
        next++;
        piece = vec2_distance(line->items[next - 1].ribbon.at, line->items[next].ribbon.at);
    }
    const JetPoint a = line->items[next - 1], b = line->items[next];
    const double t = length < 0.9 * piece || next + 1 == line->count
                         ? maths_min(length / maths_max(piece, 1e-12), 1)
                         : 1;
    return (Joint){{.ribbon = {vec2_lerp(a.ribbon.at, b.ribbon.at, t),
                               maths_lerp(a.ribbon.width, b.ribbon.width, t)},
                    .born = maths_lerp(a.born, b.born, t)},
                   vec2_unit(vec2_lerp(direction_at(line, next - 1), direction_at(line, next), t)),
                   next + (t == 1)};
}

// Its near edge starts at the surface's, and closes in on the stream's outer one.
static Area tongue_of(const Shaper *shaper, const Throat *throat, Outline outer, Outline inner) {
    SCOPED_BY(loops_free) Loops face = {0};
    const Vec2 back = vec2_scale(throat->out, -2.5 * shaper->line);
    ARRAY_PUSH(&face.points, vec2_add(throat->near, back));
    const Vec2 across = vec2_sub(inner.points[0], outer.points[0]);
    const double start = maths_clamp(vec2_dot(vec2_sub(throat->near, outer.points[0]), across) /
                                         maths_max(vec2_dot(across, across), 1e-12),
                                     0, 0.88);
    const Vec2 aside = vec2_sub(throat->near, vec2_along(outer.points[0], across, start));
    // A meniscus moves in, so as not to stand out from the stream; ink moves out to meet its ink.
    const Style *style = shaper->style;
    const double inset =
        shaper->line * (style->shading == SHADING_SMOOTH ? 1 : -style->outline.surface / 4);
    Vec2 far[ROOT_PIECES + 1];
    for (size_t i = 0; i <= ROOT_PIECES; i++) {
        const double t = (double)i / ROOT_PIECES, left = (1 - t) * (1 - t);
        far[i] = vec2_along(outer.points[i], vec2_unit(vec2_sub(inner.points[i], outer.points[i])),
                            inset * maths_smoothstep(0, 0.5, t));
        ARRAY_PUSH(&face.points, vec2_along(vec2_lerp(far[i], inner.points[i],
                                                      start * maths_smoothstep(1, 0.05, t)),
                                            aside, left * left));
    }
    for (size_t i = COUNT_OF(far); i-- > 0;) {
        ARRAY_PUSH(&face.points, far[i]);
    }
    ARRAY_PUSH(&face.points, vec2_along(throat->far, throat->leaves, -2.5 * shaper->line));
    loops_close(&face);
    return shaper_area(shaper, &face);
}

TongueShape root_fit(const Shaper *shaper, const FrameStream *stream, StreamNode first,
                     JetLine *line) {
    const Pose pose = shaper->frame->vessels.items[stream->from].pose;
    SCOPED_BY(contents_free)
    Contents contents = contents_near(shaper, stream->from, pose_to_own(pose, first.at));
    if (contents.layer_count == 0) {
        return (TongueShape){0};
    }
    const Crest crest = nappe_crest(shaper, &contents, stream, first.width);
    Throat throat = throat_of(shaper, &contents, &crest, first.width);
    if (vessel_is_opaque(shaper, stream->from)) {
        cover_lip(&throat, contents.profile->shape->thickness, first.width);
    }
    const double breadth = vec2_distance(throat.lip, throat.far);
    const Joint joint =
        joint_at(line, contents.profile->shape->thickness + 2 * first.width + 0.9 * breadth);
    const double hand = vec2_cross(throat.out, throat.over) > 0 ? 1 : -1;
    const Vec2 half = vec2_scale(vec2_left(joint.along), hand * joint.point.ribbon.width / 2);
    SCOPED Points outer =
        edge_between(throat.far, throat.leaves, vec2_add(joint.point.ribbon.at, half), joint.along);
    SCOPED Points inner =
        edge_between(throat.lip, throat.out, vec2_sub(joint.point.ribbon.at, half), joint.along);
    JetLine whole = {0};
    // The first point is a little way behind the pool, so that no seam shows.
    for (int32_t i = -1; i <= ROOT_PIECES; i++) {
        const Vec2 a = inner.items[i < 0 ? 0 : i], b = outer.items[i < 0 ? 0 : i];
        const double t = maths_max(i, 0) / ROOT_PIECES;
        ARRAY_PUSH(&whole, (JetPoint){.ribbon = {vec2_along(vec2_lerp(a, b, 0.5), throat.out,
                                                            i < 0 ? -shaper->line : 0),
                                                 vec2_distance(a, b)},
                                      .born = maths_lerp(line->items[0].born, joint.point.born, t),
                                      .pooled = maths_smoothstep(1, 0, t),
                                      .side = vec2_scale(vec2_unit(vec2_sub(b, a)), hand)});
    }
    for (size_t i = joint.next; i < line->count; i++) {
        ARRAY_PUSH(&whole, line->items[i]);
    }
    ARRAY_FREE(line);
    *line = whole;
    // A layer that has only just been uncovered is not in the stream yet.
    const StreamNode *nodes = shaper->frame->nodes.items + stream->nodes.first;
    if (contents.layers[contents.layer_count - 1].liquid != stream->liquid &&
        color_pack(nodes[1].color) == color_pack(nodes[stream->nodes.count - 1].color)) {
        return (TongueShape){0};
    }
    // A trickle from a broad slab takes too little of its surface to show as that.
    if (vec2_distance(throat.far, throat.near) < shaper->pixel || throat.spread < 0.8) {
        return (TongueShape){0};
    }
    // It starts to fade only beyond all of the mouth.
    const Vec2 tip = outer.items[ROOT_PIECES], way = vec2_unit(vec2_sub(tip, throat.far));
    const double fade = maths_min(vec2_dot(vec2_sub(tip, outer.items[ROOT_PIECES / 4]), way),
                                  vec2_dot(vec2_sub(tip, throat.near), way));
    return (TongueShape){contents_layers(shaper, &contents),
                         tongue_of(shaper, &throat, outline_of(&outer), outline_of(&inner)),
                         vec2_along(tip, way, -maths_max(fade, shaper->pixel)), tip};
}
