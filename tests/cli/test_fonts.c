// What is stored and trusted later must notice that the machine's fonts or libraries changed.
#include <string.h>

#include "scene/digest.h"
#include "sink/part.h"
#include "support/cli.h"
#include "support/scenes.h"

// The program sees only the fonts in the folder `fonts`.
#define OURS "FONTCONFIG_FILE=$PWD/fonts.conf pourtrait "
#define HEBREW "\xd7\xa9\xd7\x9c\xd7\x95\xd7\x9d"

static void start_without_fonts(const char *scene) {
    sandbox_expect(0, "rm -rf fonts cache f; mkdir fonts; echo \"<fontconfig><dir>$PWD/fonts</dir>"
                      "<cachedir>$PWD/cache</cachedir></fontconfig>\" >fonts.conf");
    sandbox_write("a.yaml", sandbox_format("size: 96x48\nfps: 10\nduration: 0.2\n%s\n", scene));
}

// Fontconfig's cache goes by whole seconds, so it is removed.
static void install(const char *pattern, const char *name) {
    sandbox_expect(0, "cp \"$(fc-match -f '%%{file}' '%s')\" fonts/%s && rm -rf cache", pattern,
                   name);
}

static void assert_resume_keeps(int frames) {
    assert_contains(sandbox_expect(0, OURS "render a.yaml --resume -o f/").err,
                    sandbox_format("finished before: %d.", frames));
}

static void resume_draws_again_whatever_a_new_font_changes(void **state) {
    static const char *const SCENES[] = {
        "objects: [{type: text, text: " HEBREW ", size: 40%}]",
        "objects: [{type: text, text: abc, font: DejaVu Sans, size: 40%}]",
        "objects: [{type: text, text: '{time}', font: DejaVu Sans, size: 40%}]",
        "captions: [{from: 0s, to: 1s, text: " HEBREW "}]",
        "liquids: {" HEBREW ": {color: red}}\n"
        "objects: [{type: vessel, name: a, shape: box, fill: 50%, liquid: " HEBREW "},\n"
        "  {type: text, text: '{a.layers.0.liquid}', size: 40%}]",
        "background: words.svg\nobjects: [{type: vessel, shape: box}]",
    };
    sandbox_write("words.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 96 48'>"
                               "<g><text y='30' font-size='20'>abc</text></g></svg>");
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        start_without_fonts(SCENES[i]);
        assert_resume_keeps(0);
        assert_resume_keeps(2);
        sandbox_expect(0, "cp f/0000.png before.png");
        install("DejaVu Sans", "a.ttf");
        assert_resume_keeps(0);
        sandbox_expect(1, "cmp f/0000.png before.png");
    }
}

static void a_font_counts_by_its_bytes_and_only_if_it_is_needed(void **state) {
    start_without_fonts("objects: [{type: text, text: abc, font: DejaVu Sans}]");
    install("DejaVu Sans", "a.ttf");
    assert_resume_keeps(0);
    install("DejaVu Sans:bold", "bold.ttf");
    sandbox_expect(0, "mv fonts/a.ttf fonts/moved.ttf");
    assert_resume_keeps(2);
    sandbox_expect(0, "echo more >>fonts/moved.ttf; rm -rf cache");
    assert_resume_keeps(0);

    start_without_fonts("objects: [{type: text, text: '{time}', bold: true, font: DejaVu Sans}]");
    install("DejaVu Sans", "a.ttf");
    assert_resume_keeps(0);
    install("DejaVu Sans:bold", "bold.ttf");
    assert_resume_keeps(0);
}

static void built_in_fonts_and_files_take_nothing_from_the_machine(void **state) {
    start_without_fonts("objects: [{type: text, text: 'a $x^2$ {time}', font: Inter},\n"
                        "  {type: text, text: " HEBREW ", font: fonts/a.ttf}]");
    install("DejaVu Sans", "a.ttf");
    // Fontconfig would complain of this file.
    sandbox_write("fonts.conf", "<broken");
    assert_string_equal(sandbox_expect(0, OURS "render a.yaml -q --resume --shard 1/2 -o f/").err,
                        "");
    Scene *scene = scene_from_text(sandbox_read("a.yaml", NULL));
    Text names = {0};
    assert_int_equal(digest_of_fonts(scene, &names), 0);
    assert_string_equal(names.items, "");
    ARRAY_FREE(&names);
    scene_free(scene);
}

static void join_names_the_fonts_that_differ(void **state) {
    start_without_fonts("objects: [{type: text, text: " HEBREW "}]");
    sandbox_expect(0, OURS "render a.yaml --shard 1/2 -o 1.mp4");
    install("DejaVu Sans", "a.ttf");
    sandbox_expect(0, OURS "render a.yaml --shard 2/2 -o 2.mp4");
    cli_refused("join 1.mp4 2.mp4 -o all.mp4",
                "different fonts (no font for U+05E9, no font for U+05DC, no font for U+05D5, no "
                "font for U+05DD; against a.ttf)");
    sandbox_expect(
        0, OURS
        "render a.yaml --shard 1/2 --resume -o 1.mp4 && pourtrait join 1.mp4 2.mp4 -o all.mp4");
}

static void join_names_the_libraries_that_differ(void **state) {
    sandbox_expect(0, "for k in 1 2; do pourtrait render s.yaml --shard $k/2 -o $k.mp4; done; "
                      "LC_ALL=C sed -i 's/drawn by cairo 1/drawn by cairo 7/' 2.mp4");
    cli_refused("join 1.mp4 2.mp4 -o all.mp4", "different libraries (cairo 1");
}

static void a_label_of_the_first_release_is_read(void **state) {
    Part part;
    assert_true(part_read("pourtrait frames 5-9 of 10 at 10/1 from 00000000000000ff", &part));
    assert_int_equal(part.video, 255);
    assert_int_equal(part.fonts, 0);
    assert_true(part_matches(&part, "a", &part, "b", &(Error){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(resume_draws_again_whatever_a_new_font_changes),
        cli_test(a_font_counts_by_its_bytes_and_only_if_it_is_needed),
        cli_test(built_in_fonts_and_files_take_nothing_from_the_machine),
        cli_test(join_names_the_fonts_that_differ),
        cli_test(join_names_the_libraries_that_differ),
        cmocka_unit_test(a_label_of_the_first_release_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
