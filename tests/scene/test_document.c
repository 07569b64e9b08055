// Many ways to write one scene: each must give the same trace as the plain one.
#include <iconv.h>
#include <string.h>

#include "base/file.h"
#include "support/sandbox.h"

static const char PLAIN[] = "depth: 2.5\n"
                            "objects:\n"
                            "  - {type: vessel, name: café, shape: box, angle: 30, fill: 40%}\n"
                            "  - type: vessel\n"
                            "    name: \"🥂\"\n"
                            "    shape: box\n"
                            "    at: [50, 0]\n";

static void assert_same_scene(const char *arguments) {
    sandbox_write("plain.yaml", PLAIN);
    const Outcome outcome = sandbox_expect(0, "pourtrait trace %s --at 0.1", arguments);
    assert_string_equal(outcome.out, sandbox_expect(0, "pourtrait trace plain.yaml --at 0.1").out);
    assert_null(strstr(outcome.err, "warning"));
}

static void assert_same_text(const char *yaml, const char *options) {
    sandbox_write("s.yaml", yaml);
    assert_same_scene(sandbox_format("s.yaml %s", options));
}

static const char *replaced(const char *text, const char *old, const char *with) {
    const char *at = strstr(text, old);
    return !at ? text
               : sandbox_format("%.*s%s%s", (int)(at - text), text, with,
                                replaced(at + strlen(old), old, with));
}

static void line_ends_marks_and_letter_case_change_nothing(void **state) {
    assert_same_text(replaced(PLAIN, "\n", "\r\n"), "");
    assert_same_text(replaced(PLAIN, "\n", "\r"), "");
    assert_same_text(replaced(PLAIN, "\n", " \t\n\n"), "");
    assert_same_text(replaced(PLAIN, ": ", ":\t"), "");
    assert_same_text(replaced(replaced(PLAIN, "box", "Box"), "vessel", "VESSEL"), "");
    assert_same_text(sandbox_format("\xef\xbb\xbf%s", PLAIN), "");
    assert_same_text(sandbox_format("%%YAML 1.2\n---\n%s...\n", PLAIN), "");
}

static void utf16_needs_its_mark(void **state) {
    for (int i = 0; i < 4; i++) {
        char *in = (char *)sandbox_format("%s%s", i < 2 ? "\xef\xbb\xbf" : "", PLAIN);
        char bytes[2000], *out = bytes;
        size_t left = strlen(in), room = sizeof bytes;
        iconv_t converter = iconv_open(i % 2 ? "UTF-16LE" : "UTF-16BE", "UTF-8");
        assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
        iconv_close(converter);
        assert_true(file_write("s.yaml", bytes, sizeof bytes - room, &(Error){0}));
        if (i >= 2) {
            assert_contains(sandbox_expect(2, "pourtrait check s.yaml").err, "byte-order mark");
            continue;
        }
        assert_same_scene("s.yaml");
        memset(bytes + 40, 0xdc, 2); // half of a surrogate pair
        assert_true(file_write("s.yaml", bytes, sizeof bytes - room, &(Error){0}));
        assert_contains(sandbox_expect(2, "pourtrait check s.yaml").err,
                        "s.yaml:2:9: error: this is not UTF-8");
    }
}

static void json_is_read_with_its_tabs_and_escapes(void **state) {
    assert_same_text(
        "{\n\t\"$schema\": \"scene.json\",\n\t\"depth\":25e-1,\"fps\":null,\n\t\"objects\": [\n"
        "\t\t{\"type\":\"vessel\",\"name\":\"caf\\u00e9\",\"shape\":\"box\",\"angle\":{\"0\":30},"
        "\"fill\":\"40%\"},\n\t\t{\"type\":\"vessel\",\"name\":\"\\ud83e\\udd42\","
        "\"shape\":\"box\",\"at\":[50,0]}\n\t]\n}",
        "");
}

static void merge_keys_yield_to_own_keys_and_to_earlier_maps(void **state) {
    assert_same_text("depth: 2.5\nobjects:\n"
                     "  - &a {type: vessel, name: café, shape: box, angle: 30, fill: 40%}\n"
                     "  - {name: 🥂, <<: [{at: [50, 0], angle: 0}, *a], fill: ~}\n",
                     "");
}

static const char WITH_VARS[] =
    "vars: {x: 0.5, place: [$far, 0], far: $x m, kind: box, tilt: 30}\n"
    "depth: 2.5\nobjects:\n"
    "  - {type: vessel, name: café, shape: $kind, angle: $tilt, fill: 40%}\n"
    "  - {type: vessel, name: 🥂, shape: \"${kind}\", at: $place}\n";

