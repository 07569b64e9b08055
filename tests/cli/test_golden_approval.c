// Choosing scenes by name, and approving the pictures of a failed run.
#include <string.h>

#include "base/picture.h"
#include "support/cli.h"

#define TEST "pourtrait test a --golden g"
#define APPROVE TEST " --approve out"

// Three scenes with goldens, each of which then changes in its later frame.
static void store_and_edit(void) {
    sandbox_expect(
        0, "mkdir -p a/glass; for n in cup glass/cup glass/jug; do cp s.yaml a/$n.yaml; done;" TEST
           " --update --at 0,0.55 && sed -i 's/1s: 60/1s: 30/' a/*.yaml a/*/*.yaml");
}

static void a_filter_chooses_scenes_before_they_are_sharded(void **state) {
    store_and_edit();
    const char *const filters[][2] = {
        {"cup", "2 of 4"},       {"glass/", "2 of 4"},           {"'c*'", "1 of 2"},
        {"jug,'cu?'", "2 of 4"}, {"jug --filter cup", "3 of 6"}, {"glass --shard 2/2", "1 of 2"}};
    for (int i = 0; i < 6; i++) {
        assert_contains(sandbox_expect(1, TEST " --filter %s", filters[i][0]).err, filters[i][1]);
    }
    cli_refused_sparing("g", TEST " --update --filter jug,mug", "--filter 'mug' names no scene");
    cli_refused_sparing("g", TEST " --update --filter jug,", "names no scene");
    sandbox_expect(0, "rm a/cup.yaml; " TEST " --update --filter jug && " TEST " --filter jug");
    assert_string_equal(sandbox_list("g"), "cup glass");
    assert_contains(sandbox_expect(0, TEST " --update --filter 'c*'").err,
                    "stored: 0; unchanged: 0; removed: 2");
}

static void an_approval_stores_what_an_update_would(void **state) {
    store_and_edit();
    sandbox_expect(1, "cp -r g h; pourtrait test a --golden h --update; " TEST);
    assert_contains(sandbox_expect(0, APPROVE " --filter jug").err, "stored: 1; unchanged: 1");
    assert_contains(
        sandbox_expect(0, "pourtrait test a/cup.yaml --golden g --approve out/failures").err,
        "stored: 1;");
    assert_contains(sandbox_expect(0, APPROVE).err, "stored: 1; unchanged: 5");
    sandbox_expect(0, "diff -r g h && " TEST " --state");
    cli_refused_sparing("g", APPROVE, "there is nothing to approve");
}

// An approval reads straight pixels and encodes them again, which must lose no level.
static void every_drawn_level_survives_an_approval(void **state) {
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        for (uint32_t level = 0; level <= alpha; level++) {
            const uint32_t straight = pixel_unpremultiply(alpha << 24 | level * 0x010101);
            assert_int_equal(pixel_unpremultiply(pixel_premultiply(straight)), straight);
        }
    }
    sandbox_expect(1,
                   "mkdir a; sed \"s/'#102030'/transparent/; s/flat/glass/\" s.yaml >a/s.yaml;" TEST
                   " --at end");
    sandbox_expect(0, APPROVE " --at end && " TEST " --state");
}

static void new_scenes_and_lost_frames_are_approved_too(void **state) {
    sandbox_expect(1, "mkdir a g; cp s.yaml a; " TEST " --frames 7-");
    cli_refused_sparing("g", APPROVE, "give the --at or --frames that it had");
    sandbox_expect(0, APPROVE " --frames 7- && " TEST);
    sandbox_expect(1, "sed -i 's/duration: 1s/duration: 0.9s/' a/s.yaml; " TEST);
    sandbox_expect(0, APPROVE " && " TEST);
    assert_string_equal(sandbox_list("g/s"), "0007.png 0008.png golden.json");
}

// The pictures are not what this machine would draw, so they were not drawn again.
static void the_downloads_of_another_machine_are_approved_as_they_are(void **state) {
    store_and_edit();
    sandbox_expect(0, "mkdir ci got; cp -r a g ci; cd ci;"
                      "for k in 1 2; do " TEST " --shard $k/2 --report ../got/report-$k; done;"
                      "sed -i s/blue/green/ a/cup.yaml; " TEST " --filter 'c*' -o other; cd ..;"
                      "sed -i \"/scene_hash/c$(grep scene_hash got/*/pictures/cup.approval)\" "
                      "ci/other/cup.approval;"
                      "sed -i 's/\"cairo\": \"/&0./' ci/other/cup.approval");
    cli_refused_sparing("g", TEST " --filter 'c*' --approve got --approve ci/other",
                        "have different pictures");
    sandbox_expect(0,
                   TEST " --approve ci/other && rm -r ci && " TEST " --approve got --filter glass");
    const Outcome outcome = sandbox_expect(1, TEST);
    assert_contains(outcome.out, "cup: the goldens are from cairo 0.1.");
    assert_contains(outcome.err, "2 of 6 pictures failed");
}

