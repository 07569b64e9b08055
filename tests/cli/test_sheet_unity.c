// A Unity project keeps its references and its settings when a sheet is made again.
#include <string.h>

#include "support/cli.h"
#include "support/json.h"

#define SHEET "pourtrait sheet tip.yaml -q --format unity "
#define SPRITES "TextureImporter.spriteSheet.sprites"

static int enter(void **state) {
    json_forget();
    const int status = cli_enter(state);
    sandbox_write("tip.yaml",
                  "size: 80x80\nfps: 12\nduration: 2\nclips: {tip: {from: 0s}}\nobjects: "
                  "[{type: vessel, name: c, fill: 70%, angle: {0s: 0, 2s: 75}}]\n");
    return status;
}
#define unity_test(function) cmocka_unit_test_setup_teardown(function, enter, sandbox_leave)

static const char *guid_of(const char *page) {
    return json_text(json_read(sandbox_format("%s.meta", page)), "guid");
}

static void sheets_of_one_name_have_guids_of_their_own(void **state) {
    sandbox_expect(0,
                   "cp tip.yaml top.yaml; mkdir c d; for to in a b; do " SHEET "-o $to/n.png; done;"
                   "(cd c; pourtrait sheet ../tip.yaml --format unity -o n.png);"
                   "(cd d; pourtrait sheet ../top.yaml --format unity -o n.png)");
    assert_string_not_equal(guid_of("a/n.png"), guid_of("b/n.png"));
    assert_string_not_equal(guid_of("c/n.png"), guid_of("d/n.png"));
}

static void a_first_export_is_the_same_anywhere(void **state) {
    sandbox_expect(0, "for at in a far/b; do mkdir -p $at; cp tip.yaml $at; (cd $at; " SHEET
                      "-o \"$PWD/art/n.png\"); done; diff -r a far/b");
    sandbox_expect(0, "mkdir -p x/ProjectSettings far/y/ProjectSettings; " SHEET
                      "-o x/Assets/n.png; " SHEET "-o x/Assets/art/n.png; " SHEET
                      "-o far/y/Assets/n.png");
    assert_same_file("x/Assets/n.png.meta", "far/y/Assets/n.png.meta");
    assert_string_not_equal(guid_of("x/Assets/n.png"), guid_of("x/Assets/art/n.png"));
}

// Laid out as Unity saves it, here on Windows, with ids in each of the tables that it has used.
static const char EDITED[] =
    "fileFormatVersion: 2\r\nguid: 00112233445566778899aabbccddeeff\r\nlabels:\r\n- Potions\r\n"
    "TextureImporter:\r\n  fileIDToRecycleName:\r\n    21300006: tip_0003\r\n"
    "  internalIDToNameTable:\r\n  - first:\r\n      213: 21300004\r\n    second: tip_0002\r\n"
    "  serializedVersion: 13\r\n  maxTextureSize: 64\r\n  textureSettings:\r\n    filterMode: 0\r\n"
    "  spriteMode: 2\r\n  spritePixelsToUnits: 32\r\n  alphaIsTransparency: 1\r\n"
    "  platformSettings:\r\n  - buildTarget: Android\r\n    maxTextureSize: 32\r\n"
    "  spriteSheet:\r\n    sprites:\r\n    - serializedVersion: 2\r\n      name: tip_0000\r\n"
    "      rect:\r\n        x: 1\r\n        y: 1\r\n        width: 50\r\n        height: 60\r\n"
    "      border: {x: 1, y: 2, z: 3, w: 4}\r\n      physicsShape:\r\n      - - {x: -3, y: 7.5}\r\n"
    "      spriteID: 9f8e7d6c5b4a39280800000000000000\r\n      internalID: -4406712358\r\n"
    "      indices: \r\n    - name: \"\\u6C34_0000\"\r\n      internalID: 77\r\n"
    "    secondaryTextures:\r\n"
    "    - texture: {fileID: 2800000, guid: ffeeddccbbaa99887766554433221100, type: 3}\r\n"
    "    nameFileIdTable:\r\n      tip_0000: -4406712358\r\n      tip_0001: 991\r\n"
    "  userData: '{\"by\": \"her\"}'\r\n  assetBundleName: \r\n";

