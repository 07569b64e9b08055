#include "scene/presets/styles.h"

#define UPPER_LEFT                                                                                 \
    { -0.6, 0.8 }

static const Style STYLES[] = {
    {.name = "glass",
     .background = {0x2b3474, 0x10132e},
     .light = UPPER_LEFT,
     .shading = SHADING_SMOOTH,
     .decoration = true,
     .symbols = true,
     .shadow = 1,
     .glow = 1,
     .gloss = 1,
     .refraction = 1,
     .flutter = 1,
     .band = {.depth = 1, .tint = 0.42, .on_particles = 1},
     .glass = {GLASS_CLEAR, {0xbcd6ff, 0x6f93b8}},
     .solids = {.wall = 0x7486b0, .drain = 0x7486b0, .crust = 4, .bore = 0.2, .wetting = 0.56}},
    {.name = "flat",
     .background = {0x10162e, 0x10162e},
     .light = UPPER_LEFT,
     .glass = {GLASS_SOLID, {0xc5d3ee, 0x5d6f8f}},
     .solids = {.wall = 0x7486b0, .drain = 0x7486b0, .bore = 0.2}},
    {.name = "toon",
     .background = {0xfff6df, 0xffdca8},
     .light = UPPER_LEFT,
     .shading = SHADING_CEL,
     .decoration = true,
     .symbols = true,
     .shadow = 1,
     .gloss = 1,
     .flutter = 1,
     .band = {.depth = 1.7, .tint = 0.45, .on_particles = 1.7},
     .outline = {.solids = 2.2,
                 .particles = 2.2,
                 .streams = 4.4,
                 .spray = 1.8,
                 .fittings = 3,
                 .surface = 4.4,
                 .slims = true},
     .glass = {GLASS_INKED, {0xd3eeff, 0xd3eeff}},
     .solids = {.wall = 0xa9b4d0, .drain = 0x7486b0, .crust = 1, .bore = 0.2, .wetting = 0.42}},
    {.name = "pixel",
     .background = {0x333c66, 0x333c66},
     .light = UPPER_LEFT,
     .shading = SHADING_CEL,
     .pixelated = true,
     .decoration = true,
     .symbols = true,
     .gloss = 1,
     .band = {.depth = 1, .tint = 0.55, .on_particles = 1},
     .outline = {.solids = 1, .particles = 1, .fittings = 1},
     .glass = {GLASS_PIXELLED, {0xb5d5f2, 0xb5d5f2}},
     .solids = {.wall = 0x8b9bb4, .drain = 0x7486b0, .bore = 0.2, .wetting = 0.42}},
    {.name = "diagram",
     .background = {0xfcfcf9, 0xfcfcf9},
     .light = UPPER_LEFT,
     .symbols = true,
     .schematic = true,
     .marks = true,
     .pale = {.layers = 0.3, .streams = 0.25, .particles = 0.45, .solids = 0.55},
     .outline = {.solids = 1.3,
                 .particles = 1.3,
                 .streams = 1.8,
                 .fittings = 1,
                 .surface = 2.4,
                 .between = 0.7,
                 .own_tone = true},
     .glass = {GLASS_SECTION, {0x59637d, 0xe1e6ee}},
     .solids = {.wall = 0x8d95a5, .drain = 0x5b6272, .bore = 0.1, .wetting = 0.2}},
    {.name = "debug",
     .background = {0x14161c, 0x14161c},
     .light = UPPER_LEFT,
     .symbols = true,
     .schematic = true,
     .wireframe = true,
     .outline = {.solids = 1, .fittings = 1, .surface = 2, .between = 1},
     .glass = {.finish = GLASS_WIREFRAME},
     .solids = {.wall = 0x5fe08a, .drain = 0xff6b6b}},
};

const Style *style_for_annotations(void) {
    return &STYLES[1];
}

static bool read_style(Reader *reader, const Key *key, const Node *node, void *out) {
    uint32_t index = 0;
    const bool good = KEY_CHOICE.read(reader, key, node, &index);
    *(const Style **)out = &STYLES[index];
    return good;
}

static const KeyType KEY_STYLE = {"", NULL, read_style, sizeof(Style *)};

#define STYLE_KEY                                                                                  \
    .name = "style", .size = sizeof(Style *), .type = &KEY_STYLE, .choices = NAME_LIST(STYLES),    \
    .drawn_only = true

static const Key SCENE_ROWS[] = {
    {STYLE_KEY, .fallback = "glass", .about = "How objects are drawn."}};
static const Key OBJECT_ROWS[] = {
    {STYLE_KEY, .otherwise = "the scene's", .about = "How it is drawn."}};
const KeyTable SCENE_STYLE_KEYS = {NULL, NULL, NULL, KEY_ROWS(SCENE_ROWS)};
const KeyTable OBJECT_STYLE_KEYS = {NULL, NULL, NULL, KEY_ROWS(OBJECT_ROWS)};
