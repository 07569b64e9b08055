#include "scene/digest.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/hash.h"
#include "scene/annotation/annotations.h"
#include "scene/pour.h"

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
    uint64_t hash = hash_bytes(scene->digests.simulation, boxes, sizeof boxes);
    // Pours were rehearsed within an earlier extent, so what was learned from that counts too.
    for (size_t i = 0; i < scene->pours.count; i++) {
        const Pour *pour = &scene->pours.items[i];
        hash = hash_bytes(hash_mix(hash, pour->foreseen), &pour->reach, sizeof pour->reach);
    }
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
