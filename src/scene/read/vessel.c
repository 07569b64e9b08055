// Vessels, and towers of them.
#include "geom/pitch.h"
#include "scene/read/glass.h"
#include "scene/read/objects.h"
#include "scene/spill.h"
#include "scene/tower_layout.h"

// Each glass has its own copy of its tower's keyframes.
enum { MOST_GLASS_KEYFRAMES = 500000 };

typedef struct VesselSpec {
    ObjectSpec base;
    GlassSpec glass;
    Placement placement;
    PivotSpec pivot;
    bool handle_settled;
} VesselSpec;

static const Key VESSEL_ROWS[] = {
    {KEYS_OF(VesselSpec, base, OBJECT_KEYS)},
    {POINT_KEY("at", VesselSpec, placement.at), .keyframed = true, .fallback = "[0, 0]",
     .about = "The middle of its floor, or of the foot of stemware. Without it, a part of an SVG "
              "stays where it was drawn."},
    {ANGLE_KEY(VesselSpec, placement.angle), .keyframed = true,
     .about = "Counter-clockwise: a positive angle pours to the left."},
    {KEY("pivot", VesselSpec, pivot, KEY_PIVOT), .choices = NAME_LIST(PIVOT_NAMES),
     .fallback = "[0, 0]", .about = "The point that it turns about, in its own frame."},
    {KEY("spin", VesselSpec, placement.spin, KEY_NUMBER), .measure = &MEASURE_SPIN,
     .range = {-1e5, 1e5, false}, .fallback = "0", .about = "Keeps it turning, on top of `angle`."},
    {KEYS_OF(VesselSpec, glass, GLASS_KEYS)},
};
static const KeyTable VESSEL_KEYS = {
    "vessel", "a vessel", "Holds liquid, and spills it when tipped.", KEY_ROWS(VESSEL_ROWS)};

static bool tips_left(const Track *angle) {
    double furthest = 0;
    for (size_t i = 0; i < angle->count; i++) {
        furthest =
            fabs(angle->keys[i].value[0]) > fabs(furthest) ? angle->keys[i].value[0] : furthest;
    }
    return furthest > 0;
}

static Outline cork_reach(const Vessel *vessel, Vec2 corners[2]) {
    const Outline inside = vessel->shape->cavity.inside;
    const Vec2 left = inside.points[0], right = inside.points[inside.count - 1];
    const double length = glassware_cork_length(vessel->shape);
    const bool moves = vessel->cork.from > 0 || vessel->cork.to < HUGE_VAL;
    const double knob = vessel->shape->mouth_count > 0 ? 1.7 : 0; // of a lid
    const Vec2 out = vec2_scale(vec2_unit(vec2_left(vec2_sub(right, left))),
                                ((moves ? 3.5 : 1.5) + knob) * length);
    corners[0] = vec2_add(left, out);
    corners[1] = vec2_add(right, out);
    return (Outline){corners, 2};
}

static void note_vessel(Loader *loader, const Vessel *vessel) {
    const Outline reach = artwork_reach(&loader->report->arena, vessel);
    const Box box = placement_swept(&vessel->placement, reach);
    loader_note_poses(loader, &vessel->placement, reach, 0);
    // As far as draw/shape/vessel/shadow.c and floor_light.c need for a shadow.
    const Vec2 inside = box_size(vessel->shape->bounds),
               glass = box_size(outline_bounds(vessel->shape->silhouette));
    const double size = maths_min(inside.x, 1.5 * inside.y), side = 0.06 * glass.x + 0.27 * size;
    const Pitch pitch = pitch_make(track_greatest(&loader->scene->camera.pitch));
    const double ahead = 0.55 * (glassware_half_depth(vessel->shape) + vessel->shape->thickness);
    const double below = 0.14 * size + ahead * pitch.sine / pitch.cosine;
    if (!loader->scene->style->pixelated) {
        loader->fringe = box_union(loader->fringe, (Box){{box.low.x - side, box.low.y - below},
                                                         {box.high.x + side, box.low.y}});
    }
    Vec2 corners[2];
    if (vessel->cork.present) {
        loader->fringe = box_union(
            loader->fringe, placement_swept(&vessel->placement, cork_reach(vessel, corners)));
    }
}

