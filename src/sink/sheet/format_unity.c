// The .meta file with which Unity imports a page as sprites. Scenes and animations refer to a
// sprite by the page's guid and the sprite's id, so neither may change when a sheet is made again.
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "sink/sheet/formats.h"
#include "sink/sheet/pack.h"

enum { GUID_DIGITS = 32, MOST_META_BYTES = 1 << 28, LEAST_SIZE_LIMIT = 2048 };

static uint64_t hash_of(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}

static const char *long_id(const Listing *listing, const char *name) {
    return arena_format(listing->arena, "%016" PRIx64 "%016" PRIx64, hash_of(1, name),
                        hash_of(2, name));
}

// Unity may have given the page a guid of its own, which is kept.
static const char *guid_of(const Listing *listing) {
    const char *image = listing_image(listing, listing->page);
    const char *path = arena_format(listing->arena, "%s%s.meta", listing->sheet->folder, image);
    const char *guid = long_id(listing, image);
    Bytes earlier = {0};
    Error missing;
    if (file_read(path, MOST_META_BYTES, &earlier, &missing)) {
        const char *line = strstr((const char *)earlier.items, "\nguid: ");
        const char *digits = line ? line + strlen("\nguid: ") : "";
        if (strspn(digits, "0123456789abcdef") == GUID_DIGITS) {
            guid = arena_format(listing->arena, "%.*s", GUID_DIGITS, digits);
        }
    }
    ARRAY_FREE(&earlier);
    return guid;
}

// Rectangles and pivots have y up, and a pivot is in shares of the trimmed rectangle.
static void put_sprite(const Listing *listing, const Cursor *cursor, Text *ids) {
    const SheetClip *clip = cursor->clip;
    const Patch place = cursor->frame->place, trim = cursor->frame->trim;
    const char *name = listing_quoted(listing, cursor->name);
    const uint64_t id = hash_of(3, cursor->name) >> 1 | 1;
    text_format(listing->out,
                "    - serializedVersion: 2\n      name: %s\n      rect:\n"
                "        serializedVersion: 2\n        x: %d\n        y: %d\n        width: %d\n"
                "        height: %d\n      alignment: 9\n      pivot: {x: %.6f, y: %.6f}\n"
                "      border: {x: 0, y: 0, z: 0, w: 0}\n      spriteID: %s\n"
                "      internalID: %" PRIu64 "\n",
                name, place.x,
                listing->sheet->pages.items[listing->page].height - place.y - place.height,
                place.width, place.height, (clip->anchor.x * clip->width - trim.x) / trim.width,
                1 - (clip->anchor.y * clip->height - trim.y) / trim.height,
                long_id(listing, cursor->name), id);
    text_format(ids, "      %s: %" PRIu64 "\n", name, id);
}

void unity_write(const Listing *listing) {
    const Sheet *sheet = listing->sheet;
    const SheetPage *page = &sheet->pages.items[listing->page];
    // Unity shrinks a page that is larger than this.
    const int32_t limit = pack_round_side(
        (int32_t)maths_max(maths_max(page->width, page->height), LEAST_SIZE_LIMIT), true);
    const bool coloured = !sheet->is_normal_map;
    text_format(listing->out,
                "fileFormatVersion: 2\nguid: %s\nTextureImporter:\n  internalIDToNameTable: []\n"
                "  externalObjects: {}\n  serializedVersion: 12\n"
                "  mipmaps:\n    enableMipMap: 0\n    sRGBTexture: %d\n  maxTextureSize: %d\n"
                "  textureSettings:\n    serializedVersion: 2\n    filterMode: %d\n    wrapU: 1\n"
                "    wrapV: 1\n    wrapW: 1\n  nPOTScale: 0\n  spriteMode: 2\n  spriteMeshType: 0\n"
                "  spritePixelsToUnits: %g\n  spriteGenerateFallbackPhysicsShape: 0\n"
                "  alphaUsage: 1\n  alphaIsTransparency: %d\n  textureType: 8\n  textureShape: 1\n"
                "  platformSettings:\n  - serializedVersion: 3\n"
                "    buildTarget: DefaultTexturePlatform\n    maxTextureSize: %d\n"
                "    textureFormat: -1\n    textureCompression: 0\n"
                "  spriteSheet:\n    serializedVersion: 2\n    sprites:\n",
                guid_of(listing), coloured, limit, !sheet->blocky, 100 * sheet->scale,
                coloured && !sheet->options.premultiplied, limit);
    Text ids = {0};
    text_format(&ids, "    nameFileIdTable:\n");
    for (Cursor cursor = {0}; listing_next(listing, listing->page, &cursor);) {
        put_sprite(listing, &cursor, &ids);
    }
    text_append(listing->out, ids.items, ids.count);
    ARRAY_FREE(&ids);
}
