#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/ownership.h"
#include "support/sandbox.h"

static Error error;

static int enter(void **state) {
    ownership_reset();
    return sandbox_enter(state);
}

#define ownership_test(function) cmocka_unit_test_setup_teardown(function, enter, sandbox_leave)

static bool holds_text(const char *path, const void *text) {
    return strcmp(sandbox_read(path, NULL), text) == 0;
}

static const Title BY_CONTENT = {.is_ours = holds_text, .context = "ours"};

static void nothing_reaches_an_input(void **state) {
    sandbox_write("d/in", "ours");
    sandbox_expect(0, "ln d/in twin && ln -s d/in link && ln -s d door && ln -s no/../link maze");
    ownership_add_input("d/in", "the scene reads");
    const char *names[] = {"d/in", "twin", "link", "door/in", "new/../d/in", "maze"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(ownership_claim(names[i], TITLE_NAMED, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_string_equal(
            error.message,
            sandbox_format("writing '%s' would overwrite 'd/in', which the scene reads", names[i]));
        assert_false(file_write(names[i], "x", 1, &error));
        assert_true(ownership_remove(names[i], TITLE_NAMED, &error));
    }
    assert_string_equal(sandbox_list("."), "d door link maze twin");
    assert_string_equal(sandbox_read("d/in", NULL), "ours");
}

static void a_file_that_is_there_needs_a_title(void **state) {
    sandbox_expect(
        0, "printf ours >a && printf mine | tee b c >d && ln -s nowhere loose && mkfifo pipe");
    assert_true(ownership_claim("absent", (Title){0}, &error));
    assert_true(ownership_claim("a", BY_CONTENT, &error));
    assert_true(ownership_claim("b", TITLE_NAMED, &error));
    const char *refused[] = {"c", "new/../d", "loose", "pipe"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(ownership_claim(refused[i], BY_CONTENT, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, sandbox_format("'%s' is in the way", refused[i]));
    }
    assert_string_equal(sandbox_list("."), "a b c d loose pipe");
}

static void two_outputs_are_never_one_file(void **state) {
    sandbox_expect(0, "ln -s new/a link && ln -s new door");
    assert_true(ownership_claim("new/a", TITLE_NAMED, &error));
    const char *names[] = {"new/a", "./new//a", "new/x/../a", "link", "door/a"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(ownership_is_claimed(names[i]));
        assert_false(ownership_claim(names[i], TITLE_NAMED, &error));
        assert_contains(error.message, i == 0 ? "given twice" : "are one file");
    }
    assert_false(ownership_is_claimed("new/b"));
}

static void only_what_a_title_covers_is_removed(void **state) {
    sandbox_expect(0, "printf ours | tee a >kept && printf mine >b && ln -s kept link && mkdir d");
    const char *names[] = {"a", "b", "link", "d", "absent"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(ownership_remove(names[i], BY_CONTENT, &error));
    }
    assert_string_equal(sandbox_list("."), "b d kept link");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(ownership_remove(names[i], TITLE_NAMED, &error));
    }
    assert_string_equal(sandbox_list("."), "d kept");
}

static void a_ring_of_links_is_an_error(void **state) {
    sandbox_expect(0, "ln -s a b && ln -s b a");
    assert_false(ownership_claim("a", TITLE_NAMED, &error));
    assert_false(file_write("a", "x", 1, &error));
    assert_string_equal(error.message, "cannot write 'a': Too many levels of symbolic links");
}

static void paths_resolve_as_coreutils_has_them(void **state) {
    sandbox_expect(0, "mkdir -p d/e && ln -s d/e deep && ln -s .. d/up && ln -s no/where loose");
    const char *steps[] = {"d", "e", "deep", "up", "loose", "new", ".", "..", ""};
    const char *paths = "", *resolved = "";
    for (uint64_t seed = 0; seed < 200; seed++) {
        const char *path = ".";
        for (uint64_t step = 0; step <= seed % 6; step++) {
            path = sandbox_format("%s/%s", path, steps[hash_mix(seed, step) % COUNT_OF(steps)]);
        }
        char *whole = folder_resolve(path);
        paths = sandbox_format("%s %s", paths, path);
        resolved = sandbox_format("%s%s\n", resolved, whole);
        mem_free(whole);
    }
    assert_string_equal(resolved, sandbox_expect(0, "realpath -m %s", paths).out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ownership_test(nothing_reaches_an_input),
        ownership_test(a_file_that_is_there_needs_a_title),
        ownership_test(two_outputs_are_never_one_file),
        ownership_test(only_what_a_title_covers_is_removed),
        ownership_test(a_ring_of_links_is_an_error),
        ownership_test(paths_resolve_as_coreutils_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
