// Whatever goes wrong, the earlier file is as it was and nothing broken takes its name.
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/cli.h"
#include "support/decode.h"

static const char *const NAMES[] = {"a.apng", "a.gif",  "a.mov", "a.mp4",
                                    "a.png",  "a.webm", "a.webp"};
static const char LIST[] = "a.apng a.gif a.mov a.mp4 a.png a.webm a.webp";

// Returns the options that write over them all.
static const char *write_earlier_files(void) {
    const char *options = "";
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        sandbox_write(sandbox_format("d/%s", NAMES[i]), "earlier");
        options = sandbox_format("%s -o d/%s", options, NAMES[i]);
    }
    return options;
}

static void assert_unharmed(void) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_string_equal(sandbox_read(sandbox_format("d/%s", NAMES[i]), NULL), "earlier");
    }
}

static Outcome signal_a_render(int number) {
    const char *folder = sandbox_format("frames%d", number);
    const Process process = sandbox_start(sandbox_format(
        "pourtrait render s.yaml --set duration=9000 -o %s/ %s", folder, write_earlier_files()));
    sandbox_until(sandbox_exists(sandbox_format("%s/0003.png", folder)));
    assert_int_equal(kill(process.id, number), 0);
    const Outcome outcome = sandbox_wait(process);
    assert_unharmed();
    assert_true(number == SIGKILL || !strstr(sandbox_list(folder), ".tmp"));
    for (int i = 0; sandbox_exists(sandbox_format("%s/%04d.png", folder, i)); i++) {
        assert_int_equal(decode_png(sandbox_format("%s/%04d.png", folder, i)).width, 64);
    }
    return outcome;
}

static void a_signal_removes_what_is_unfinished(void **state) {
    const int numbers[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const Outcome outcome = signal_a_render(numbers[i]);
        assert_int_equal(outcome.status, 130);
        assert_string_equal(outcome.err, "pourtrait: interrupted\n");
        assert_string_equal(sandbox_list("d"), LIST);
    }
}

static void a_kill_harms_nothing_and_the_next_run_works(void **state) {
    assert_int_equal(signal_a_render(SIGKILL).status, -SIGKILL);
    const int nameless = open(".", O_TMPFILE | O_RDWR, 0600);
    if (nameless >= 0) {
        close(nameless);
        assert_string_equal(sandbox_list("d"), LIST);
    }
    sandbox_expect(0, "pourtrait render s.yaml -o d/a.gif");
    assert_int_equal(decode_file("d/a.gif").count, 10);
}

static void a_full_disk_is_named(void **state) {
    write_earlier_files();
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const Outcome outcome = sandbox_expect(
            3, "ulimit -f 1; pourtrait render s.yaml --set size=160x120 -o d/%s", NAMES[i]);
        assert_string_equal(
            outcome.err,
            sandbox_format("pourtrait: error: cannot write 'd/%s': File too large\n", NAMES[i]));
    }
    assert_unharmed();
    assert_string_equal(sandbox_list("d"), LIST);
}

static void what_is_read_only_is_left_alone(void **state) {
    // Root may write anywhere, unless it gives that up.
    const char *plain = geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "";
    if (sandbox_shell("touch t && chmod a-w t && %s test ! -w t", plain).status != 0) {
        skip();
    }
    write_earlier_files();
    const char *cases[][2] = {{"d", "d/a.mp4"}, {"d", "d/new/"}, {"d/a.gif", "d/a.gif"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = sandbox_expect(3,
                                               "chmod a-w %s; %s pourtrait render s.yaml -o "
                                               "first.gif -o %s; s=$?; chmod u+w d; exit $s",
                                               cases[i][0], plain, cases[i][1]);
        assert_contains(outcome.err, sandbox_format("cannot write '%s", cases[i][1]));
        assert_contains(outcome.err, "Permission denied");
    }
    assert_unharmed();
    assert_string_equal(sandbox_list("."), "d s.yaml t");
}

static void running_out_of_memory_ends_cleanly(void **state) {
    // AddressSanitizer cannot start under a limit on addresses, but it has a limit of its own.
    const bool sanitized = sandbox_shell("ulimit -v 900000; pourtrait --version").status != 0;
    const char *limit =
        sanitized ? "export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=500"
                  : "ulimit -v 900000";
    write_earlier_files();
    const Outcome outcome = sandbox_expect(
        3, "%s; pourtrait render s.yaml --set size=16000x16000 -o d/a.gif -o d/a.apng", limit);
    assert_contains(outcome.err, "pourtrait: error: out of memory\n");
    assert_unharmed();
    assert_string_equal(sandbox_list("d"), LIST);
    // A palette for many thousands of colours needs no more than that.
    sandbox_expect(
        0,
        "%s; pourtrait render s.yaml --set size=640x360 --set style=glass --frames 9 "
        "--set 'background={linear: [red, lime, blue, white, black]}' --threads 1 -o a.gif",
        limit);
}

// Most of them are made by Cairo, FFmpeg and the other libraries.
static void any_failed_allocation_ends_cleanly(void **state) {
#if defined(FAIL_ALLOCATION) && __GLIBC_PREREQ(2, 34)
    const char *outputs[] = {"-o d/a.png -o d/a.webp", "-o d/a.mp4 -o d/a.gif"};
    const long trials[] = {30, 8};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *command =
            sandbox_format("LD_PRELOAD='%s' pourtrait render s.yaml --set style=glass --frames 8-9 "
                           "--threads 1 %s",
                           FAIL_ALLOCATION, outputs[i]);
        const long count =
            strtol(sandbox_expect(0, "mkdir -p d; rm -f d/*; FAIL_AT=0 %s", command).out, NULL, 10);
        for (long trial = 0; trial < trials[i]; trial++) {
            const Outcome outcome = sandbox_expect(3, "rm -f d/*; FAIL_AT=%ld %s",
                                                   1 + trial * count / trials[i], command);
            assert_string_equal(outcome.err, "pourtrait: error: out of memory\n");
            assert_null(strstr(sandbox_list("d"), ".tmp"));
        }
    }
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(a_signal_removes_what_is_unfinished),
        cli_test(a_kill_harms_nothing_and_the_next_run_works),
        cli_test(a_full_disk_is_named),
        cli_test(what_is_read_only_is_left_alone),
        cli_test(running_out_of_memory_ends_cleanly),
        cli_test(any_failed_allocation_ends_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
