// The objects that are an area about a centre: blobs, drains, bodies and fields.
#include <string.h>

#include "scene/read/figure.h"
#include "scene/read/liquids.h"
#include "scene/read/objects.h"

typedef struct AreaSpec {
    ObjectSpec base;
    Figure figure;
    Vec2 size;
    double scale;
} AreaSpec;

static const Key AREA_ROWS[] = {
    {KEYS_OF(AreaSpec, base, OBJECT_KEYS)},
    {KEY("shape", AreaSpec, figure, KEY_AREA), .choices = NAME_LIST(AREA_NAMES), .fallback = "box",
     .about = "Its outline."},
    {SIZE_KEY(AreaSpec, size), .otherwise = "`[10, 10]`, or that of the points or the file",
     .about = "Scales its bounding box. One side may be `auto`."},
    {SCALE_KEY(AreaSpec, scale)},
};
static const KeyTable AREA_KEYS = {NULL, NULL, NULL, KEY_ROWS(AREA_ROWS)};

#define CENTER_KEY(Struct, member)                                                                 \
    POINT_KEY("at", Struct, member),                                                               \
        .otherwise = "`[0, 0]`, or where its points or its part of an SVG are",                    \
        .about = "The centre of its bounding box."
#define VELOCITY_KEY(Struct, member)                                                               \
    KEY("velocity", Struct, member, KEY_POINT), .measure = &MEASURE_SPEED,                         \
                                                .range = {-1e6, 1e6, false}, .fallback = "[0, 0]"

static Vec2 own_center(const AreaSpec *area) {
    return box_center(region_bounds(area->figure.region));
}

static bool scale_area(Loader *loader, ObjectSpec *base) {
    AreaSpec *area = (AreaSpec *)base;
    return figure_scale(loader, base->node, area->scale, &area->figure);
}

// Gives the area about its centre, and its placement a default.
static Region place_area(Loader *loader, const AreaSpec *area, Placement *placement) {
    Arena *arena = &loader->scene->arena;
    if (placement->at.count == 0) {
        placement->at =
            track_of_point(arena, area->figure.in_place ? own_center(area) : vec2(0, 0));
    }
    const Region region = figure_fit(arena, area->figure, own_center(area), area->size).region;
    for (size_t i = 0; i < region.loop_count; i++) {
        loader_note_poses(loader, placement, region.loops[i], 0);
    }
    return region;
}

// For what is placed once and then moves by itself.
static Region place_at_start(Loader *loader, const AreaSpec *area, Pose *pose) {
    Arena *arena = &loader->report->arena;
    Placement placement = {.angle = track_of_number(arena, pose->angle)};
    if (node_get(area->base.node, "at")) {
        placement.at = track_of_point(arena, pose->origin);
    }
    const Region region = place_area(loader, area, &placement);
    *pose = placement_pose(&placement, 0);
    const Vec2 size = box_size(region_bounds(region));
    loader->finest = maths_min(loader->finest, maths_max(size.x, size.y) / 8);
    return region;
}

typedef struct BlobSpec {
    AreaSpec area;
    Blob blob;
} BlobSpec;

static const Key BLOB_ROWS[] = {
    {KEYS_OF(BlobSpec, area, AREA_KEYS)},
    {CENTER_KEY(BlobSpec, blob.pose.origin)},
    {ANGLE_KEY(BlobSpec, blob.pose.angle), .about = "Counter-clockwise."},
    {KEY("liquid", BlobSpec, blob.liquid, KEY_LIQUID), .fallback = "water", .about = "What it is."},
    {VELOCITY_KEY(BlobSpec, blob.velocity), .about = "With which it starts."},
    {KEY("time", BlobSpec, blob.time, KEY_NUMBER), .measure = &MEASURE_TIME,
     .range = RANGE_NOT_NEGATIVE, .fallback = "0", .about = "When it appears."},
};
static const KeyTable BLOB_KEYS = {"blob", "a blob", "A piece of particle liquid.",
                                   KEY_ROWS(BLOB_ROWS)};

