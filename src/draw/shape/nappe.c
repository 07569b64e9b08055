#include "draw/shape/nappe.h"

#include "draw/shape/above/surface.h"
#include "scene/spill.h"

enum { APPROACH_POINTS = 10 };

// A nappe is at most this many times as thick as its stream, and eases out over this many times its
// own thickness.
static const double THICKEST = 4, EASE = 3.5;

static bool is_on_lip(const FrameStream *stream) {
    return stream->attached &&
           (stream->source == STREAM_LEFT_LIP || stream->source == STREAM_RIGHT_LIP);
}

double nappe_reach(const Shaper *shaper, const FrameStream *stream) {
    const double width = shaper->frame->nodes.items[stream->nodes.first].width;
    return is_on_lip(stream) ? 2 * THICKEST * maths_max(width, shaper->pixel) : 0;
}

static double surface_at(const Contents *contents, double x, double otherwise) {
    const uint32_t count = contents->layer_count;
    return count > 0 ? contents_top(contents, count - 1, x) : otherwise;
}

void nappe_lips(const Shaper *shaper, const FrameStream *stream, Vec2 lips[2]) {
    const Glassware *shape = shaper->scene->vessels.items[stream->from].shape;
    const bool left = stream->source == STREAM_LEFT_LIP;
    lips[0] = spill_mouth_lip(shape, stream->mouth, left ? LIP_LEFT : LIP_RIGHT);
    lips[1] = spill_mouth_lip(shape, stream->mouth, left ? LIP_RIGHT : LIP_LEFT);
}

Crest nappe_crest(const Shaper *shaper, const Contents *contents, const FrameStream *stream,
                  double width) {
    const Glassware *shape = contents->profile->shape;
    Vec2 lips[2];
    nappe_lips(shaper, stream, lips);
    const Vec2 lip = pose_to_world(contents->pose, lips[0]);
    const Vec2 other = pose_to_world(contents->pose, lips[1]);
    const double hand = stream->source == STREAM_LEFT_LIP ? 1 : -1;
    Crest crest = {
        .lip = lip, .mouth = vec2_unit(vec2_sub(other, lip)), .span = vec2_distance(lip, other)};
    crest.faces_up = hand * crest.mouth.x > 0;
    crest.over = crest.faces_up ? vec2(0, 1) : crest.mouth;
    crest.back = vec2_scale(vec2_left(crest.over), -hand);

    const double head = maths_max(surface_at(contents, lip.x, lip.y) - lip.y, 0);
    const double flooded = maths_max(vec2_dot(vec2_sub(other, lip), crest.over), 0);
    crest.wet = maths_min(head / maths_max(crest.over.y, 1e-6), flooded);
    // The rounded rim stands above the lip until the vessel lies on its side.
    const double rim = shape->thickness / 2 * (1 - vec2_dot(crest.mouth, crest.over));
    const double film = shaper->style->pixelated ? rim + 1.05 * shaper->pixel
                                                 : maths_min(rim, width) + 0.35 * width;
    crest.thickness = maths_max(maths_min(crest.wet, THICKEST * width), film);
    return crest;
}

static void fit_to_crest(const Crest *crest, JetLine *line) {
    SCOPED RibbonPoint *plain = mem_alloc(line->count, sizeof *plain);
    double length = 0;
    for (size_t i = 0; i < line->count; i++) {
        plain[i] = line->items[i].ribbon;
        length += i > 0 ? vec2_distance(plain[i - 1].at, plain[i].at) : 0;
    }
    const double ease = maths_min(EASE * maths_max(crest->thickness, plain[0].width), length);
    const double shift =
        vec2_dot(vec2_sub(crest->lip, plain[0].at), crest->over) + crest->thickness / 2;
    const double hand = vec2_cross(crest->over, crest->back) > 0 ? 1 : -1;
    double run = 0;
    for (size_t i = 0; i < line->count && run < ease; i++) {
        const double pooled = maths_smoothstep(ease, 0, run);
        const Vec2 side = vec2_scale(vec2_left(ribbon_direction(plain, line->count, i)), hand);
        const Vec2 over = vec2_unit(vec2_lerp(side, crest->over, pooled * pooled));
        line->items[i].ribbon = (RibbonPoint){vec2_along(plain[i].at, over, shift * pooled),
                                              maths_lerp(plain[i].width, crest->thickness, pooled)};
        line->items[i].pooled = pooled;
        line->items[i].proud = pooled * (crest->thickness - crest->wet);
        run += i + 1 < line->count ? vec2_distance(plain[i].at, plain[i + 1].at) : 0;
    }
}

