#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "support/sandbox.h"

static void creates_folders_and_leaves_only_the_file(void **state) {
    sandbox_write("a/b c/酒.txt", "hello");
    assert_string_equal(sandbox_list("a/b c"), "酒.txt");
    assert_string_equal(sandbox_read("a/b c/酒.txt", NULL), "hello");
}

static void keeps_the_earlier_file_until_the_commit(void **state) {
    sandbox_write("x", "old");
    Error error;
    Draft *draft = draft_open("x", &error);
    assert_true(draft_append(draft, "new", 3, &error));
    assert_string_equal(sandbox_read("x", NULL), "old");
    draft_close(draft);
    assert_string_equal(sandbox_list("."), "x");
    assert_string_equal(sandbox_read("x", NULL), "old");
}

static void rewrites_and_reads_back_a_draft(void **state) {
    Error error;
    char back[3] = {0};
    Draft *draft = draft_open("x", &error);
    assert_true(draft_append(draft, "abcd", 4, &error));
    assert_true(draft_write_at(draft, 1, "X", 1, &error));
    assert_true(draft_append(draft, "e", 1, &error));
    assert_true(draft_read_at(draft, 1, back, 2, &error));
    assert_string_equal(back, "Xc");
    assert_false(draft_read_at(draft, 4, back, 2, &error));
    assert_true(draft_commit(draft, &error));
    draft_close(draft);
    assert_string_equal(sandbox_read("x", NULL), "aXcde");
}

static void writes_through_a_link_and_keeps_permissions(void **state) {
    sandbox_write("real", "old");
    assert_int_equal(chmod("real", 0640) | symlink("real", "link"), 0);
    const uint64_t stamp = file_stamp("real");
    sandbox_write("link", "new");
    struct stat status;
    assert_int_equal(stat("real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_string_equal(sandbox_read("real", NULL), "new");
    assert_true(file_same("real", "./link"));
    assert_false(file_same("missing", "missing"));
    assert_true(file_stamp("real") != stamp);
}

static void names_what_stands_in_the_way(void **state) {
    Error error;
    sandbox_write("folder/file", "");
    assert_false(file_write("folder", "", 0, &error));
    assert_string_equal(error.message, "cannot write 'folder': it is a folder");
    assert_false(file_write("folder/file/x", "", 0, &error));
    assert_string_equal(error.message, "cannot write 'folder/file/x': Not a directory");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_false(file_write("pipe", "", 0, &error));
    assert_int_equal(error.kind, ERROR_SYSTEM);
}

static void reads_up_to_a_limit(void **state) {
    Error error;
    Bytes bytes = {0};
    sandbox_write("x", "12345");
    assert_true(file_read("x", 5, &bytes, &error));
    assert_false(file_read("x", 4, &bytes, &error));
    assert_contains(error.message, "over the limit");
    assert_false(file_read("missing", 4, &bytes, &error));
    assert_string_equal(error.message, "cannot read 'missing': No such file or directory");
    assert_false(file_read(".", 4, &bytes, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    ARRAY_FREE(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(creates_folders_and_leaves_only_the_file),
        sandbox_test(keeps_the_earlier_file_until_the_commit),
        sandbox_test(rewrites_and_reads_back_a_draft),
        sandbox_test(writes_through_a_link_and_keeps_permissions),
        sandbox_test(names_what_stands_in_the_way),
        sandbox_test(reads_up_to_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
