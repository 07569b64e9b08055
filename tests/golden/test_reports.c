// The page, JUnit XML, JSON and the pictures of failures, and `merge`, as a user runs them.
#include <signal.h>
#include <string.h>

#include "support/cli.h"
#include "support/json.h"

#define TEST "pourtrait test s.yaml --golden g"
#define SUITE "pourtrait test all --golden g"
#define REPORTS " --report r --junit j.xml --json j.json"
#define STORE_SUITE                                                                                \
    "mkdir all; for n in a b c; do cp s.yaml all/$n.yaml; done;" SUITE " --update --at 0"

static void assert_reports_tell(const char *message) {
    const char *xml = sandbox_read("j.xml", NULL), *page = sandbox_read("r/index.html", NULL);
    assert_contains(xml, "errors=\"1\"");
    assert_contains(xml, message);
    assert_contains(page, "<h1 class=\"bad\">");
    assert_contains(page, message);
    const Node *results = json_read("j.json");
    assert_string_equal(json_text(results, "status"), "error");
    assert_contains(json_text(results, "error"), message);
    json_forget();
}

static void no_error_leaves_a_green_report(void **state) {
    sandbox_expect(0, "mkdir none; " TEST " --update --at 0");
    const char *const CASES[][2] = {{"test none --golden g", "there are no scenes"},
                                    {"test gone.yaml --golden g", "there is no scene"},
                                    {"test s.yaml", "needs the folder"},
                                    {"test s.yaml --golden g --tolerence 1", "has no option"},
                                    {"test s.yaml --golden g --tolerance 999", "from 0 to 255"},
                                    {"test s.yaml --golden g --shard 3/2", "--shard takes"},
                                    {"test s.yaml --golden g --update", "judges nothing"},
                                    {"diff none none", "holds a PNG file"},
                                    {"diff g", "too little"},
                                    {"merge gone.json", "cannot read"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        sandbox_expect(0, TEST REPORTS);
        assert_contains(sandbox_read("j.xml", NULL), "failures=\"0\" errors=\"0\"");
        sandbox_expect(2, "pourtrait %s" REPORTS, CASES[i][0]);
        assert_reports_tell(CASES[i][1]);
    }
}

static void a_killed_run_leaves_no_green_report(void **state) {
    sandbox_expect(0, TEST " --update --at 0 && " TEST REPORTS " && mkfifo slow.png");
    const Process process = sandbox_start("pourtrait diff slow.png g/s/0000.png" REPORTS);
    sandbox_until(strstr(sandbox_read("j.json", NULL), "has not finished"));
    kill(process.id, SIGKILL);
    sandbox_wait(process);
    assert_reports_tell("has not finished");
    assert_contains(sandbox_expect(3, "pourtrait merge j.json").err, "has not finished");
}

static void reports_spare_inputs_and_strangers(void **state) {
    sandbox_write("top.yaml", "include: s.yaml\n");
    sandbox_write("bad.yaml", "include: s.yaml\nfps: fast\n");
    sandbox_expect(0, "pourtrait test top.yaml --golden g --update --at 0 && mkdir docs &&"
                      "echo mine >docs/index.html && ln -s s.yaml link.xml && cp -r g h");
    const char *const sums = "cksum *.yaml docs/* g/top/*";
    const char *before = sandbox_expect(0, "%s", sums).out;
    const char *const CASES[][2] = {
        {"test top.yaml --golden g --junit top.yaml", "would overwrite"},
        {"test top.yaml --golden g --junit s.yaml", "would overwrite"},
        {"test top.yaml --golden g --json link.xml", "would overwrite"},
        {"test bad.yaml --golden g --junit s.yaml", "s.yaml"},
        {"test . --golden g --filter s --junit top.yaml", "top.yaml"},
        {"test top.yaml --golden g --json g/top/golden.json", "among the goldens"},
        {"test top.yaml --golden g --junit g/top/0000.png", "among the goldens"},
        {"test top.yaml --golden g --report docs", "'docs/index.html' is in the way"},
        {"test top.yaml --oops --junit s.yaml --report docs", "no option"},
        {"diff g h --junit g/top/0000.png", "would overwrite"},
        {"diff g h --report docs", "is in the way"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        cli_refused(CASES[i][0], CASES[i][1]);
    }
    assert_string_equal(sandbox_expect(0, "%s", sums).out, before);
    cli_refused("diff g h --junit x --json ./x", "one file");
}

static void a_named_report_replaces_only_a_report(void **state) {
    sandbox_expect(0,
                   "mkdir keep; cp s.yaml keep/t.yaml; echo '<svg><testsuite/></svg>' >keep/a.xml;"
                   "pourtrait test keep s.yaml --golden g --update --at 0 && cp -r g keep/g;" TEST
                   " --junit keep/j.xml --json j.json");
    const char *const LINES[] = {TEST " --junit keep/t.yaml",
                                 TEST " --junit keep/a.xml",
                                 TEST " --json keep/g/t/golden.json",
                                 TEST " --json keep/j.xml",
                                 "pourtrait diff g g --json keep/g/s/golden.json",
                                 "pourtrait merge j.json --junit keep/t.yaml"};
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        cli_refused_sparing("keep", LINES[i], "is in the way");
    }
    sandbox_write(
        "j.xml",
        "<?xml version='1.0'?><!-- pytest -->\n<testsuite name='x'><testcase/></testsuite>");
    sandbox_expect(0, ": >j.json; " TEST REPORTS " && : >j.xml && " TEST REPORTS);
    assert_contains(sandbox_read("j.xml", NULL), "pourtrait test");
}

static void outputs_that_cannot_be_are_refused_before_any_work(void **state) {
    sandbox_expect(0, STORE_SUITE);
    const char *const CASES[][2] = {
        {"--report g", "among the goldens"},
        {"--report g/new", "among the goldens"},
        {"-o g/a", "among the goldens"},
        {"--json g/a/new.json", "among the goldens"},
        {"--report g --oops", "no option"},
        {"-o s.yaml", "need a folder"},
        {"-o s.yaml/below", "need a folder"},
        {"--junit all/c.yaml --shard 1/3", "which is one of the scenes"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        cli_refused_sparing("g", sandbox_format(SUITE " %s", CASES[i][0]), CASES[i][1]);
    }
    cli_refused("diff g/a g/b -o s.yaml", "need a folder");
    sandbox_expect(0, "cd g && pourtrait test ../all --golden . --report r");
}

static void a_read_only_file_is_kept_from_root_too(void **state) {
    sandbox_expect(0,
                   TEST " --update --at 0 && cp g/s/0000.png p.png && chmod a-w p.png g/s/*.png");
    assert_contains(sandbox_expect(3, "pourtrait render s.yaml -o p.png").err, "Permission denied");
    sandbox_expect(3, TEST " --update --set style=toon");
    sandbox_expect(0, TEST);
    assert_same_file("p.png", "g/s/0000.png");
}

static void a_strangers_picture_is_never_replaced(void **state) {
    sandbox_expect(0, TEST " --update --at 0,0.1 && mkdir -p p/s out/failures/s &&"
                           "pourtrait render s.yaml --set size=9x9 -o art.png");
    const char *const VIEWS[] = {"expected", "actual", "diff"};
    for (size_t i = 0; i < 3; i++) {
        const char *name = sandbox_format("s/0001.%s.png", VIEWS[i]);
        sandbox_expect(0, "cp art.png p/%s; cp art.png out/failures/%s", name, name);
        cli_refused("test s.yaml --golden g --set style=toon -o p", "is in the way");
        assert_string_equal(sandbox_list("p/s"), name + 2);
        cli_refused("diff g g -o p", "is in the way");
        // The default folder was not asked for, so the test goes on without that picture.
        sandbox_expect(0, TEST " --set style=toon; [ $? = 1 ] && " TEST);
        assert_same_file("art.png", sandbox_format("out/failures/%s", name));
        sandbox_expect(0, "rm -r p/%s out/failures/s/*", name);
    }
}

static void our_stale_pictures_go(void **state) {
    sandbox_expect(0, STORE_SUITE);
    sandbox_expect(1, SUITE " --set style=toon --report r --at 0,0.1");
    sandbox_expect(1, "cp r/pictures/a/0000.diff.png r/pictures/a/kept.diff.png;"
                      "echo mine >r/pictures/a/notes.png;" SUITE " --set style=toon --report r");
    assert_false(sandbox_exists("r/pictures/a/0001.actual.png"));
    sandbox_expect(0, SUITE " --report r --shard 1/3");
    assert_string_equal(sandbox_list("r/pictures/a"), "kept.diff.png notes.png");
    assert_true(sandbox_exists("r/pictures/c/0000.diff.png"));
    sandbox_expect(0, "rm -r all/c.yaml g/c;" SUITE " --report r");
    assert_string_equal(sandbox_expect(0, "find r/pictures -type f | sort").out,
                        "r/pictures/a/kept.diff.png\nr/pictures/a/notes.png\n");

    sandbox_expect(1, "mkdir x; pourtrait render s.yaml -o x/0000.png; pourtrait diff g/a x -o d");
    sandbox_expect(1, "pourtrait diff g/a/0000.png x/0000.png -o d.png");
    sandbox_expect(0,
                   "pourtrait diff g/a g/b -o d && pourtrait diff x/0000.png x/0000.png -o d.png");
    assert_string_equal(sandbox_list("d"), "");
    assert_false(sandbox_exists("d.png"));
    sandbox_expect(0, "pourtrait diff g/a/0000.png g/b/0000.png -o x/0000.png");
    assert_true(sandbox_exists("x/0000.png"));
}

// A changed, a missing and a resized golden.
static void what_the_first_release_wrote_is_ours(void **state) {
    sandbox_expect(0,
                   "cp -r '%s/tests/cli/released/reported/.' . && "
                   "pourtrait test old.yaml --golden g --update",
                   PROJECT_DIR);
    sandbox_expect(2, "pourtrait test gone.yaml --golden g --junit junit.xml");
    assert_contains(sandbox_read("junit.xml", NULL), "there is no scene");
    sandbox_expect(0, "pourtrait test old.yaml --golden g --report report");
    assert_string_equal(sandbox_list("report/pictures/old"), "");
}

static void json_tells_each_picture(void **state) {
    sandbox_expect(
        0,
        "mkdir in; cp s.yaml 'in/\"a\xff.yaml'; pourtrait test in --golden g --update --at 0,0.9");
    for (int run = 0; run < 2; run++) { // the second must not take the first's file for a scene
        sandbox_expect(1, "pourtrait test in --golden g --json in/j.json -o p --set "
                          "'jar.opacity={0.5s: 1, 0.8s: 0}'");
    }
    const Node *results = json_read("in/j.json");
    assert_string_equal(json_keys(results), "format version pourtrait command status exit_status "
                                            "expected actual tolerance max_pixels totals cases");
    assert_string_equal(json_text(results, "status"), "failed");
    assert_int_equal(json_number(results, "totals.pictures"), 2);
    assert_int_equal(json_number(results, "totals.failed_pictures"), 1);
    assert_string_equal(json_text(results, "cases.0.name"), "\"a\xef\xbf\xbd");
    assert_string_equal(json_text(results, "cases.0.pictures.0.verdict"), "equal");
    const Node *picture = json_at(results, "cases.0.pictures.1");
    assert_string_equal(json_text(picture, "verdict"), "changed");
    assert_contains(json_text(picture, "reason"),
                    sandbox_format("%g pixels differ", json_number(picture, "difference.changed")));
    assert_string_equal(json_text(picture, "files.actual"), "../p/\"a\xef\xbf\xbd/0009.actual.png");
    json_forget();
}

static void run_shard(int status, int number, int count, const char *more) {
    sandbox_expect(status, SUITE " --shard %d/%d -o %d --json %d/r.json %s", number, count, number,
                   number, more);
}

static void merged_shards_equal_one_run(void **state) {
    sandbox_expect(0, STORE_SUITE);
    for (int number = 1; number <= 5; number++) {
        run_shard(0, number, 5, "--junit shard.xml");
    }
    // The last has no scenes, and Jenkins wants a test case.
    assert_contains(sandbox_read("shard.xml", NULL), "tests=\"1\" failures=\"0\" errors=\"0\"");
    assert_contains(sandbox_read("shard.xml", NULL), "<skipped");
    assert_contains(sandbox_expect(0, "pourtrait merge ?/r.json").err, "3 pictures passed");
    sandbox_expect(0, "sed -i s/blue/green/ all/b.yaml");
    for (int number = 1; number <= 5; number++) {
        run_shard(number == 2, number, 5, "");
    }
    const Outcome whole = sandbox_expect(1, SUITE " --report whole --junit whole.xml");
    const Outcome merged = sandbox_expect(
        1, "mkdir moved; mv [1-5] moved; pourtrait merge $(ls -r moved/[1-5]/r.json)" REPORTS);
    assert_string_equal(merged.out, whole.out);
    assert_same_file("r/index.html", "whole/index.html");
    assert_string_equal(sandbox_expect(0, "sed 's/time=\"[^\"]*\"//' j.xml").out,
                        sandbox_expect(0, "sed 's/time=\"[^\"]*\"//' whole.xml").out);
    cli_refused("merge j.json --junit moved/2/b/0000.diff.png", "would overwrite");
    sandbox_expect(1, "pourtrait merge j.json --report again");
    assert_same_file("again/index.html", "whole/index.html");
}

static void assert_merge_refuses(const char *files, const char *message) {
    assert_contains(sandbox_expect(2, "pourtrait merge %s" REPORTS, files).err, message);
    assert_contains(sandbox_read("j.xml", NULL), "errors=\"1\"");
    assert_contains(sandbox_read("r/index.html", NULL), "<h1 class=\"bad\">");
    sandbox_expect(2, "pourtrait merge j.json");
}

static void a_merge_cannot_pass_falsely(void **state) {
    sandbox_write("_part.yaml", "seed: 1\n");
    sandbox_expect(0, "echo 'include: ../_part.yaml' >>s.yaml;" STORE_SUITE);
    for (int number = 1; number <= 3; number++) {
        run_shard(0, number, 3, "");
    }
    sandbox_expect(0, "pourtrait merge ?/r.json && cp 3/r.json good.json");
    assert_merge_refuses("1/r.json 3/r.json", "shard 2 of 3 is missing");
    assert_merge_refuses("1/r.json", "shards 2 to 3 of 3 are missing");
    assert_merge_refuses("?/r.json good.json", "'3/r.json' and 'good.json' are both shard 3 of 3");
    assert_merge_refuses("?/r.json g/a/golden.json", "is not what --json writes");
    cli_refused("merge 1/r.json 2/r.json 3/r.json --json 3/r.json", "would overwrite");
    const char *const HARMS[][2] = {{"head -c 300", "as JSON"},
                                    {"sed 's/\"equal\"/\"fine\"/'", "\"verdict\" is missing"},
                                    {"sed 's/\"number\": 3/\"number\": 4/'", "\"number\""},
                                    {"sed 's/\"version\": 1/\"version\": 2/'", "a newer"}};
    for (size_t i = 0; i < sizeof HARMS / sizeof *HARMS; i++) {
        sandbox_expect(0, "%s good.json >3/r.json", HARMS[i][0]);
        assert_merge_refuses("?/r.json", HARMS[i][1]);
    }
    sandbox_expect(0, "rm 3/r.json");
    run_shard(0, 3, 4, "");
    assert_merge_refuses("?/r.json", "is shard 3 of 4");
    run_shard(0, 3, 3, "--tolerance 255");
    assert_merge_refuses("?/r.json", "'3/r.json' is from another run");
    // Each of these is a file that shard 3 has no other use for, or only includes.
    const char *const FILES[] = {"all/a.yaml", "g/a/0000.png", "_part.yaml"};
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        sandbox_expect(0, "cp %s saved; echo >>%s", FILES[i], FILES[i]);
        run_shard(0, 3, 3, "");
        assert_merge_refuses("?/r.json", "'3/r.json' is from another run");
        sandbox_expect(0, "mv saved %s", FILES[i]);
    }
    run_shard(2, 3, 3, "--threads none");
    assert_merge_refuses("?/r.json", "'3/r.json': --threads");
    run_shard(0, 3, 3, "--threads 1");
    sandbox_expect(0, "pourtrait merge ?/r.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(no_error_leaves_a_green_report),
        cli_test(a_killed_run_leaves_no_green_report),
        cli_test(reports_spare_inputs_and_strangers),
        cli_test(a_named_report_replaces_only_a_report),
        cli_test(outputs_that_cannot_be_are_refused_before_any_work),
        cli_test(a_read_only_file_is_kept_from_root_too),
        cli_test(a_strangers_picture_is_never_replaced),
        cli_test(our_stale_pictures_go),
        cli_test(what_the_first_release_wrote_is_ours),
        cli_test(json_tells_each_picture),
        cli_test(merged_shards_equal_one_run),
        cli_test(a_merge_cannot_pass_falsely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