static bool build_blob(Loader *loader, ObjectSpec *base) {
    if (!scale_area(loader, base)) {
        return false;
    }
    BlobSpec *spec = (BlobSpec *)base;
    spec->blob.object = base->number;
    spec->blob.region = place_at_start(loader, &spec->area, &spec->blob.pose);
    OBJECT_ADD(loader, base, blobs, spec->blob);
    return true;
}

static void settle_blob(Loader *loader, ObjectSpec *base) {
    const Scene *scene = loader->scene;
    const double area = region_area(scene->blobs.items[base->object.index].region);
    const Span span = node_value_span(base->node, "size");
    loader_note_supply(loader, span, area * scene->depth, true);
    if (area < scene->particles.spacing * scene->particles.spacing) {
        report_warning(loader->report, span,
                       "this blob is smaller than one particle; lower 'particles.spacing' from %g",
                       scene->particles.spacing);
    }
}

const ObjectKind BLOB_KIND = {&BLOB_KEYS, sizeof(BlobSpec), .build = build_blob,
                              .settle = settle_blob};

typedef struct DrainSpec {
    AreaSpec area;
    Drain drain;
} DrainSpec;

static const Key DRAIN_ROWS[] = {
    {KEYS_OF(DrainSpec, area, AREA_KEYS)},
    {CENTER_KEY(DrainSpec, drain.placement.at), .keyframed = true},
    {ANGLE_KEY(DrainSpec, drain.placement.angle), .keyframed = true, .about = "Counter-clockwise."},
};
static const KeyTable DRAIN_KEYS = {"drain", "a drain", "Removes the liquid that enters it.",
                                    KEY_ROWS(DRAIN_ROWS)};

static bool build_drain(Loader *loader, ObjectSpec *base) {
    if (!scale_area(loader, base)) {
        return false;
    }
    DrainSpec *spec = (DrainSpec *)base;
    spec->drain.object = base->number;
    spec->drain.region = place_area(loader, &spec->area, &spec->drain.placement);
    OBJECT_ADD(loader, base, drains, spec->drain);
    return true;
}

const ObjectKind DRAIN_KIND = {&DRAIN_KEYS, sizeof(DrainSpec), .build = build_drain};

typedef struct BodySpec {
    AreaSpec area;
    Body body;
} BodySpec;

static bool read_hinge(Reader *reader, const Key *key, const Node *node, void *out) {
    Body *body = out;
    body->hinged = true;
    if (node->kind == NODE_SCALAR) {
        const bool flag = strchr("tTfF", node->text[0]);
        return flag ? KEY_FLAG.read(reader, key, node, &body->hinged)
                    : KEY_CHOICE.read(reader, key, node, &(PivotKind){PIVOT_CENTER});
    }
    return KEY_POINT.read(reader, key, node, &body->hinge);
}

static const KeyType HINGE = {
    "[x, y], true or false",
    "{\"anyOf\": [{\"$ref\": \"#/definitions/pair\"}, " SCHEMA_REF("flag") "]}", read_hinge,
    sizeof(Body)};

static const Key BODY_ROWS[] = {
    {KEYS_OF(BodySpec, area, AREA_KEYS)},
    {CENTER_KEY(BodySpec, body.pose.origin)},
    {ANGLE_KEY(BodySpec, body.pose.angle), .about = "At which it starts."},
    {VELOCITY_KEY(BodySpec, body.velocity), .about = "With which it starts."},
    {KEY("density", BodySpec, body.density, KEY_NUMBER), .measure = &MEASURE_DENSITY,
     .range = {0.001, 1000, false}, .fallback = "0.5", .about = "It floats on what is denser."},
    {KEY("hinge", BodySpec, body, HINGE), .choices = PIVOT_CENTER_ONLY, .measure = &MEASURE_LENGTH,
     .range = RANGE_PLACE, .fallback = "false",
     .about = "Pins a point, given from its centre, so that it can only turn. `true` is `center`."},
    {KEY("color", BodySpec, body.color, KEY_COLOR), .keyframed = true, .otherwise = "the style's",
     .drawn_only = true, .about = "Its colour."},
};
static const KeyTable BODY_KEYS = {
    "body", "a body", "A solid that floats or sinks in particle liquid.", KEY_ROWS(BODY_ROWS)};

