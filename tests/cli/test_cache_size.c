// The cache keeps within its limit, and removes nothing but its own files.
#include <stdlib.h>
#include <string.h>

#include "support/cli.h"

// Each seed is a simulation of its own, with ten frames of one block each: 40 KiB.
#define TRACE "pourtrait trace s.yaml --set timestep=0.1 --set physics=ideal --cache c "

static const char *trace(int seed, const char *limit) {
    return sandbox_expect(0, TRACE "--set seed=%d --cache-size %s", seed, limit).err;
}

static long count_entries(void) {
    return strtol(sandbox_expect(0, "find c -type f | wc -l").out, NULL, 10);
}

static void the_least_recently_used_goes_first(void **state) {
    for (int seed = 1; seed <= 3; seed++) {
        trace(seed, "140KiB");
    }
    assert_int_equal(count_entries(), 30);
    // Old enough for their sizes to be remembered.
    sandbox_expect(0, "for d in c/*; do touch -r $d -d '-1 hour' $d; done");
    assert_contains(trace(1, "140KiB"), "simulated: 0.");
    trace(4, "140KiB");
    assert_int_equal(count_entries(), 30);
    assert_string_equal(sandbox_expect(0, "ls c | wc -l").out, "3\n");
    assert_contains(trace(1, "140KiB"), "simulated: 0.");
    assert_contains(trace(3, "140KiB"), "simulated: 0.");
    assert_contains(trace(4, "140KiB"), "simulated: 0.");
    assert_contains(trace(2, "140KiB"), "simulated: 10.");
}

static void a_remembered_size_is_dropped_when_the_folder_grows(void **state) {
    sandbox_expect(0, TRACE "--set seed=1 --frames 0-1 && touch -d '-1 hour' c/*");
    trace(2, "1MB");
    trace(1, "1MB");
    sandbox_expect(0, "touch -d '-1 minute' c/*");
    trace(2, "60KiB");
    assert_int_equal(count_entries(), 10);
}

static void a_simulation_past_the_limit_is_kept_in_part(void **state) {
    const char *whole = sandbox_expect(0, TRACE).out;
    const Outcome lowered = sandbox_expect(0, TRACE "--cache-size 24KiB");
    assert_string_equal(lowered.out, whole);
    assert_int_equal(count_entries(), 6);
    const Outcome again = sandbox_expect(0, TRACE "--cache-size 24KiB");
    assert_string_equal(again.out, whole);
    assert_contains(again.err, "raise --cache-size");
    assert_contains(again.err, "cache: 6; simulated: 4.");
    assert_int_equal(count_entries(), 6);
}

static void only_our_own_files_are_removed(void **state) {
    trace(1, "1MB");
    sandbox_expect(
        0, "cp -r c away; k=$(ls c); cd c; a=0123456789abcdef; mkdir $a aaaaaaaaaaaaaaaa copy;"
           "for f in notes $k/notes $k/frame-$a $k/world-$a $a/frame-$a; do echo mine >$f; done;"
           "cp $k/frame-0000000000000000 $a; cp -r ../away/$k copy;"
           "ln -s ../away/$k bbbbbbbbbbbbbbbb; ln -s ../notes $a/world-$a; cd ..;"
           "cp -a c kept; echo $k >key");
    trace(2, "40KiB");
    assert_string_equal(sandbox_expect(0, "ls c/$(cat key)").out,
                        "frame-0123456789abcdef\nnotes\nworld-0123456789abcdef\n");
    assert_string_equal(
        sandbox_expect(0, "diff -rq --no-dereference kept c | grep -v \"^Only in c: \\|^Only in "
                          "kept/$(cat key): \"; find away -type f | wc -l")
            .out,
        "10\n");
}

static void what_the_first_release_left_is_ours(void **state) {
    sandbox_write(
        "old",
        "AAAAAAAAAACjMJxdfZtK6wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
        "AAAPA/"
        "AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADwPwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
        "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
        "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABZOUpniNQyTw==");
    sandbox_expect(
        0, "mkdir -p c/da3c85dedd1cd242; base64 -d old >c/da3c85dedd1cd242/frame-0000000000000000");
    trace(1, "1MB");
    assert_true(sandbox_exists("c/da3c85dedd1cd242"));
    trace(1, "40KiB");
    assert_false(sandbox_exists("c/da3c85dedd1cd242"));
}

static void processes_may_remove_each_others_files(void **state) {
    sandbox_expect(0,
                   "for s in 1 2 3 4; do " TRACE "--set seed=$s >$s.want || exit; done; rm -r c");
    const Outcome outcome = sandbox_expect(0, "for s in 1 2 3 4; do for i in 1 2 3 4 5; do " TRACE
                                              "--set seed=$s --cache-size 60KiB >$s.got && cmp "
                                              "$s.got $s.want || echo wrong; done & done; wait");
    assert_string_equal(outcome.out, "");
    assert_null(strstr(outcome.err, "damaged"));
    assert_in_range(count_entries(), 0, 15);
}

static void the_limit_is_no_change_for_resume(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o f/ --resume");
    assert_contains(
        sandbox_expect(0, "pourtrait render s.yaml -o f/ --resume --cache c --cache-size 1.5GB")
            .err,
        "before: 10.");
}

static void a_bad_limit_is_refused(void **state) {
    const char *const limits[] = {"20", "20000000", "0GB", "-1GB", "5 cm", "lots", "1e30TB", "9kB"};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        cli_refused(sandbox_format("trace s.yaml --cache c --cache-size='%s'", limits[i]),
                    "as in 500MB");
    }
    cli_refused("trace s.yaml --cache-size 1GB", "without --cache");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(the_least_recently_used_goes_first),
        cli_test(a_remembered_size_is_dropped_when_the_folder_grows),
        cli_test(a_simulation_past_the_limit_is_kept_in_part),
        cli_test(only_our_own_files_are_removed),
        cli_test(what_the_first_release_left_is_ours),
        cli_test(processes_may_remove_each_others_files),
        cli_test(the_limit_is_no_change_for_resume),
        cli_test(a_bad_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