static void her_guid_settings_and_ids_stay(void **state) {
    sandbox_write("n.png.meta", EDITED);
    sandbox_expect(0, SHEET "-o n.png && " SHEET "-o fresh.png");
    const Node *root = json_read("n.png.meta"), *fresh = json_read("fresh.png.meta");
    static const char *const KEPT[][2] = {
        {"guid", "00112233445566778899aabbccddeeff"},
        {"labels.0", "Potions"},
        {"TextureImporter.textureSettings.filterMode", "0"},
        {"TextureImporter.spritePixelsToUnits", "32"},
        {"TextureImporter.alphaIsTransparency", "1"},
        {"TextureImporter.userData", "{\"by\": \"her\"}"},
        {"TextureImporter.platformSettings.0.maxTextureSize", "32"}, // it shrank the page before
        {"TextureImporter.spriteSheet.secondaryTextures.0.texture.type", "3"},
        {"TextureImporter.spriteSheet.nameFileIdTable.tip_0002", "21300004"},
        {"TextureImporter.spriteSheet.nameFileIdTable.水_0000", "77"},
        {SPRITES ".0.spriteID", "9f8e7d6c5b4a39280800000000000000"},
        {SPRITES ".0.internalID", "-4406712358"},
        {SPRITES ".1.internalID", "991"},
        {SPRITES ".2.internalID", "21300004"},
        {SPRITES ".3.internalID", "21300006"},
    };
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        assert_string_equal(json_text(root, KEPT[i][0]), KEPT[i][1]);
    }
    static const char *const FRESH[] = {SPRITES ".0.rect.x", SPRITES ".0.rect.height",
                                        SPRITES ".0.pivot.y", SPRITES ".23.internalID"};
    for (size_t i = 0; i < COUNT_OF(FRESH); i++) {
        assert_string_equal(json_text(root, FRESH[i]), json_text(fresh, FRESH[i]));
    }
    assert_int_equal(json_at(root, SPRITES)->count, 24);
    assert_true(json_number(root, "TextureImporter.maxTextureSize") >= 256);
    assert_contains(sandbox_read("n.png.meta", NULL),
                    "      border: {x: 1, y: 2, z: 3, w: 4}\n"
                    "      physicsShape:\n      - - {x: -3, y: 7.5}\n");
    sandbox_expect(0, SHEET "-o n.png --premultiplied && grep 'alphaIsTransparency: 0' n.png.meta");
}

static void a_new_page_has_the_settings_of_the_first(void **state) {
    sandbox_write("n.png.meta", EDITED);
    sandbox_expect(0, SHEET "-o n.png --max-size 200");
    const Node *root = json_read("n-1.png.meta");
    assert_string_equal(json_text(root, "TextureImporter.spritePixelsToUnits"), "32");
    assert_string_not_equal(guid_of("n-1.png"), guid_of("n.png"));
    assert_null(strstr(sandbox_read("n-1.png.meta", NULL), "2130000"));
    assert_null(node_get(json_at(root, "TextureImporter.spriteSheet"), "secondaryTextures"));
}

static void a_page_that_unity_took_for_one_picture_is_sliced(void **state) {
    sandbox_expect(0, "pourtrait sheet tip.yaml -o n.png --max-size 200");
    sandbox_write("n-1.png.meta",
                  "fileFormatVersion: 2\nguid: 00112233445566778899aabbccddeeff\n"
                  "TextureImporter:\n  isReadable: 1\n  spriteMode: 0\n  textureType: 0\n"
                  "  spriteSheet:\n    sprites: []\n");
    sandbox_expect(0, SHEET "-o n.png --max-size 200");
    assert_contains(sandbox_read("n-1.png.meta", NULL), "eeff\nTextureImporter:\n  isReadable: 1\n"
                                                        "  spriteMode: 2\n  textureType: 8\n");
}

static void a_broken_meta_is_refused(void **state) {
    sandbox_write("n.png.meta", "fileFormatVersion: 2\n<<<<<<< HEAD\nguid: 0011\n=======\n");
    cli_refused("sheet tip.yaml --format unity -o n.png",
                "cannot keep the guid and settings in 'n.png.meta'");
    sandbox_write("n.png.meta", "fileFormatVersion: 2\nguid: 0011\n");
    cli_refused("sheet tip.yaml --format unity -o n.png", "n.png.meta:2:7: error: a guid has 32");
}

static void names_that_yaml_escapes_are_read_again(void **state) {
    sandbox_expect(0,
                   "for run in 1 2; do " SHEET
                   "-o n.png --set 'clips={\"a\\u2028b\\x85c\\x9f\": {frames: 1}}' || exit; done");
    assert_string_equal(json_text(json_read("n.png.meta"), SPRITES ".0.name"), "a\u2028b\xc2\x85"
                                                                               "c\xc2\x9f_0000");
}

