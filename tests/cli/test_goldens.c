// `test` and `diff`, as a user runs them.
#include <png.h>
#include <string.h>

#include "support/cli.h"
#include "support/decode.h"

#define TEST "pourtrait test s.yaml --golden g"

// Changes one channel of the first `count` pixels of row 5, and has libpng write the file anew.
static void retouch(const char *path, int channel, int levels, int count) {
    const Decoded old = decode_png(path);
    const size_t size = (size_t)old.width * old.height * 4;
    uint8_t *rgba = memcpy(sandbox_alloc(size), old.rgba, size);
    for (int x = 0; x < count; x++) {
        rgba[(5 * old.width + x) * 4 + channel] -= levels;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = old.width,
                       .height = old.height,
                       .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, path, 0, rgba, 0, NULL));
}

static void goldens_are_the_frames_of_a_render(void **state) {
    assert_contains(sandbox_expect(1, TEST).out, "s/0009.png: the golden is missing");
    assert_false(sandbox_exists("g"));
    sandbox_expect(0, TEST " --update && " TEST " --threads 7");
    sandbox_expect(0, "pourtrait render s.yaml -o f/ && pourtrait diff f g/s");
    assert_string_equal(sandbox_expect(0, TEST " --quiet").err, "");
    assert_string_equal(sandbox_list("out/failures/s"), "");
    sandbox_expect(0, "rm -r g && pourtrait render s.yaml -o g/s/ && " TEST);
}

static void one_level_of_one_pixel_fails(void **state) {
    const char *const colors[] = {"#0f2030ff", "#101f30ff", "#10202fff", "#102030fe"};
    for (int channel = 0; channel < 4; channel++) {
        sandbox_expect(0, TEST " --update --frames 2-4");
        retouch("g/s/0003.png", channel, 1, 1);
        const char *said = sandbox_expect(1, TEST).out;
        assert_contains(
            said,
            sandbox_format("s/0003.png: 1 pixel differs by 1 level: (0, 5) was %s and is #102030ff",
                           colors[channel]));
        assert_contains(said, "0003.png was altered after it was stored");
        assert_string_equal(sandbox_list("out/failures/s"),
                            "0003.actual.png 0003.diff.png 0003.expected.png");
        assert_int_equal(decode_pixel(decode_png("out/failures/s/0003.diff.png"), 0, 0, 5),
                         0xffff0000);
    }
}

static void tolerances_hold_to_the_last_level_and_pixel(void **state) {
    sandbox_expect(0, TEST " --update --at 0 && cp g/s/0000.png a.png");
    retouch("g/s/0000.png", 2, 20, 7);
    // With its hash on record, it would fail as altered.
    sandbox_expect(0, "sed -i -E 's/(.pixels.: *.)[0-9a-f]+/\\10/' g/s/golden.json");
    const char *const commands[] = {TEST, "pourtrait diff a.png g/s/0000.png"};
    for (int i = 0; i < 2; i++) {
        sandbox_expect(1, "%s --tolerance 19 --max-pixels 6", commands[i]);
        sandbox_expect(0, "%s --tolerance 20", commands[i]);
        assert_contains(sandbox_expect(0, "%s --max-pixels 7", commands[i]).err,
                        "within the tolerance");
    }
}

static void an_update_leaves_equal_pixels_alone(void **state) {
    sandbox_expect(0, TEST " --update");
    retouch("g/s/0001.png", 0, 0, 0);
    assert_contains(sandbox_expect(0, "cp g/s/0001.png a.png; " TEST " --update").err,
                    "stored: 0; unchanged: 10");
    assert_same_file("a.png", "g/s/0001.png");
}

static void missing_stale_resized_and_damaged_goldens_fail_by_name(void **state) {
    sandbox_expect(0, TEST
                   " --update && mv g/s/0001.png g/s/extra.png && truncate -s 99 g/s/0002.png &&"
                   " pourtrait render s.yaml --set size=9x8 -o g/s/0003.png");
    const char *said = sandbox_expect(1, TEST " --set duration=0.9 --tolerance 255").out;
    assert_contains(said, "s/0001.png: the golden is missing");
    assert_contains(said, "s/0002.png: cannot read 'g/s/0002.png': it is cut short");
    assert_contains(said, "s/0003.png: the size changed from 9x8 to 64x48");
    assert_contains(said, "s/0009.png: the golden is stale");
    assert_contains(said, "does not list it: extra.png");
    assert_contains(sandbox_expect(0, TEST " --set duration=0.9 --update").err,
                    "stored: 3; unchanged: 6; removed: 1");
    sandbox_expect(0, TEST " --set duration=0.9");
}

