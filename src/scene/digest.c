#include "scene/digest.h"

#include <stdio.h>
#include <string.h>

#include "asset/image.h"
#include "base/file.h"
#include "base/hash.h"
#include "scene/annotation/annotations.h"
#include "scene/loader.h"

// What the simulation never reads. A key that is missing here only makes a cache less useful, but
// one that is wrongly here makes it lie.
static const char *const LOOKS[] = {"size",
                                    "fps",
                                    "duration",
                                    "speed",
                                    "timeline",
                                    "style",
                                    "pixel_size",
                                    "background",
                                    "camera",
                                    "clips",
                                    "captions",
                                    "caption_style",
                                    "narration",
                                    "language",
                                    "decimal_mark",
                                    "outputs",
                                    "vars",
                                    "include",
                                    "$schema",
                                    "particles.surface",
                                    "particles.radius",
                                    "particles.threshold",
                                    "liquids.*.bubbles",
                                    "liquids.*.waves",
                                    "liquids.*.glow",
                                    "objects.*.style",
                                    "objects.*.visible",
                                    "objects.*.opacity",
                                    "objects.*.show",
                                    "objects.*.enter",
                                    "objects.*.exit",
                                    "objects.*.transition",
                                    "objects.*.color",
                                    "objects.*.back",
                                    "objects.*.front",
                                    "objects.*.cork.color",
                                    "objects.*.glass.color"};
static const char *const DRAWN_ONLY[] = {"text", "image", "chart", "arrow"};

enum { LONGEST_PLACE = 32 };

typedef struct Walk {
    const Loader *loader;
    bool simulation;
    uint64_t hash;
    bool *files; // of the scene's, those that were named
} Walk;

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(word, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

// By the last part of the path alone, since one file too many does no harm.
static void note_files(const Walk *walk, const char *text) {
    const Scene *scene = walk->loader->scene;
    for (size_t i = scene->digests.first_asset; i < scene->files.count; i++) {
        const char *path = scene->files.items[i], *slash = strrchr(path, '/');
        walk->files[i] = walk->files[i] || strstr(text, slash ? slash + 1 : path);
    }
}

static void visit(Walk *walk, const Node *node, const char *place);

static void visit_entries(Walk *walk, const Node *map, const char *place) {
    for (size_t i = 0; i < map->count; i++) {
        char inner[LONGEST_PLACE];
        snprintf(inner, sizeof inner, "%s%s%s", place, place[0] ? "." : "",
                 strcmp(place, "liquids") == 0 ? "*" : node_key(map, i)->text);
        if (!walk->simulation || !is_among(inner, LOOKS, COUNT_OF(LOOKS))) {
            visit(walk, node_key(map, i), inner);
            visit(walk, node_value(map, i), inner);
        }
    }
}

static void visit_items(Walk *walk, const Node *list, const char *place) {
    const bool objects = strcmp(place, "objects") == 0;
    for (size_t i = 0; i < list->count; i++) {
        const Node *type = objects ? node_get(list->items[i], "type") : NULL;
        if (!walk->simulation || !type || !is_among(type->text, DRAWN_ONLY, COUNT_OF(DRAWN_ONLY))) {
            walk->hash = hash_mix(walk->hash, i); // particles know their object by its number
            visit(walk, list->items[i], objects ? "objects.*" : "-");
        }
    }
}

static void visit(Walk *walk, const Node *node, const char *place) {
    walk->hash = hash_mix(walk->hash, node->kind);
    if (node->kind == NODE_MAP) {
        visit_entries(walk, node, place);
    } else if (node->kind == NODE_LIST) {
        visit_items(walk, node, place);
    } else if (walk->simulation) {
        note_files(walk, node->text);
    }
    walk->hash = hash_bytes(walk->hash, node->text, strlen(node->text));
}

void digest_note(const Loader *loader, size_t documents) {
    Scene *scene = loader->scene;
    scene->digests.first_asset = documents;
    Walk whole = {loader, false, 0, NULL};
    Walk simulation = {loader, true, 0,
                       arena_alloc(&scene->arena, scene->files.count, sizeof(bool))};
    visit(&whole, loader->root, "");
    visit(&simulation, loader->root, "");
    scene->digests.whole = whole.hash;
    scene->digests.simulation = simulation.hash;
    scene->digests.simulated_files = simulation.files;
}

static uint64_t with_files(const Scene *scene, uint64_t hash, const bool *chosen) {
    for (size_t i = scene->digests.first_asset; i < scene->files.count; i++) {
        if (!chosen || chosen[i]) {
            hash = hash_mix(hash, file_digest(scene->files.items[i]));
        }
    }
    return hash;
}

uint64_t digest_of_scene(const Scene *scene) {
    return with_files(scene, scene->digests.whole, NULL);
}

uint64_t digest_of_simulation(const Scene *scene) {
    // Anything drawn may add to the extent, from which the others take their defaults.
    const Box boxes[] = {scene->extent, scene->bounds};
    const uint64_t hash = hash_bytes(scene->digests.simulation, boxes, sizeof boxes);
    return with_files(scene, hash_bytes(hash, &scene->particles.spacing, sizeof(double)),
                      scene->digests.simulated_files);
}

uint64_t digest_of_fonts(const Scene *scene, Text *names) {
    text_append(names, "", 0);
    const uint64_t typeset = font_shelf_digest(scene->annotations->fonts, names);
    uint64_t hash = typeset;
    for (size_t i = 0; i < scene->images.count; i++) {
        const uint64_t text = image_text_digest(scene->images.items[i]);
        hash = text != 0 ? hash_mix(hash, text) : hash;
    }
    if (hash != typeset) {
        text_format(names, "%sthe fonts of an SVG's text", typeset != 0 ? ", " : "");
    }
    return hash;
}