// A line for each sprite of n.png's pages, as a scene would refer to it.
static const char *references(void) {
    const char *lines = "\n", *path = "n.png.meta";
    for (int page = 1; sandbox_exists(path); path = sandbox_format("n-%d.png.meta", page++)) {
        const Node *root = json_read(path), *sprites = json_at(root, SPRITES);
        for (size_t i = 0; i < sprites->count; i++) {
            lines =
                sandbox_format("%s%s %s %s\n", lines, json_text(sprites->items[i], "name"),
                               json_text(root, "guid"), json_text(sprites->items[i], "internalID"));
        }
    }
    return lines;
}

static int count_lost(const char *before, const char *after) {
    int lost = 0;
    for (const char *line = before; line[1]; line = strchr(line + 1, '\n')) {
        lost += !strstr(after, sandbox_format("%.*s", (int)strcspn(line + 1, "\n") + 2, line));
    }
    return lost;
}

static void sprites_stay_on_their_pages_or_are_named(void **state) {
    sandbox_expect(0, SHEET "-o n.png --max-size 200 && test -e n-1.png");
    const char *first = references();
    assert_null(strstr(sandbox_expect(0, SHEET "-o n.png --set c.fill=20%%").err, "had to move"));
    assert_int_equal(count_lost(first, references()), 0);
    const char *warning = sandbox_expect(0, SHEET "-o n.png --max-size 180").err;
    const char *second = references();
    const int lost = count_lost(first, second);
    assert_in_range(lost, 2, 12);
    assert_contains(
        warning,
        sandbox_format(
            "%d sprites had to move to another page, and Unity will lose its references to tip_00",
            lost));
    assert_null(strstr(sandbox_expect(0, SHEET "-o n.png --max-size 180").err, "had to move"));
    assert_int_equal(count_lost(second, references()), 0);
}

static void a_page_stays_empty_to_keep_the_next(void **state) {
    const char *command = SHEET "-o n.png --max-size 84 --no-trim --set clips.tip.frames=1 "
                                "--set 'clips.end={from: 1s, frames: 1}'";
    sandbox_expect(0, "%s && cp n-1.png.meta before && %s --clip end", command, command);
    assert_same_file("n-1.png.meta", "before");
    assert_int_equal(json_at(json_read("n.png.meta"), SPRITES)->count, 0);
    sandbox_expect(0, "%s", command);
    assert_same_file("n-1.png.meta", "before");
}

static void forgetting_the_format_once_loses_nothing(void **state) {
    sandbox_expect(0,
                   SHEET "-o n.png --max-size 200 && echo 'labels: [hers]' | tee -a n-*.png.meta");
    const char *first = references();
    assert_contains(sandbox_expect(0, "pourtrait sheet tip.yaml -q -o n.png").err,
                    "since Unity has its guid and settings in 'n-1.png.meta'");
    assert_true(sandbox_exists("n-1.png"));
    assert_contains(sandbox_expect(0, SHEET "-o n.png && grep hers n-1.png.meta").err,
                    "to pack afresh, remove the sheet's .meta files");
    assert_int_equal(count_lost(first, references()), 0);
}

static void a_lost_page_goes_only_if_its_meta_holds_nothing_of_hers(void **state) {
    const char *paged = SHEET "-o n.png --max-size 84 --layout grid --set clips.tip.frames";
    // Her setting outlives an export that writes the file again.
    sandbox_expect(0, "%s=3 && echo 'labels: [hers]' >>n-1.png.meta && %s=3 && %s=1", paged, paged,
                   paged);
    assert_string_equal(sandbox_expect(0, "LC_ALL=C; echo n-*").out, "n-1.png n-1.png.meta\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        unity_test(sheets_of_one_name_have_guids_of_their_own),
        unity_test(a_first_export_is_the_same_anywhere),
        unity_test(her_guid_settings_and_ids_stay),
        unity_test(a_new_page_has_the_settings_of_the_first),
        unity_test(a_page_that_unity_took_for_one_picture_is_sliced),
        unity_test(a_broken_meta_is_refused),
        unity_test(names_that_yaml_escapes_are_read_again),
        unity_test(sprites_stay_on_their_pages_or_are_named),
        unity_test(a_page_stays_empty_to_keep_the_next),
        unity_test(forgetting_the_format_once_loses_nothing),
        unity_test(a_lost_page_goes_only_if_its_meta_holds_nothing_of_hers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
