// What `test` overlooks, and what it notices besides pixels: state, fonts and its own version.
#include <string.h>

#include "support/cli.h"
#include "support/decode.h"

#define TEST "pourtrait test s.yaml --golden g"
#define RELEASED "pourtrait test scenes --golden goldens"

static void a_changed_state_is_reported_and_fails_on_request(void **state) {
    sandbox_expect(0, "sed -i 's/at: .12, 0./at: [90, 0]/' s.yaml; " TEST " --update --at 0.2,0.4");
    assert_string_equal(sandbox_expect(0, TEST " --state").out, "");
    const char *said = sandbox_expect(0, "sed -i s/50%%/20%%/ s.yaml; " TEST).out;
    assert_contains(said,
                    "s: the state hash changed, first at frame 2 (0.2 s), but the picture passes");
    assert_contains(said, "the scene has been edited");
    assert_contains(sandbox_expect(1, TEST " --state --junit j.xml --report r").out,
                    "s/0004.png: the picture passes, but the state hash differs");
    assert_contains(sandbox_read("j.xml", NULL), "failures=\"1\"");
    assert_contains(sandbox_expect(0, TEST " --approve r").err, "stored: 0; unchanged: 2");
    assert_string_equal(sandbox_expect(0, TEST " --state").out, "");
    cli_refused("test s.yaml --golden g --update --state", "judges nothing");
}

static void a_failure_names_the_fonts_that_changed(void **state) {
    const char *test = "rm -rf cache; FONTCONFIG_FILE=$PWD/fonts.conf " TEST;
    const char *install =
        "rm -f fonts/*; cp \"$(fc-match -f '%{file}' 'DejaVu Sans')\" fonts/a.ttf";
    sandbox_expect(0, "mkdir fonts; echo "
                      "\"<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/cache</cachedir></"
                      "fontconfig>\" >fonts.conf");
    sandbox_write(
        "s.yaml",
        "{size: 96x48, objects: [{type: text, text: abc, font: DejaVu Sans, size: 40%}]}");
    sandbox_expect(0, "%s; %s --update --at 0", install, test);
    assert_string_equal(sandbox_expect(0, "%s", test).out, "");
    assert_contains(sandbox_expect(0, "echo more >>fonts/a.ttf; %s", test).out,
                    "fonts changed, though not in name: a.ttf");
    const char *said = sandbox_expect(1, "rm fonts/a.ttf; %s", test).out;
    assert_contains(said, "the machine's fonts changed: the goldens were drawn with a.ttf");
    assert_contains(said, "the scene has not been edited");
}

static void goldens_of_the_first_release_open_whole(void **state) {
    sandbox_expect(0, "cp -r '%s'/tests/cli/released/* .", PROJECT_DIR);
    assert_contains(sandbox_expect(0, RELEASED).err, "2 pictures passed");
    sandbox_expect(0, "pourtrait test scenes/glass/tip.yaml --golden goldens --set golden.angle=3");
    const char *said =
        sandbox_expect(1, "sed -i s/204060/204061/ scenes/glass/tip.yaml; " RELEASED).out;
    assert_contains(said, "the goldens are from pourtrait 0.1.0, and this is " POURTRAIT_VERSION
                          "; the change may come from this version");
    assert_contains(sandbox_expect(0, RELEASED " --update").err, "stored: 2; unchanged: 0");
    assert_string_equal(sandbox_list("goldens/glass/tip"), "0.25s.png 0010.png golden.json");
    assert_string_equal(sandbox_expect(0, RELEASED " --state").out, "");
}

