// Which files the sheet command replaces, removes and leaves.
#include <string.h>

#include "base/file.h"
#include "sink/png.h"
#include "support/cli.h"

#define SHEET "pourtrait sheet s.yaml -q -o o/p.png "
#define PAGED SHEET "--max-size 100 "
#define ALL_FORMATS "--format json-hash,phaser,aseprite,cocos,godot4,godot3,libgdx,unity,css "
// Each clip fills a page.
#define THREE_CLIPS "--set 'clips={a: {frames: 1}, b: {frames: 1}, c: {frames: 1}}' "

static void assert_refused(const char *command, const char *path) {
    sandbox_expect(0, "rm -rf before; cp -r o before");
    assert_contains(sandbox_expect(2, "%s", command).err,
                    sandbox_format("'o/%s' is in the way", path));
    sandbox_expect(0, "diff -r o before");
}

static void a_strangers_file_is_never_replaced(void **state) {
    static const char *const NAMES[] = {
        "p-1.png",     "p-2.json",     "p-1.aseprite.json", "p-1.plist",      "p-1.png.meta",
        "p@2x.png",    "p@2x.css",     "p@2x.tres",         "p@2x.atlas",     "p.back.png",
        "p.back.json", "p.back-1.png", "p.data.json",       "p@2x.data.json", "p.html"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        sandbox_expect(0, "rm -rf o; mkdir o; echo hers >o/%s", NAMES[i]);
        assert_refused(
            SHEET
            "--max-size 132 --padding 40 --scale 1,2 --pass full,back --data --html " ALL_FORMATS
                THREE_CLIPS,
            NAMES[i]);
    }
}

static void another_output_of_ours_is_a_stranger_too(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o o/p-1.png");
    assert_refused(PAGED, "p-1.png");
    sandbox_expect(0, "pourtrait sheet s.yaml -o o/p-1.png --format json-hash,cocos,unity");
    assert_refused(PAGED, "p-1.png");
    sandbox_expect(0, "pourtrait sheet s.yaml -o o/p@2x.png");
    assert_refused(SHEET "--scale 2", "p@2x.png");
    sandbox_expect(0, SHEET "&& rm o/p.* && diff -r o before");
}

static void a_script_runs_again(void **state) {
    sandbox_expect(0, "mkdir o; for end in png json plist png.meta; do echo named >o/p.$end; done");
    const char *command =
        SHEET "--max-size 132 --padding 40 --scale 1,2 --pass full,back --data --html " THREE_CLIPS;
    sandbox_expect(0, "%s" ALL_FORMATS "&& cp -r o before", command);
    assert_string_equal(sandbox_expect(0, "%s" ALL_FORMATS, command).err, "");
    sandbox_expect(0, "test -e o/p.back@2x-2.png.meta && diff -r o before");
    // These take the names that other formats had.
    sandbox_expect(0, "%s --format aseprite,godot3", command);
}

static void removed_pages_take_their_metadata(void **state) {
    sandbox_expect(0, PAGED ALL_FORMATS THREE_CLIPS "--data --html && rm o/p-1.png");
    const char *warnings = sandbox_expect(0, SHEET "--format cocos").err;
    assert_string_equal(sandbox_list("o"),
                        "p.aseprite.json p.data.json p.html p.plist p.png p.png.meta");
    assert_contains(warnings, "o/p.png.meta: warning: this is of an earlier export");
    assert_contains(warnings, "o/p.atlas: warning: removed, since");
    assert_contains(warnings, "add --html to write it again");
    assert_contains(warnings, "add --data to write it again");
}

static void the_summary_names_what_was_removed(void **state) {
    sandbox_expect(0, PAGED THREE_CLIPS "--layout grid");
    assert_contains(sandbox_expect(0, "pourtrait sheet s.yaml -o o/p.png").err,
                    "o/p-1.json: removed\no/p-1.png: removed\no/p-2.json: removed\n");
}