// It narrows to nothing, behind the pool. `share` is from 0 at the lip to 1 at `length`.
static JetPoint approach_point(const Contents *contents, const Crest *crest, double length,
                               double share) {
    const Vec2 foot = vec2_along(crest->lip, crest->back, share * length);
    double low = share * crest->thickness / 2, high = crest->thickness - low, pool = crest->wet;
    if (crest->faces_up) {
        pool = maths_clamp(surface_at(contents, foot.x, foot.y) - foot.y,
                           -contents->profile->shape->thickness, crest->wet);
        const double mouth = share * length * crest->mouth.y / fabs(crest->mouth.x);
        high = maths_lerp(crest->thickness, pool, maths_smoothstep(0, 1, share));
        low = maths_min(maths_min(pool * share * share, mouth), pool);
    }
    return (JetPoint){.ribbon = {vec2_along(foot, crest->over, (low + high) / 2), high - low},
                      .pooled = 1,
                      .proud = high - pool};
}

static void lead_into_pool(const Contents *contents, const Crest *crest, double width,
                           JetLine *line) {
    const Vec2 chord =
        contents_chord(contents, crest->lip.y + 0.999 * crest->wet * crest->over.y - 1e-6);
    const double length = crest->faces_up
                              ? maths_min(2 * THICKEST * width, 0.45 * (chord.y - chord.x))
                              : 0.2 * crest->thickness;
    JetLine whole = {0};
    for (int32_t i = APPROACH_POINTS; i > 0; i--) {
        JetPoint point = approach_point(contents, crest, length, (double)i / APPROACH_POINTS);
        point.born = line->items[0].born;
        ARRAY_PUSH(&whole, point);
    }
    for (size_t i = 0; i < line->count; i++) {
        ARRAY_PUSH(&whole, line->items[i]);
    }
    ARRAY_FREE(line);
    *line = whole;
}

// From above it leaves the lip as broad as the surface shows there.
static void spread_to_surface(const Contents *contents, const Crest *crest, JetLine *line) {
    const Vec2 edge = vec2_along(vec2_along(crest->lip, crest->over, crest->wet), crest->back,
                                 1e-3 * crest->thickness);
    const double broad = surface_point(contents, edge, -1).y - surface_point(contents, edge, 1).y;
    for (size_t i = 0; i < line->count; i++) {
        JetPoint *point = &line->items[i];
        point->ribbon.width *= 1 + point->pooled * maths_min(0.8 * broad / crest->thickness, 2);
    }
}

static void move_line(JetLine *line, Pose pose, Vec2 (*move)(Pose, Vec2)) {
    for (size_t i = 0; i < line->count; i++) {
        line->items[i].ribbon.at = move(pose, line->items[i].ribbon.at);
    }
}

void nappe_fit(const Shaper *shaper, const FrameStream *stream, JetLine *line) {
    if (!is_on_lip(stream)) {
        return;
    }
    const Pose pose = shaper->frame->vessels.items[stream->from].pose;
    SCOPED_BY(contents_free)
    Contents contents =
        contents_near(shaper, stream->from, pose_to_own(pose, line->items[0].ribbon.at));
    const double width = line->items[0].ribbon.width;
    Crest crest = nappe_crest(shaper, &contents, stream, width);
    move_line(line, contents.level, pose_to_own);
    if (!crest.faces_up) {
        // From a vessel that is upside down, the last trickle stays in the middle of the mouth.
        const double raised = vec2_dot(vec2_sub(line->items[0].ribbon.at, crest.lip), crest.over);
        crest.lip = vec2_along(crest.lip, crest.over, maths_max(raised - crest.thickness / 2, 0));
    }
    fit_to_crest(&crest, line);
    lead_into_pool(&contents, &crest, width, line);
    if (contents.glass.view && crest.thickness > 0) {
        spread_to_surface(&contents, &crest, line);
    }
    move_line(line, contents.level, pose_to_world);
}