// Rings round the axis are known only while the axis is the way of gravity.
static bool check_upright(Loader *loader, const Vessel *vessel, const Node *node) {
    const Placement *placement = &vessel->placement;
    const Track *gravity = &loader->scene->gravity;
    bool upright = placement_is_still(placement) && track_number(&placement->angle, 0) == 0;
    for (size_t i = 0; i < gravity->count; i++) {
        upright = upright && gravity->keys[i].value[0] == 0 && gravity->keys[i].value[1] < 0;
    }
    const bool whirls = vessel->whirl.count > 0;
    if (vessel->shape->cavity.form != FORM_ROUND || (upright && !whirls)) {
        return true;
    }
    if (spill_is_branched(vessel->shape)) {
        return report_error(loader->report, node_value_span(node, "shape"),
                            "a round vessel with rings that hold different levels must stand "
                            "upright and still; give it 'form: slab'");
    }
    return (upright && vessel->shape->mouth_count == 0) ||
           table_forbid(&loader->reader, node, "whirl",
                        "needs a vessel with one mouth that stands upright and still, under "
                        "gravity that points down");
}

static bool build_vessel(Loader *loader, ObjectSpec *base) {
    VesselSpec *spec = (VesselSpec *)base;
    spec->handle_settled = node_get(base->node, "handle");
    if (!spec->handle_settled) {
        spec->glass.handle = tips_left(&spec->placement.angle) ? SIDE_RIGHT : SIDE_LEFT;
    }
    if (!glass_build(loader, &spec->glass, base->node, "cup")) {
        return false;
    }
    Vessel vessel = spec->glass.vessel;
    vessel.object = base->number;
    vessel.name = base->object.name;
    vessel.placement = spec->placement;
    vessel.placement.pivot =
        pivot_point(spec->pivot, vessel.shape->cavity.inside, vessel.shape->bounds);
    if (spec->glass.figure.in_place && !node_get(base->node, "at")) {
        vessel.placement.at = track_of_point(&loader->scene->arena, spec->glass.foot);
    }
    note_vessel(loader, &vessel);
    OBJECT_ADD(loader, base, vessels, vessel);
    return check_upright(loader, &vessel, base->node);
}

void vessel_will_tip(Loader *loader, uint32_t index, bool left) {
    Vessel *vessel = &loader->scene->vessels.items[index];
    if (vessel->tower != SCENE_NONE) {
        return;
    }
    VesselSpec *spec = (VesselSpec *)loader->specs.items[vessel->object];
    const Side side = left ? SIDE_RIGHT : SIDE_LEFT;
    if (!spec->handle_settled && side != spec->glass.handle && spec->glass.figure.preset) {
        spec->glass.handle = side;
        vessel->shape = glass_shape(loader, &spec->glass, spec->base.node);
        note_vessel(loader, vessel);
    }
    spec->handle_settled = true;
}

static void settle_vessel(Loader *loader, ObjectSpec *base) {
    const Vessel *vessel = &loader->scene->vessels.items[base->object.index];
    loader_note_supply(loader, node_key_span(base->node, "fill"), fills_supply(vessel),
                       vessel->particles);
}

const ObjectKind VESSEL_KIND = {&VESSEL_KEYS, sizeof(VesselSpec), .build = build_vessel,
                                .settle = settle_vessel};

typedef struct TowerSpec {
    ObjectSpec base;
    int64_t rows;
    Track at;
    double split;
    GlassSpec glass;
} TowerSpec;