static void the_choice_of_frames_is_remembered(void **state) {
    sandbox_expect(0, TEST " --update --at 0.25,0.9,0 && " TEST " && " TEST " --update && " TEST
                           " --at 0");
    assert_string_equal(sandbox_list("g/s"), "0.25s.png 0000.png 0009.png golden.json");
    assert_string_equal(sandbox_expect(1, TEST " --set duration=0.5").out,
                        "s/0009.png: the golden is stale: no such frame is drawn\n");
    sandbox_expect(0, TEST " --update --frames 7-8 && " TEST);
    assert_string_equal(sandbox_list("g/s"), "0007.png 0008.png golden.json");
    assert_string_equal(sandbox_expect(1, TEST " --set duration=0.8").out,
                        "s/0008.png: the golden is stale: no such frame is drawn\n");
    cli_refused("test s.yaml --golden g --update --set duration=0.2", "none of the frames");
}

static void a_failure_says_what_changed_and_where(void **state) {
    sandbox_expect(0, TEST " --update");
    const char *said = sandbox_expect(1, TEST " --set 'jar.angle={0.35s: 0, 1s: 30}'").out;
    assert_contains(said, "s: the simulation changed, first at frame 4 (0.4 s)\n");
    assert_null(strstr(said, "drawing"));
    said = sandbox_expect(1, TEST " --set 'jar.opacity={0.55s: 1, 1s: 0}'").out;
    assert_contains(
        said, "s: the drawing changed, first at frame 6 (0.6 s); the state hashes are the same");
    assert_contains(said, "stored with no options, and this run has --set jar.opacity");
    said =
        sandbox_expect(
            1, "sed -i s/blue/green/ s.yaml; sed -i 's/\"cairo\": \"/&0./' g/s/golden.json; " TEST)
            .out;
    assert_contains(said, "the drawing changed, first at frame 0");
    assert_contains(said, "the scene has been edited");
    assert_contains(said, "the goldens are from cairo 0.1.");
}

static void folders_keep_their_paths_and_split_into_shards(void **state) {
    sandbox_expect(
        0,
        "mkdir -p a/b z; for f in a/s.yaml a/b/s.yml a/t.yaml z/u.yaml; do cp s.yaml $f; done;"
        "echo '[' >a/_part.yaml; ln -s .. a/b/up; pourtrait test a z --golden a/g --at 0 --update");
    assert_string_equal(sandbox_list("a/g"), "b s t u");
    assert_contains(sandbox_expect(0, "pourtrait test a --golden a/g").err, "3 pictures passed");
    const char *const names[] = {"b/s/0000.png", "s/0000.png", "t/0000.png"};
    for (int i = 0; i < 3; i++) {
        const Outcome outcome =
            sandbox_expect(1, "pourtrait test a --golden a/g --set style=toon --shard %d/3", i + 1);
        assert_memory_equal(outcome.out, names[i], strlen(names[i]));
        assert_contains(outcome.err, "1 of 1 picture failed");
    }
    cli_refused("test a s.yaml --golden a/g", "would share the goldens in 'a/g/s'");
    assert_contains(sandbox_expect(1, "rm a/t.yaml; pourtrait test a --golden a/g").out,
                    "t: its scene is gone");
    sandbox_expect(0, "pourtrait test a --golden a/g --update");
    assert_string_equal(sandbox_list("a/g"), "b s u");
}

static void a_bad_scene_does_not_hide_the_others(void **state) {
    sandbox_expect(0, "cp s.yaml '<b>&.yaml' && pourtrait test . --golden g --update --at 0");
    sandbox_write("a.yaml", "fps: fast\n");
    retouch("g/<b>&/0000.png", 3, 1, 1);
    assert_contains(sandbox_expect(2, "pourtrait test . --golden g --junit j.xml --report r").err,
                    "a.yaml:1:6: error");
    const char *xml = sandbox_read("j.xml", NULL), *page = sandbox_read("r/index.html", NULL);
    assert_contains(xml, "tests=\"3\" failures=\"1\" errors=\"1\"");
    assert_contains(xml, "name=\"&lt;b&gt;&amp;\"");
    assert_contains(page, "&lt;b&gt;&amp;/0000.png");
    assert_contains(page, "a.yaml:1:6: error");
    assert_null(strstr(page, "<b>"));
}