static void variables_stand_for_values_and_parts_of_them(void **state) {
    assert_same_text(WITH_VARS, "");
    assert_same_text(replaced(WITH_VARS, "x: 0.5", "x: 9"), "--set vars.x=0.5");
}

static void the_order_of_keys_changes_nothing(void **state) {
    sandbox_write("a.yaml",
                  "liquids: {x: red, y: oil}\nobjects: [{type: vessel, liquid: x, fill: 9}]");
    sandbox_write("b.yaml",
                  "objects: [{fill: 9, liquid: x, type: vessel}]\nliquids: {y: oil, x: red}");
    assert_string_equal(sandbox_expect(0, "pourtrait trace a.yaml --at 0").out,
                        sandbox_expect(0, "pourtrait trace b.yaml --at 0").out);
}

static void set_reaches_keys_objects_items_and_keyframes(void **state) {
    assert_same_text(replaced(PLAIN, "2.5", "9"), "--set depth=1 --set depth=25mm");
    assert_same_text(replaced(PLAIN, "angle: 30,", ""), "--set café.angle=30");
    assert_same_text(replaced(PLAIN, "30", "{0.5s: 1}"), "--set café.angle.0.5s=30");
    assert_same_text(replaced(PLAIN, "[50, 0]", "[1, 0]"), "--set 'objects[1].at.0=50'");
    assert_same_text(replaced(PLAIN, "[50, 0]", "[1, 1]"), "--set '🥂.at=[50, 0]'");
    assert_same_text(sandbox_format("%sgravity: 1", PLAIN),
                     "--set gravity=null --set background=#123");
    assert_contains(
        sandbox_expect(0, "pourtrait check s.yaml --set size=640x360 --set particles.spacing=0.5")
            .err,
        "640x360");
    assert_contains(
        sandbox_expect(2, "pourtrait check s.yaml --set cafe.angle=1").err,
        "--set:1:1: error: the scene has no key or object 'cafe'; did you mean 'café'?");
    assert_contains(sandbox_expect(2, "pourtrait check s.yaml --set café.angel=1").err,
                    "--set:1:6: error: a vessel has no key 'angel'; did you mean 'angle'?");
    assert_contains(sandbox_expect(2, "pourtrait check s.yaml --set depth").err, "KEY=VALUE");
}

static void includes_come_first_and_name_files_from_their_own_folder(void **state) {
    sandbox_write("мои сцены/场景 1.yaml",
                  "include: [parts/a.yaml, parts/b.yaml]\ndepth: 2.5\nvars: {tilt: 30}\n"
                  "objects: [{type: vessel, name: 🥂, shape: box, at: [$x, 0]}]");
    sandbox_write("мои сцены/parts/a.yaml", "include: b.yaml\ndepth: 9\nvars: {tilt: 1, x: 50}");
    sandbox_write("мои сцены/parts/b.yaml",
                  "objects: [{type: vessel, name: café, shape: box, angle: $tilt, fill: 40%}]");
    assert_same_scene("'мои сцены/场景 1.yaml'");
    sandbox_write("мои сцены/parts/b.yaml", "fps: 3\nsped: 2");
    assert_contains(sandbox_expect(2, "pourtrait check мои*/*.yaml").err,
                    "мои сцены/parts/b.yaml:2:1: error");
}

static void outputs_lie_beside_the_scene(void **state) {
    sandbox_write("my scenes/s.yaml", "size: 16x16\nduration: 0.1\noutputs: [still.png, frames/]");
    sandbox_expect(0, "pourtrait render 'my scenes/s.yaml'");
    assert_string_equal(sandbox_list("my scenes"), "frames s.yaml still.png");
    sandbox_expect(0, "ln -s .. 'my scenes/up'");
    const char *const names[] = {"../a.png", "up/a.png", "x/../../a.png", "$PWD/a.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_contains(
            sandbox_expect(2, "pourtrait render my*/s.yaml --set \"outputs=%s\"", names[i]).err,
            "leads out of the scene's folder");
    }
    assert_false(sandbox_exists("a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(line_ends_marks_and_letter_case_change_nothing),
        sandbox_test(utf16_needs_its_mark),
        sandbox_test(json_is_read_with_its_tabs_and_escapes),
        sandbox_test(merge_keys_yield_to_own_keys_and_to_earlier_maps),
        sandbox_test(variables_stand_for_values_and_parts_of_them),
        sandbox_test(the_order_of_keys_changes_nothing),
        sandbox_test(set_reaches_keys_objects_items_and_keyframes),
        sandbox_test(includes_come_first_and_name_files_from_their_own_folder),
        sandbox_test(outputs_lie_beside_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
