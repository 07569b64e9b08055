#include "scene/read/parts.h"

#include "scene/scene.h"

enum { MOST_REGIONS = 100, LONGEST_SIDE = 16384 };

#define SIDE_KEY(member, least)                                                                    \
    KEY(#member, PixelBox, member, KEY_WHOLE), .measure = &MEASURE_PIXELS,                         \
                                               .range = {(least), LONGEST_SIDE, false}

static const Key REGION_ROWS[] = {
    {SIDE_KEY(x, 0), .fallback = "0", .about = "From the picture's left edge."},
    {SIDE_KEY(y, 0), .fallback = "0", .about = "Down from its top edge."},
    {SIDE_KEY(width, 1), .required = true, .about = "It may reach past the picture."},
    {SIDE_KEY(height, 1), .required = true, .about = "Likewise."},
};
const KeyTable IGNORED_KEYS = {"ignored", "an ignored region",
                               "A rectangle of the picture, in pixels.", KEY_ROWS(REGION_ROWS)};

static bool read_regions(Reader *reader, const Key *key, const Node *node, void *out) {
    if (node->kind != NODE_LIST) {
        return key_reject(reader, key->name, node,
                          "a list of regions, such as [{x: 10, y: 10, width: 200, height: 40}]");
    }
    if (node->count > MOST_REGIONS) {
        return report_error(reader->report, node->span,
                            "this is past the limit of 100 ignored regions");
    }
    PixelBox *boxes = arena_alloc(reader->arena, node->count, sizeof *boxes);
    bool good = true;
    for (size_t i = 0; i < node->count; i++) {
        good = table_read(reader, &IGNORED_KEYS, node->items[i], &boxes[i]) && good;
    }
    *(PixelBoxes *)out = (PixelBoxes){boxes, node->count};
    return good;
}

static const KeyType REGIONS = {
    "a list of regions",
    "{\"type\": \"array\", \"maxItems\": 100, \"items\": {\"$ref\": \"#/definitions/ignored\"}}",
    read_regions, sizeof(PixelBoxes)};

static const Key GOLDEN_ROWS[] = {
    {KEY("tolerance", GoldenSettings, tolerance, KEY_WHOLE), .range = {0, 255, false},
     .fallback = "0",
     .about = "A pixel counts as changed only if a channel is off by more levels than this."},
    {KEY("max_pixels", GoldenSettings, max_pixels, KEY_WHOLE), .range = RANGE_NOT_NEGATIVE,
     .fallback = "0", .about = "A picture passes with up to so many changed pixels."},
    {KEY("ignore", GoldenSettings, ignored, REGIONS), .otherwise = "none",
     .about = "Up to 100 [regions](#ignored) in which no pixel counts as changed."},
};
const KeyTable GOLDEN_KEYS = {
    "golden", "'golden'", "What `test` overlooks in this scene's pictures.", KEY_ROWS(GOLDEN_ROWS)};