static void nothing_stale_or_altered_is_approved(void **state) {
    const char *const spoilers[][2] = {
        {"sed -i s/blue/green/ a/s.yaml", "stale, as the scene"},
        {TEST " --update --set style=toon", "stale, as the goldens"},
        {TEST " --set style=toon", "that run had --set style=toon"},
        {TEST " --at 0.6", "other frames than the goldens are for"},
        {"cp g/s/0006.png out/failures/s/0006.actual.png", "is not the picture that the run drew"},
        {"rm out/failures/s/0006.actual.png", "it is missing"},
        {"truncate -s 200 out/failures/s.approval", "is damaged"},
        {"sed -i 's/\"pourtrait\": \"/&9/' out/failures/s.approval", "it is from pourtrait 9"},
        {"sed -i /0006/s/0006/0060/ g/s/golden.json; " TEST, "'g/s/0006.png' is not a golden"},
        {TEST " --tolerance 255", "nothing to approve"},
        {TEST " --set fps=fast", "nothing to approve"},
    };
    sandbox_expect(1, "mkdir a; cp s.yaml a; " TEST
                      " --update --at 0.5,0.6; sed -i 's/1s: 60/1s: 30/' a/s.yaml; " TEST);
    sandbox_expect(0, "mkdir start; mv a g out start");
    for (size_t i = 0; i < sizeof spoilers / sizeof spoilers[0]; i++) {
        sandbox_shell("rm -rf a g out; cp -r start/* .; %s", spoilers[i][0]);
        cli_refused_sparing("g", APPROVE, spoilers[i][1]);
    }
    cli_refused_sparing("g", APPROVE " --update", "not both");
}

static void a_golden_within_the_tolerance_stays(void **state) {
    sandbox_expect(0,
                   "mkdir a; cp s.yaml a; " TEST " --update --at 0,0.9 && cp g/s/0000.png old.png");
    sandbox_expect(1,
                   "sed -i 's/102030/102031/; s/1s: 60/1s: 30/' a/s.yaml; " TEST " --tolerance 1");
    assert_contains(sandbox_expect(0, APPROVE).err, "stored: 1; unchanged: 1");
    assert_same_file("old.png", "g/s/0000.png");
    assert_null(strstr(sandbox_expect(1, TEST).out, "altered"));
}

static void a_stranger_named_like_a_record_is_kept(void **state) {
    store_and_edit();
    sandbox_expect(0, "mkdir -p out/failures; echo signed | tee note >out/failures/cup.approval");
    sandbox_expect(1, TEST);
    assert_contains(sandbox_expect(2, TEST " -o out/failures").err, "is in the way");
    assert_same_file("note", "out/failures/cup.approval");
}

static void a_merged_report_is_approved_without_its_shards(void **state) {
    const char *merge = "for k in 1 2; do " TEST " --shard $k/2 -o sh/$k --json sh/$k/r.json; done;"
                        "pourtrait merge sh/*/r.json --report out";
    store_and_edit();
    sandbox_expect(1, "%s", merge);
    sandbox_expect(1, "%s", merge);
    assert_contains(sandbox_expect(0, "rm -r sh; " APPROVE).err, "stored: 3; unchanged: 3");
    sandbox_expect(0, "%s", merge);
    assert_string_equal(sandbox_expect(0, "find out -type f").out, "out/index.html\n");
}

static void a_picture_copied_over_a_golden_is_no_approval(void **state) {
    store_and_edit();
    sandbox_expect(0, "pourtrait render a/cup.yaml --at 0.55 -o g/cup/");
    assert_contains(sandbox_expect(1, TEST " --filter 'c*'").out,
                    "cup/0.55s.png: the golden was altered");
    sandbox_expect(1, TEST " --filter 'c*' --tolerance 255");
    sandbox_expect(0, APPROVE " && " TEST " --filter 'c*' --state");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(a_filter_chooses_scenes_before_they_are_sharded),
        cli_test(an_approval_stores_what_an_update_would),
        cli_test(every_drawn_level_survives_an_approval),
        cli_test(new_scenes_and_lost_frames_are_approved_too),
        cli_test(the_downloads_of_another_machine_are_approved_as_they_are),
        cli_test(nothing_stale_or_altered_is_approved),
        cli_test(a_golden_within_the_tolerance_stays),
        cli_test(a_merged_report_is_approved_without_its_shards),
        cli_test(a_picture_copied_over_a_golden_is_no_approval),
        cli_test(a_stranger_named_like_a_record_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
