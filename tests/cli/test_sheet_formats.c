// Names stay text in every format, and the formats that have no reader here follow their rules.
#include <expat.h>
#include <string.h>

#include "support/cli.h"
#include "support/json.h"

#define NAME "a\"b'\\ </script><!-- &amp; ]]> {x} */ #é水"
#define ALL_FORMATS "json-hash,phaser,aseprite,cocos,godot4,godot3,libgdx,unity,css"

static void write_named(const char *name) {
    json_forget();
    Text scene = {0};
    text_format(
        &scene,
        "include: s.yaml\nbackground: transparent\nclips:\n  ? |-\n    %s\n  : {frames: 2}\n",
        name);
    sandbox_write("named.yaml", scene.items);
    ARRAY_FREE(&scene);
}

static void gather(void *text, const char *bytes, int count) {
    text_append(text, bytes, (size_t)count);
}

static void assert_xml_holds(const char *path, const char *part) {
    size_t size = 0;
    const char *xml = sandbox_read(path, &size);
    Text text = {0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &text);
    XML_SetCharacterDataHandler(parser, gather);
    assert_int_equal(XML_Parse(parser, xml, (int)size, true), XML_STATUS_OK);
    assert_contains(text.items, part);
    XML_ParserFree(parser);
    ARRAY_FREE(&text);
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void names_stay_text(void **state) {
    write_named(NAME);
    sandbox_expect(0,
                   "pourtrait sheet named.yaml -o '<&\") .png' --data --html --format " ALL_FORMATS
                   " && for file in '<'*; do mv \"$file\" \"n.${file#*.}\"; done");
    assert_string_equal(json_keys(json_at(json_read("n.json"), "frames")),
                        NAME "_0000 " NAME "_0001");
    assert_string_equal(json_text(json_read("n.json"), "meta.image"), "<&\") .png");
    assert_string_equal(json_text(json_read("n.phaser.json"), "anims.0.key"), NAME);
    assert_string_equal(json_text(json_read("n.aseprite.json"), "meta.frameTags.0.name"), NAME);
    assert_string_equal(json_keys(json_at(json_read("n.data.json"), "clips")), NAME);
    assert_string_equal(
        json_text(json_read("n.png.meta"), "TextureImporter.spriteSheet.sprites.1.name"),
        NAME "_0001");
    assert_xml_holds("n.plist", NAME "_0001");
    assert_xml_holds("n.plist", "<&\") .png");
    assert_contains(sandbox_read("n.atlas", NULL), "\n" NAME "\n");
    assert_contains(sandbox_read("n.tres", NULL), "\"name\": &\"a\\\"b'\\\\ </script>");
    assert_contains(sandbox_read("n.godot3.tres", NULL), "path=\"<&\\\") .png\"");
    const char *css = sandbox_read("n.css", NULL), *html = sandbox_read("n.html", NULL);
    assert_contains(css, "url(\"%3C%26%22%29%20.png\")");
    assert_contains(css, "[data-clip=\"a\\000022 b\\000027 \\00005c \\000020 \\00003c ");
    assert_null(strpbrk(css, "<'*&"));
    assert_int_equal(count_of(html, "</script>"), count_of(html, "<script"));
    assert_null(strstr(html, "<!--"));

    write_named("xy: 1, 2");
    cli_refused("sheet named.yaml --format libgdx", "rename the clip 'xy: 1, 2'");
}

static int whole(const Node *node, const char *path) {
    return (int)json_number(node, path);
}

static void libgdx_unity_and_godot4_place_frames_as_json_does(void **state) {
    write_named("tip");
    sandbox_expect(0, "pourtrait sheet named.yaml -o n.png --format json-hash,libgdx,unity,godot4 "
                      "--anchor 0.25,1");
    const Node *root = json_read("n.json"), *frame = json_at(root, "frames.tip_0001");
    const int x = whole(frame, "frame.x"), y = whole(frame, "frame.y");
    const int w = whole(frame, "frame.w"), h = whole(frame, "frame.h");
    const int left = whole(frame, "spriteSourceSize.x"), top = whole(frame, "spriteSourceSize.y");
    assert_true(h < 48 && top != 48 - top - h);
    assert_contains(
        sandbox_read("n.atlas", NULL),
        sandbox_format("tip\n  rotate: false\n  xy: %d, %d\n  size: %d, %d\n  orig: 64, 48\n"
                       "  offset: %d, %d\n  index: 1\n",
                       x, y, w, h, left, 48 - top - h));
    assert_contains(
        sandbox_read("n.tres", NULL),
        sandbox_format("id=\"2\"]\natlas = ExtResource(\"1\")\nregion = Rect2(%d, %d, %d, %d)\n"
                       "margin = Rect2(%d, %d, %d, %d)\n",
                       x, y, w, h, left, top, 64 - w, 48 - h));
    const Node *sprite = json_at(json_read("n.png.meta"), "TextureImporter.spriteSheet.sprites.1");
    assert_int_equal(whole(sprite, "rect.y"), whole(root, "meta.size.h") - y - h);
    assert_near(left + json_number(sprite, "pivot.x") * w, 16, 1e-3);
    assert_near(top + h - json_number(sprite, "pivot.y") * h, 48, 1e-3);
}

static void unity_ids_survive_another_export(void **state) {
    write_named("tip");
    const char *ids = "TextureImporter.spriteSheet.nameFileIdTable.tip_0001";
    sandbox_expect(0, "pourtrait sheet named.yaml -o n.png --format unity");
    const char *id = json_text(json_read("n.png.meta"), ids);
    sandbox_write("n.png.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n");
    sandbox_expect(0,
                   "pourtrait sheet named.yaml -o n.png --format unity --set clips.tip.frames=5");
    const Node *again = json_read("n.png.meta");
    assert_string_equal(json_text(again, "guid"), "0123456789abcdef0123456789abcdef");
    assert_string_equal(json_text(again, ids), id);
    assert_string_equal(json_text(again, "TextureImporter.spriteSheet.sprites.1.internalID"), id);
    assert_string_not_equal(json_text(again, "TextureImporter.spriteSheet.sprites.2.internalID"),
                            id);
}

// Creator names a SpriteFrame by its key without what follows the last dot.
static void cocos_keys_survive_creators_cut(void **state) {
    write_named("pour.slow");
    sandbox_expect(
        0, "pourtrait sheet named.yaml -o n.png --format cocos --set 'clips.idle={frames: 1}'");
    assert_string_equal(
        sandbox_expect(0,
                       "sed -n 's|^    <key>\\(.*\\)</key>$|\\1|p' n.plist | sed 's/\\.[^.]*$//'")
            .out,
        "pour.slow_0000\npour.slow_0001\nidle_0000\n");
    assert_contains(sandbox_read("n.plist", NULL), "<key>idle_0000</key>");
}

// The older reader takes four lines after a page's name, and the next for a region's name. The
// newer takes a first line that has a colon for a header.
static void both_libgdx_readers_find_the_first_region(void **state) {
    write_named("tip");
    sandbox_expect(0, "pourtrait sheet named.yaml -o n.png --format libgdx --premultiplied");
    assert_string_equal(sandbox_expect(0, "head -n 8 n.atlas | cut -d: -f1").out,
                        "\nn.png\nsize\nformat\nfilter\nrepeat\ntip\n  rotate\n");
    cli_refused("sheet named.yaml --format libgdx -o a:b.png", "give -o another name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(names_stay_text),
        cli_test(libgdx_unity_and_godot4_place_frames_as_json_does),
        cli_test(unity_ids_survive_another_export),
        cli_test(cocos_keys_survive_creators_cut),
        cli_test(both_libgdx_readers_find_the_first_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
