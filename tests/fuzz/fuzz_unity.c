// A .meta file that a sheet's export finds: whatever it holds, what we write can be read again, and
// has the earlier guid and the new sprites.
#include <string.h>

#include "fuzz.h"
#include "keys/emit.h"
#include "sheet/formats/unity_meta.h"

static const char FRESH[] = "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n"
                            "TextureImporter:\n  internalIDToNameTable: []\n  spriteMode: 2\n"
                            "  alphaIsTransparency: 0\n  spriteSheet:\n    sprites:\n"
                            "    - {name: a_0000, rect: {x: 1, width: 90}, internalID: 3}\n"
                            "    - {name: a_0001, rect: {y: 7, height: 9}, internalID: 5}\n";

static void check_update(Report *report, const UnityUpdate *update) {
    const Node *root = unity_meta_update(&report->arena, update);
    // Aliases are written out, which may take it past the limits.
    if (!root || root->weight > 1 << 16 || root->depth > NODE_MOST_DEPTH) {
        return;
    }
    Text text = {0};
    UnityMeta again;
    Error error;
    REQUIRE(node_emit(root, &text));
    REQUIRE(unity_meta_parse(report, "again", text.items, text.count, &again, &error));
    const UnityMeta *owner = update->page == 0 ? update->earlier : update->fresh;
    REQUIRE(!again.root ||
            node_is(node_get(again.root, "guid"), node_get(owner->root, "guid")->text));
    REQUIRE(!again.root || unity_meta_measure(unity_meta_sprite(&again, "a_0000"), "width") == 90);
    unity_meta_free(&again);
    ARRAY_FREE(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Report report = {0};
    UnityMeta fresh, earlier;
    Error error = {0};
    REQUIRE(unity_meta_parse(&report, "fresh", FRESH, strlen(FRESH), &fresh, &error));
    if (unity_meta_parse(&report, "earlier", count > 0 ? (const char *)bytes : "", count, &earlier,
                         &error)) {
        unity_meta_is_ours(&earlier, count % 2 == 0);
        for (size_t page = 0; page < 2; page++) {
            check_update(&report, &(UnityUpdate){&fresh, &earlier, 1, page, count % 2 == 0});
        }
    } else {
        REQUIRE(error.message[0]);
    }
    unity_meta_free(&earlier);
    unity_meta_free(&fresh);
    report_free(&report);
    return 0;
}