static void nothing_of_value_is_lost(void **state) {
    sandbox_expect(0,
                   "mkdir -p art/s empty && echo art >art/s/logo.png && " TEST " --update --at 0");
    cli_refused("test s.yaml --golden art --update", "'art/s/logo.png' is not a golden");
    assert_string_equal(sandbox_list("art/s"), "logo.png");
    cli_refused("test s.yaml", "--golden DIR");
    cli_refused("test empty --golden g", "no scenes in 'empty'");
    cli_refused("test s.yaml --golden g -o g/", "cannot go among the goldens");
    cli_refused("test s.yaml --golden g --tolerance 256", "from 0 to 255");
    sandbox_expect(0, "sed -i 's/\"version\": 1/\"version\": 2/' g/s/golden.json");
    cli_refused("test s.yaml --golden g --update --at 0", "is of version 2");
    sandbox_write("g/s/golden.json", "<<<<<<< HEAD\n{");
    cli_refused("test s.yaml --golden g --update", "is damaged");
    sandbox_expect(0, TEST " --update --at 0 && " TEST);
}

// Written by version 0.1.0. Every later version must read it.
static void the_first_format_is_still_read(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml --at 0.25,end -o g/s/");
    sandbox_write("g/s/golden.json",
                  "{\"version\": 1, \"drawn_by\": {\"pourtrait\": \"0.0.9\"}, \"scene\": "
                  "\"../s.yaml\", \"scene_hash\": \"00000000000000a1\",\n"
                  " \"at\": [\"250ms\", \"end\"], \"pictures\": {\"0.25s.png\": {\"state\": "
                  "\"01\", \"motion\": \"02\", \"pixels\": \"03\"}}}\n");
    sandbox_expect(0, "pourtrait test s.yaml --golden h --update --at 0.25 && sed -i "
                      "\"s/.pixels.: .03./$(grep -o '.pixels.: *.[0-9a-f]*.' h/s/golden.json)/\" "
                      "g/s/golden.json");
    assert_contains(sandbox_expect(0, TEST).err, "2 pictures passed");
    assert_contains(sandbox_expect(1, TEST " --set gravity=1 --set cup.angle=5").out,
                    "from pourtrait 0.0.9");
}

static void diff_compares_files_and_folders(void **state) {
    sandbox_expect(
        0, "pourtrait render s.yaml -o a/x/ --frames 0-2 && cp -r a b && pourtrait diff a b");
    retouch("b/x/0001.png", 3, 1, 1);
    sandbox_expect(1, "pourtrait diff a/x/0001.png b/x/0001.png -o d.png");
    assert_int_equal(decode_pixel(decode_png("d.png"), 0, 0, 5), 0xffff0000);
    const char *said =
        sandbox_expect(1, "mv b/x/0002.png b/new.png; pourtrait diff a b --report b/r").out;
    assert_contains(said, "x/0001.png: 1 pixel differs");
    assert_contains(said, "x/0002.png: missing from 'b'");
    assert_contains(said, "new.png: missing from 'a'");
    assert_string_equal(sandbox_expect(1, "mkdir e; pourtrait diff a b --report b/r").out, said);
    cli_refused("diff e e", "holds a PNG file");
    cli_refused("diff a d.png", "no folder 'd.png'");
    cli_refused("diff d.png none.png", "cannot read 'none.png'");
    cli_refused("diff s.yaml s.yaml", "not a PNG file");
    cli_refused("diff d.png a/x/0000.png -o d.png", "cannot be an output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(goldens_are_the_frames_of_a_render),
        cli_test(one_level_of_one_pixel_fails),
        cli_test(tolerances_hold_to_the_last_level_and_pixel),
        cli_test(an_update_leaves_equal_pixels_alone),
        cli_test(missing_stale_resized_and_damaged_goldens_fail_by_name),
        cli_test(the_choice_of_frames_is_remembered),
        cli_test(a_failure_says_what_changed_and_where),
        cli_test(folders_keep_their_paths_and_split_into_shards),
        cli_test(a_bad_scene_does_not_hide_the_others),
        cli_test(nothing_of_value_is_lost),
        cli_test(the_first_format_is_still_read),
        cli_test(diff_compares_files_and_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