static void the_hashes_of_another_version_blame_nobody(void **state) {
    sandbox_expect(
        0,
        TEST " --update --at 0.5 && sed -i -E 's/(\"(state|motion|scene_hash)\": \")\\w+/\\1a1/g;"
             " s/(\"pourtrait\": \")[^\"]+/\\10.0.7/' g/s/golden.json");
    const char *passed = sandbox_expect(0, TEST).out,
               *strict = sandbox_expect(1, TEST " --state").out;
    const char *failed =
        sandbox_expect(1, "pourtrait render s.yaml --set style=toon --at 0.5 -o g/s/;"
                          " sed -i -E 's/(\"pixels\": \")\\w+/\\1a1/' g/s/golden.json; " TEST)
            .out;
    assert_contains(failed, "s: the picture changed, first at frame 5");
    const char *const all[] = {passed, strict, failed};
    for (int i = 0; i < 3; i++) {
        assert_contains(all[i], "from pourtrait 0.0.7");
        assert_null(strstr(all[i], "edited"));
        assert_null(strstr(all[i], "simulation"));
    }
}

// The two backgrounds differ by 5 levels, in all 3,072 pixels.
#define PLAIN(color, golden)                                                                       \
    "{size: 64x48, duration: 0.1, fps: 10, background: '" color "', golden: " golden "}"

static void a_scene_has_its_own_tolerance_unless_an_option_is_given(void **state) {
    sandbox_write("a.yaml", PLAIN("#101010", "{tolerance: 5}"));
    sandbox_write("s.yaml", PLAIN("#101010", "{max_pixels: 3071}"));
    sandbox_expect(0, "pourtrait test . --golden g --update && sed -i s/101010/101510/ *.yaml");
    const char *said = sandbox_expect(1, "pourtrait test . --golden g").out;
    assert_null(strstr(said, "a/"));
    assert_contains(said, "s: compared with tolerance: 0, max_pixels: 3071");
    sandbox_expect(0, TEST " --max-pixels 3072 && " TEST " --set golden.max_pixels=3072");
    sandbox_expect(1, "pourtrait test a.yaml --golden g --tolerance 4");
    assert_contains(sandbox_expect(0, "pourtrait test . --golden g --update").err, "stored: 2");
}

static void ignored_regions_hide_only_themselves_and_show_in_the_difference(void **state) {
    sandbox_write(
        "s.yaml",
        PLAIN("#101010",
              "{ignore: [{width: 60, height: 99}, {x: 50, y: 1, width: 99, height: 99}]}"));
    sandbox_expect(0, TEST " --update && sed -i s/101010/101510/ s.yaml");
    assert_contains(sandbox_expect(1, TEST).out, "4 pixels differ by up to 5 levels: (60, 0)");
    const Decoded shown = decode_png("out/failures/s/0000.diff.png");
    assert_int_equal(decode_pixel(shown, 0, 61, 0), 0xffff0000);
    assert_int_equal(decode_pixel(shown, 0, 0, 20), 0xff40b070);
    assert_contains(sandbox_expect(0, TEST " --max-pixels 4").err, "within the tolerance");
    cli_refused("test s.yaml --golden g --set golden.ignore.1.y=0", "covers the whole picture");
    cli_refused("check s.yaml --set golden.ignore.1.x=-1", "'x'");
    cli_refused("check s.yaml --set golden.ignore=top", "a list of regions");
    cli_refused("check s.yaml --set 'golden.ignore=[{x: 1, width: 2}]'", "height");
    cli_refused("check s.yaml --set golden.tolerance=256", "255");
}

static void an_object_may_be_named_golden(void **state) {
    sandbox_expect(0, TEST " --update --at 0 --set jar.angle=30");
    sandbox_expect(0, "sed -i s/jar/golden/ s.yaml; echo 'golden: {tolerance: 1}' >>s.yaml;" TEST
                      " --set golden.angle=30");
    sandbox_expect(1, TEST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(a_changed_state_is_reported_and_fails_on_request),
        cli_test(a_failure_names_the_fonts_that_changed),
        cli_test(goldens_of_the_first_release_open_whole),
        cli_test(the_hashes_of_another_version_blame_nobody),
        cli_test(a_scene_has_its_own_tolerance_unless_an_option_is_given),
        cli_test(ignored_regions_hide_only_themselves_and_show_in_the_difference),
        cli_test(an_object_may_be_named_golden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
