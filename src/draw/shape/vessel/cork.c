#include "draw/shape/vessel/cork.h"

#include "draw/glass_colors.h"
#include "draw/shape/above/glass_view.h"
#include "geom/curve.h"

// A cork takes this many seconds to arrive before it shuts the mouth, and to leave afterwards.
static const double CORK_TRAVEL = 0.25;
// It starts to leave this much early, so that it is just clear of the mouth when liquid may pass.
static const double CORK_LEAD = 0.1;

static PieceView cork_above(const Shaper *shaper, const Glassware *shape, const CorkShape *cork) {
    const double half = cork->radius, length = cork->length, head = half + 0.14 * length;
    // On a small sprite, what shows of it under the rim would be one more stripe.
    const double in = shaper->style->pixelated && length < 3.5 * shaper->pixel ? 0 : length;
    const Vec2 corners[] = {{-head + 0.1 * length, length},
                            {-head, 0.88 * length},
                            {-half + 0.12 * half * in / length, -in},
                            {half - 0.12 * half * in / length, -in},
                            {head, 0.88 * length},
                            {head - 0.1 * length, length}};
    const Outline outline = cork->lid.count > 0 ? cork->lid : (Outline){corners, COUNT_OF(corners)};
    // Only a slot that is much wider than it is deep takes a bung of its own shape.
    const bool round = glassware_looks_round(shape) || half < shape->cavity.depth;
    const Form form = round ? FORM_ROUND : FORM_SLAB;
    const Pose pose = cork->world;
    PieceView piece = piece_above(shaper, (Cavity){outline, form, shape->cavity.depth, 0}, pose);
    piece.left = pitch_project(shaper->pitch, pose_to_world(pose, vec2(-head, 0)), 0);
    piece.right = pitch_project(shaper->pitch, pose_to_world(pose, vec2(head, 0)), 0);
    piece.face = cork->lid.count > 0 ? (Area){0} : piece.face;
    return piece;
}

// An outline from its right half, which runs from the foot up.
static Outline mirrored(const Shaper *shaper, const Points *half) {
    SCOPED Points whole = {0};
    for (size_t i = half->count; i-- > 0;) {
        ARRAY_PUSH(&whole, vec2(-half->items[i].x, half->items[i].y));
    }
    points_append(&whole, outline_of(half));
    return shaper_outline(shaper, outline_of(&whole));
}

static void make_lid(const Shaper *shaper, const Glassware *shape, CorkPieces *cork) {
    enum { STEPS = 16 };
    const double unit = cork->pieces[0].length;
    const double radius = cork->pieces[0].radius + 1.5 * shape->thickness + 0.12 * unit;
    const double bead = 0.24 * unit, ball = 0.68 * unit,
                 dome = maths_max(radius - 2.2 * bead, ball);
    const double top = 1.9 * unit;
    SCOPED Points flange = {0}, cap = {0}, knob = {0};
    curve_arc(&flange, vec2(radius - bead, 0.6 * bead), vec2(bead, bead), -70, 80, STEPS);
    ARRAY_PUSH(&flange, vec2(0.01 * radius, 1.9 * bead));
    ARRAY_PUSH(&cap, vec2(dome, 1.5 * bead));
    curve_cubic(&cap, vec2(0.88 * dome, 0.75 * top), vec2(0.45 * dome, top), vec2(0.01 * dome, top),
                STEPS);
    ARRAY_PUSH(&knob, vec2(0.75 * ball, top - 0.08 * unit));
    curve_arc(&knob, vec2(0, top + 0.9 * ball), vec2(ball, 0.92 * ball), -55, 89, STEPS);
    const Points *halves[] = {&flange, &cap, &knob};
    const CorkShape plain = cork->pieces[0];
    cork->count = 0;
    // In pixels, a flange would be only one more outline.
    for (size_t i = shaper->style->pixelated; i < COUNT_OF(halves); i++) {
        CorkShape *piece = &cork->pieces[cork->count++];
        *piece = plain;
        if (shaper->style->pixelated && halves[i] == &cap) {
            cap.items[0] = vec2(radius, 0);
        }
        piece->lid = mirrored(shaper, halves[i]);
        piece->radius = outline_bounds(piece->lid).high.x;
    }
}

CorkPieces cork_pieces(const Shaper *shaper, uint32_t index, const Color *ware) {
    const Vessel *vessel = &shaper->scene->vessels.items[index];
    const Cork *cork = &vessel->cork;
    const double time = shaper->frame->time;
    const double away = maths_max(cork->from - time, time + CORK_LEAD - cork->to);
    const double home = cork->present ? maths_smoothstep(CORK_TRAVEL, 0, away) : 0;
    if (!(home > 0)) {
        return (CorkPieces){0};
    }
    const Glassware *shape = vessel->shape;
    const Outline inside = shape->cavity.inside;
    const Vec2 left = inside.points[0], across = vec2_sub(inside.points[inside.count - 1], left);
    const Vec2 along = vec2_unit(across), mouth = vec2_along(left, across, 0.5);
    const double least = shaper->style->pixelated ? 2 * shaper->pixel : 0;
    const double length = maths_max(glassware_cork_length(shape), least);
    const bool lid = shape->blown && shape->mouth_count > 0;
    CorkPieces all = {.count = 1, .reach = 0.3 * box_size(shape->bounds).y + 2 * least};
    all.pieces[0] = (CorkShape){
        .vessel = shaper->frame->vessels.items[index].pose,
        .pose = {vec2_along(mouth, vec2_left(along), 2.5 * length * (1 - home)), 0, along.x,
                 along.y},
        .pitch = shaper->pitch,
        .ware = ware ? vessel->ware : WARE_GLASS,
        .radius = maths_max(vec2_length(across) / 2, 0.35 * least),
        .length = length,
        .color = lid && ware && cork->color.count == 0 ? *ware : cork_color(&cork->color, time),
        .opacity = maths_min(2 * home, 1)};
    const Pose held = all.pieces[0].vessel;
    const Vec2 turned = pose_turn(held, along);
    all.pieces[0].world =
        (Pose){pose_to_world(held, all.pieces[0].pose.origin), 0, turned.x, turned.y};
    if (lid) {
        make_lid(shaper, shape, &all);
    }
    for (size_t i = 0; i < all.count && shaper_is_above(shaper); i++) {
        all.pieces[i].above = cork_above(shaper, shape, &all.pieces[i]);
    }
    return all;
}
