// The `arrow` object: pointers, lines, dimension lines and angle arcs.
#include "scene/read/annotation/mount.h"
#include "scene/read/annotation/wording.h"
#include "scene/read/objects.h"

static const char *const KIND_NAMES[] = {"pointer", "line", "dimension", "angle"};
static const char *const ALONG_NAMES[] = {"line", "x", "y"};

typedef struct ArrowSpec {
    ObjectSpec base;
    Arrow arrow;
    const Node *text, *angles;
    FontSpec font;
    DistanceSpec radius, width, size;
} ArrowSpec;

static const KeyType DIRECTIONS = {"[from, to]", SCHEMA_REF("formulas"), NULL, sizeof(Node *)};
static const Key ARROW_ROWS[] = {
    {KEYS_OF(ArrowSpec, base, OBJECT_KEYS)},
    {KEY("kind", ArrowSpec, arrow.kind, KEY_CHOICE), .choices = NAME_LIST(KIND_NAMES),
     .fallback = "pointer", .about = "What it does."},
    {PLACE_KEY("from", ArrowSpec, arrow.from), .otherwise = "for a pointer, up and to one side",
     .about = "Its tail; or a point on an angle's first arm."},
    {PLACE_KEY("to", ArrowSpec, arrow.to), .about = "Its head; or a point on the second arm."},
    {PLACE_KEY("at", ArrowSpec, arrow.at), .about = "An angle's vertex."},
    {KEY("angles", ArrowSpec, angles, DIRECTIONS),
     .about = "The directions of an angle's arms, instead of `from` and `to`, as in `[90, 90 + "
              "cup.angle]`. 0 is to the right."},
    {KEY("radius", ArrowSpec, radius, KEY_DISTANCE), .otherwise = "12% of the picture",
     .about = "Of an angle's arc."},
    {KEY("along", ArrowSpec, arrow.along, KEY_CHOICE), .choices = NAME_LIST(ALONG_NAMES),
     .fallback = "line", .about = "A dimension may measure only across, or only up."},
    {KEY("offset", ArrowSpec, arrow.offset, KEY_NUMBER), .measure = &MEASURE_LENGTH,
     .range = RANGE_PLACE, .fallback = "0",
     .about = "Moves a dimension line aside: up along `x`, to the right along `y`, and else to "
              "its own left."},
    {KEY("bend", ArrowSpec, arrow.bend, KEY_NUMBER), .measure = &MEASURE_ANGLE,
     .range = {-180, 180, false}, .fallback = "0",
     .about = "How far a pointer or a line turns on its way, counter-clockwise."},
    {KEY("text", ArrowSpec, text, KEY_WORDING),
     .about = "Its label, as for a `text`. `{length}` or `{angle}` is what it measures."},
    {KEY("size", ArrowSpec, size, KEY_DISTANCE), .otherwise = "3.8% of the picture",
     .about = "Of the label's type."},
    {KEYS_OF(ArrowSpec, font, FONT_KEYS)},
    {KEY("width", ArrowSpec, width, KEY_DISTANCE), .otherwise = "0.3% of the picture",
     .about = "Of its line."},
    {KEY("dashed", ArrowSpec, arrow.dashed, KEY_FLAG), .fallback = "false",
     .about = "Breaks the line into dashes."},
    {KEY("color", ArrowSpec, arrow.color, KEY_COLOR), .keyframed = true,
     .otherwise = "white, or dark on a light background", .about = "Of the line and the label."},
};
static const KeyTable ARROW_KEYS = {
    "arrow", "an arrow",
    "A pointer, a line, a dimension line or an angle's arc, which stay attached.",
    KEY_ROWS(ARROW_ROWS)};

static bool check_keys(Loader *loader, const ArrowSpec *spec) {
    static const struct {
        const char *key, *reason;
        uint32_t kinds; // a bit for each that takes it
    } OWNED[] = {
        {"at", "is only for 'kind: angle'; an arrow runs 'from' and 'to'", 1 << ARROW_ANGLE},
        {"angles", "is only for 'kind: angle'", 1 << ARROW_ANGLE},
        {"radius", "is only for 'kind: angle'", 1 << ARROW_ANGLE},
        {"along", "is only for 'kind: dimension'", 1 << ARROW_DIMENSION},
        {"offset", "is only for 'kind: dimension'", 1 << ARROW_DIMENSION},
        {"bend", "is only for a pointer or a line", 1 << ARROW_POINTER | 1 << ARROW_LINE},
    };
    const Arrow *arrow = &spec->arrow;
    const Node *node = spec->base.node;
    bool good = true;
    for (size_t i = 0; i < COUNT_OF(OWNED); i++) {
        good &= (OWNED[i].kinds >> arrow->kind & 1) ||
                table_forbid(&loader->reader, node, OWNED[i].key, OWNED[i].reason);
    }
    const bool from = arrow->from.count > 0, to = arrow->to.count > 0;
    const char *lack = NULL;
    if (arrow->kind == ARROW_ANGLE) {
        const bool armed = spec->angles ? !from && !to : from && to;
        lack = arrow->at.count > 0 && armed ? NULL : "'at', and either 'angles' or 'from' and 'to'";
    } else if (arrow->kind == ARROW_POINTER) {
        lack = to ? NULL : "'to'";
    } else {
        lack = from && to ? NULL : "'from' and 'to'";
    }
    return good && (!lack || report_error(loader->report, node->span, "this %s needs %s",
                                          KIND_NAMES[arrow->kind], lack));
}

static bool read_angles(Loader *loader, const Node *list, Arrow *arrow) {
    if (list->kind != NODE_LIST || list->count != 2) {
        return key_reject(&loader->reader, "angles", list, "two directions, [from, to]");
    }
    bool good = true;
    for (size_t i = 0; i < 2; i++) {
        Term *term = arena_alloc(&loader->scene->arena, 1, sizeof *term);
        arrow->angles[i] = (Expression){term, 1, NULL};
        good &= quantity_read(list->items[i]->text, &MEASURE_ANGLE, &term->number) ||
                expression_read(loader, list->items[i], (Scope){0}, &arrow->angles[i]);
    }
    return good;
}

static bool build_arrow(Loader *loader, ObjectSpec *base) {
    ArrowSpec *spec = (ArrowSpec *)base;
    Scene *scene = loader->scene;
    Arrow *arrow = &spec->arrow;
    Writing writing;
    if (!check_keys(loader, spec) || !writing_start(loader, &spec->font, &writing) ||
        (spec->angles && !read_angles(loader, spec->angles, arrow))) {
        return false;
    }
    writing.scope = arrow->kind == ARROW_ANGLE
                        ? (Scope){.own = "angle", .measure = &MEASURE_ANGLE}
                        : (Scope){.own = "length", .measure = &MEASURE_LENGTH};
    arrow->object = base->number;
    arrow->radius = distance_of_type(scene, spec->radius, false, 0.12);
    arrow->width = distance_of_type(scene, spec->width, false, 0.003);
    arrow->size = distance_of_type(scene, spec->size, false, 0.038);
    const bool good = wording_read(loader, spec->text, &writing, &arrow->wording);
    OBJECT_ADD(loader, base, annotations->arrows, *arrow);
    return good;
}

const ObjectKind ARROW_KIND = {&ARROW_KEYS, sizeof(ArrowSpec), .stage = BUILD_LAST,
                               .build = build_arrow};
