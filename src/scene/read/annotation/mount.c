#include "scene/read/annotation/mount.h"

#include <string.h>

#include "scene/read/figure.h"

static const Key MOUNT_ROWS[] = {
    {PLACE_KEY("at", MountSpec, mount.place), .about = "Its place in the world."},
    {SCREEN_KEY(MountSpec, mount.screen),
     .about = "Its place on the screen, from the left bottom corner, wherever the camera goes."},
    {KEY("follow", MountSpec, follow, KEY_NAME),
     .about = "An object, or `NAME.PART`, that it stays beside."},
    {KEY("side", MountSpec, side, KEY_CHOICE), .choices = NAME_LIST(SIDE_NAMES),
     .otherwise = "`top`, or what suits the part", .about = "Of what it follows."},
    {KEY("anchor", MountSpec, anchor, KEY_CHOICE), .choices = NAME_LIST(SIDE_NAMES),
     .otherwise = "`center`, or what suits the side",
     .about = "The point of it that lies on its place."},
    {POINT_KEY("offset", MountSpec, mount.offset), .fallback = "[0, 0]",
     .about = "Moves it from there."},
};
const KeyTable MOUNT_KEYS = {NULL, NULL, NULL, KEY_ROWS(MOUNT_ROWS)};

void mount_beside(Scene *scene, Spot spot, uint32_t side, Mount *mount) {
    const Vec2 point = side_point(side);
    mount->place = place_of_spot(scene, spot);
    mount->away = vec2_unit(vec2(point.x - 0.5, point.y - 0.5));
    mount->anchor = mount->anchored ? mount->anchor : vec2(1 - point.x, 1 - point.y);
}

static bool check_placed_once(Loader *loader, const Node *object, const char **placed) {
    static const char *const WAYS[] = {"at", "screen", "follow", "each"};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        if (*placed && !table_forbid(&loader->reader, object, WAYS[i],
                                     arena_format(&loader->report->arena,
                                                  "and '%s' both place it; keep one, and move it "
                                                  "with 'offset'",
                                                  *placed))) {
            return false;
        }
        *placed = node_get(object, WAYS[i]) ? WAYS[i] : *placed;
    }
    return node_get(object, "follow") || node_get(object, "each") ||
           table_forbid(&loader->reader, object, "side", "is only for what follows an object");
}

bool mount_build(Loader *loader, const Node *object, const char *usual, MountSpec *spec) {
    Mount *mount = &spec->mount;
    const char *placed = NULL;
    mount->anchored = node_get(object, "anchor") != NULL;
    mount->anchor = side_point(mount->anchored ? spec->anchor : SIDE_CENTER);
    spec->vessel = SCENE_NONE;
    if (!check_placed_once(loader, object, &placed)) {
        return false;
    }
    if (!placed) {
        return key_read_track(&loader->reader, table_find(&MOUNT_KEYS, "screen"),
                              node_scalar(&loader->report->arena, (Span){0}, usual),
                              &mount->screen);
    }
    if (spec->follow) {
        const bool sided = node_get(object, "side") != NULL;
        uint32_t side = sided ? spec->side : SIDE_TOP;
        Spot spot;
        if (!spot_read(loader, spec->follow, &side, &spot)) {
            return false;
        }
        spec->vessel = spot.vessel;
        mount_beside(loader->scene, spot, sided ? spec->side : side, mount);
    }
    return true;
}

static bool read_distance(Reader *reader, const Key *key, const Node *node, void *out) {
    DistanceSpec *spec = out;
    Quantity given;
    if (!quantity_parse(node->text, &given)) {
        return key_reject(reader, key->name, node, KEY_DISTANCE.about);
    }
    const Measure *measure = strcmp(given.unit, "%") == 0        ? &MEASURE_SHARE
                             : strcasecmp(given.unit, "px") == 0 ? &MEASURE_PIXELS
                                                                 : &MEASURE_LENGTH;
    spec->unit = !given.unit[0]               ? DISTANCE_BARE
                 : measure == &MEASURE_SHARE  ? DISTANCE_SHARE
                 : measure == &MEASURE_PIXELS ? DISTANCE_PIXELS
                                              : DISTANCE_CM;
    const Key ranged = {.name = key->name,
                        .measure = measure,
                        .range = {1e-4, measure == &MEASURE_SHARE ? 100 : 1e6, false}};
    return quantity_convert(given, measure, &spec->amount)
               ? key_check_range(reader, &ranged, node, spec->amount)
               : key_reject(reader, key->name, node, KEY_DISTANCE.about);
}

static bool read_distances(Reader *reader, const Key *key, const Node *node, void *out) {
    if (node->kind != NODE_LIST || node->count != 2) {
        return key_reject(reader, key->name, node, KEY_DISTANCES.about);
    }
    bool good = true;
    for (size_t i = 0; i < 2; i++) {
        good &= node_is_word(node->items[i], "auto") ||
                read_distance(reader, key, node->items[i], (DistanceSpec *)out + i);
    }
    return good;
}

const KeyType KEY_DISTANCE = {"a length, pixels, or % of the picture",
                              "{\"$ref\": \"#/definitions/quantity\"}", read_distance,
                              sizeof(DistanceSpec)};
const KeyType KEY_DISTANCES = {"[width, height], as lengths, pixels, or % of the picture",
                               "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2}",
                               read_distances, 2 * sizeof(DistanceSpec)};

Distance distance_resolve(const Scene *scene, DistanceSpec spec, Way way, bool on_screen,
                          double usual) {
    spec = spec.unit == DISTANCE_NONE ? (DistanceSpec){usual, DISTANCE_SHARE} : spec;
    if (spec.unit == DISTANCE_SHARE) {
        return (Distance){way == WAY_UP ? spec.amount : spec.amount * scene->width / scene->height,
                          true};
    }
    const bool pixels = spec.unit == DISTANCE_PIXELS || (spec.unit == DISTANCE_BARE && on_screen);
    return (Distance){pixels ? spec.amount / scene->height : spec.amount, pixels};
}

Distance distance_of_type(const Scene *scene, DistanceSpec spec, bool on_screen, double usual) {
    const double shorter = maths_min(1, (double)scene->width / scene->height);
    return distance_resolve(scene, spec, WAY_UP, on_screen, usual * shorter);
}