static bool build_body(Loader *loader, ObjectSpec *base) {
    if (!scale_area(loader, base)) {
        return false;
    }
    BodySpec *spec = (BodySpec *)base;
    Body *body = &spec->body;
    const Region region = place_at_start(loader, &spec->area, &body->pose);
    size_t pieces = 0;
    for (size_t i = 0; i < region.loop_count; i++) {
        if (outline_area(region.loops[i]) > 0) {
            body->outline = region.loops[i];
            pieces++;
        }
    }
    const Span span = node_value_span(base->node, "shape");
    if (pieces != 1) {
        return report_error(loader->report, span, "a body is one piece, and this shape has %zu",
                            pieces);
    }
    if (region.loop_count > 1) {
        report_warning(loader->report, span,
                       "a body is solid, so the holes in this shape are filled");
    }
    if (body->hinged) {
        const Vec2 at = vec2_sub(pose_to_world(body->pose, body->hinge), body->hinge);
        const Placement turning = {
            .at = track_of_point(&loader->report->arena, at), .spin = 1, .pivot = body->hinge};
        loader_note_poses(loader, &turning, body->outline, 0);
    }
    body->object = base->number;
    OBJECT_ADD(loader, base, bodies, *body);
    return true;
}

// The solver walks around each body in every substep.
static void settle_body(Loader *loader, ObjectSpec *base) {
    const Scene *scene = loader->scene;
    const Vec2 size = box_size(outline_bounds(scene->bodies.items[base->object.index].outline));
    if (maths_max(size.x, size.y) > 1e5 * scene->particles.spacing) {
        report_error(loader->report, node_value_span(base->node, "size"),
                     "this body is past the limit of 100,000 particles across; raise "
                     "'particles.spacing' from %g",
                     scene->particles.spacing);
    } else if (maths_max(size.x, size.y) < 3 * scene->particles.spacing) {
        report_warning(
            loader->report, node_value_span(base->node, "size"),
            "this body is too small for liquid to carry; lower 'particles.spacing' from %g",
            scene->particles.spacing);
    }
}

const ObjectKind BODY_KIND = {&BODY_KEYS, sizeof(BodySpec), .build = build_body,
                              .settle = settle_body};

typedef struct FieldSpec {
    AreaSpec area;
    Field field;
} FieldSpec;

#define FORCE_KEY(member, kind)                                                                    \
    KEY(#member, FieldSpec, field.member, kind), .measure = &MEASURE_ACCELERATION,                 \
                                                 .range = {-1e7, 1e7, false}, .keyframed = true
static const Key FIELD_ROWS[] = {
    {KEYS_OF(FieldSpec, area, AREA_KEYS)},
    {CENTER_KEY(FieldSpec, field.placement.at), .keyframed = true},
    {ANGLE_KEY(FieldSpec, field.placement.angle), .keyframed = true, .about = "Counter-clockwise."},
    {FORCE_KEY(push, KEY_POINT), .fallback = "[0, 0]", .about = "One way, like wind."},
    {FORCE_KEY(pull, KEY_NUMBER), .fallback = "0",
     .about = "Towards its centre; less than 0 repels."},
    {FORCE_KEY(swirl, KEY_NUMBER), .fallback = "0",
     .about = "Counter-clockwise around its centre."},
};
static const KeyTable FIELD_KEYS = {
    "field", "a field",
    "Accelerates the particles inside it. With neither `shape` nor `size`, it acts everywhere.",
    KEY_ROWS(FIELD_ROWS)};

static bool build_field(Loader *loader, ObjectSpec *base) {
    if (!scale_area(loader, base)) {
        return false;
    }
    FieldSpec *spec = (FieldSpec *)base;
    const Node *node = base->node;
    if (!node_get(node, "push") && !node_get(node, "pull") && !node_get(node, "swirl")) {
        return report_error(loader->report, node->span, "a field needs 'push', 'pull' or 'swirl'");
    }
    if (node_get(node, "shape") || node_get(node, "size")) {
        spec->field.region = place_area(loader, &spec->area, &spec->field.placement);
    }
    spec->field.object = base->number;
    OBJECT_ADD(loader, base, fields, spec->field);
    return true;
}

const ObjectKind FIELD_KIND = {&FIELD_KEYS, sizeof(FieldSpec), .build = build_field};