static const Key TOWER_ROWS[] = {
    {KEYS_OF(TowerSpec, base, OBJECT_KEYS)},
    {KEY("rows", TowerSpec, rows, KEY_WHOLE), .range = {1, 200, false}, .fallback = "4",
     .about = "Row r, from 0 at the top, has r + 1 glasses."},
    {POINT_KEY("at", TowerSpec, at), .keyframed = true, .fallback = "[0, 0]",
     .about = "The middle of its floor."},
    {KEY("glass", TowerSpec, glass, KEY_TABLE), .table = &GLASS_KEYS,
     .otherwise = "a `bowl` of `[10, 5]`", .about = "What each glass is."},
    {KEY("split", TowerSpec, split, KEY_NUMBER), .measure = &MEASURE_SHARE, .range = RANGE_SHARE,
     .fallback = "50%", .about = "The share of each overflow that goes left."},
};
static const KeyTable TOWER_KEYS = {"tower", "a tower",
                                    "A champagne tower. Its glasses are vessels named "
                                    "`NAME.ROW.COLUMN`, from `NAME.0.0` at the top.",
                                    KEY_ROWS(TOWER_ROWS)};

static Track shifted(Arena *arena, Track track, Vec2 by) {
    Keyframe *keys = arena_copy(arena, track.keys, track.count, sizeof *keys);
    for (size_t i = 0; i < track.count; i++) {
        keys[i].value[0] += by.x;
        keys[i].value[1] += by.y;
    }
    return (Track){keys, track.count};
}

static size_t glass_count(int64_t rows) {
    return (size_t)(rows * (rows + 1) / 2);
}

static bool build_tower(Loader *loader, ObjectSpec *base) {
    TowerSpec *spec = (TowerSpec *)base;
    Scene *scene = loader->scene;
    if (scene->vessels.count + glass_count(spec->rows) * spec->at.count > MOST_GLASS_KEYFRAMES) {
        return report_error(loader->report, node_key_span(loader->root, "objects"),
                            "the towers are past the limit of 500,000 glasses, counting a moving "
                            "glass once for each keyframe");
    }
    if (!glass_build(loader, &spec->glass, node_get(base->node, "glass"), "bowl")) {
        return false;
    }
    if (!table_forbid(&loader->reader, node_get(base->node, "glass"), "whirl",
                      "is not for the glasses of a tower")) {
        return false;
    }
    const Tower tower = {base->number, (uint32_t)spec->rows, (uint32_t)scene->vessels.count,
                         spec->split};
    Vessel glass = spec->glass.vessel;
    glass.object = base->number;
    glass.tower = base->object.index = (uint32_t)scene->towers.count;
    glass.placement.angle = track_of_number(&scene->arena, 0);
    const Vec2 pitch = tower_pitch(glass.shape);
    for (glass.row = 0; glass.row < tower.rows; glass.row++) {
        for (glass.column = 0; glass.column <= glass.row; glass.column++) {
            const Vec2 offset = vec2((glass.column - glass.row / 2.0) * pitch.x,
                                     (tower.rows - 1 - glass.row) * pitch.y);
            glass.name =
                arena_format(&scene->arena, "%s.%u.%u", base->object.name, glass.row, glass.column);
            glass.placement.at = shifted(&scene->arena, spec->at, offset);
            if (glass.row == 0 || (glass.row + 1 == tower.rows && glass.column % glass.row == 0)) {
                note_vessel(loader, &glass);
            }
            SCENE_PUSH(scene, &scene->vessels, glass);
        }
    }
    SCENE_PUSH(scene, &scene->towers, tower);
    return true;
}

static void settle_tower(Loader *loader, ObjectSpec *base) {
    const TowerSpec *spec = (const TowerSpec *)base;
    const Vessel *glass = &spec->glass.vessel;
    loader_note_supply(loader, node_key_span(base->node, "glass"),
                       fills_supply(glass) * (double)glass_count(spec->rows), glass->particles);
}

const ObjectKind TOWER_KIND = {&TOWER_KEYS, sizeof(TowerSpec), .build = build_tower,
                               .settle = settle_tower};