static void an_edited_file_stays_with_its_page(void **state) {
    static const char *const EDITS[][2] = {
        {"p-1.png", "p-1.json p-1.plist p-1.png p.json p.plist p.png"},
        {"p-2.json", "p-2.json p-2.plist p-2.png p.json p.plist p.png"},
        {"p-2.plist", "p-2.json p-2.plist p-2.png p.json p.plist p.png"},
        {"p.atlas", "p.atlas p.json p.plist p.png"}};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        const char *name = EDITS[i][0];
        sandbox_expect(
            0,
            "rm -rf o; " PAGED THREE_CLIPS
            "--layout grid --format json-hash,cocos,libgdx && echo >>o/%s && cp o/%s hers",
            name, name);
        for (int run = 0; run < 2; run++) {
            const char *warnings = sandbox_expect(0, SHEET).err;
            assert_true(run > 0 || strstr(warnings, name));
            assert_string_equal(sandbox_list("o"), EDITS[i][1]);
            assert_same_file("hers", sandbox_format("o/%s", name));
        }
    }
}

static void the_record_is_no_change_of_the_picture(void **state) {
    sandbox_expect(0, PAGED THREE_CLIPS "--layout grid --format libgdx");
    assert_string_equal(sandbox_expect(0, PAGED THREE_CLIPS "--layout grid").err, "");
}

static void each_scale_and_pass_clears_only_its_own(void **state) {
    sandbox_expect(0,
                   PAGED THREE_CLIPS "--layout grid --scale 1,1.5 --pass full,back --format cocos");
    sandbox_expect(0, SHEET "--scale 1.5 --pass back");
    assert_string_equal(
        sandbox_expect(0, "cd o; LC_ALL=C; echo *-1.*").out,
        "p-1.plist p-1.png p.back-1.plist p.back-1.png p@1.5x-1.plist p@1.5x-1.png\n");
}

static void what_is_not_ours_outlasts_a_removed_page(void **state) {
    sandbox_expect(0, PAGED THREE_CLIPS
                   "--layout grid && cd o && for name in p-1.json p-1.plist p-2.png.meta "
                   "p-3.png p-01.png p.atlas p.css p.html; do echo hers >$name; done");
    // The scene reads the third page.
    assert_string_equal(
        sandbox_expect(0, SHEET "--set 'objects=[{type: image, file: o/p-2.png}]'").err, "");
    assert_string_equal(sandbox_list("o"), "p-01.png p-1.json p-1.plist p-2.png p-2.png.meta "
                                           "p-3.png p.atlas p.css p.html p.json p.png");
}

// They differ from today's only in their mark.
static void make_released_page(const char *path, int page) {
    enum { HEAD = 33, CHUNK_FRAME = 12 };
    size_t size = 0;
    const char *png = sandbox_read(path, &size),
               *text = sandbox_format("Comment_pourtrait sheet, page %d", page);
    const size_t rest = HEAD + CHUNK_FRAME + (uint8_t)png[HEAD + 3], length = strlen(text);
    char *mark = memcpy(sandbox_alloc(length), text, length);
    mark[strlen("Comment")] = '\0';
    Bytes bytes = {0};
    bytes_append(&bytes, png, HEAD);
    append_png_chunk("tEXt", mark, length, &bytes);
    bytes_append(&bytes, png + rest, size - rest);
    Error error;
    assert_true(file_write(path, bytes.items, bytes.count, &error));
    ARRAY_FREE(&bytes);
}

static void pages_of_the_first_release_are_recognised(void **state) {
    sandbox_expect(0, PAGED THREE_CLIPS "--layout grid --pass back");
    make_released_page("o/p.back.png", 0);
    make_released_page("o/p.back-1.png", 1);
    make_released_page("o/p.back-2.png", 2);
    sandbox_expect(0, SHEET "--pass back");
    assert_string_equal(sandbox_list("o"), "p.back.json p.back.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(a_strangers_file_is_never_replaced),
        cli_test(another_output_of_ours_is_a_stranger_too),
        cli_test(a_script_runs_again),
        cli_test(removed_pages_take_their_metadata),
        cli_test(the_summary_names_what_was_removed),
        cli_test(an_edited_file_stays_with_its_page),
        cli_test(the_record_is_no_change_of_the_picture),
        cli_test(each_scale_and_pass_clears_only_its_own),
        cli_test(what_is_not_ours_outlasts_a_removed_page),
        cli_test(pages_of_the_first_release_are_recognised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
