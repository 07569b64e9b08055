// Whose the files in a folder of goldens are, and where a scene finds its own.
#include <signal.h>
#include <string.h>

#include "base/hash.h"
#include "sink/png.h"
#include "support/cli.h"

#define TEST "pourtrait test s.yaml --golden g"
#define UPDATE(what) "pourtrait test " what " --golden g --update --at 0.5"

static void frames_that_no_manifest_lists_are_never_replaced(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml --set size=32x32 --frames 7-9 -o g/s/");
    cli_refused_sparing("g", TEST " --update", "is not a golden that pourtrait stored");
    sandbox_expect(0, TEST " --update --at 0 && " TEST " --update --at 0.1");
    assert_string_equal(sandbox_list("g/s"), "0001.png 0007.png 0008.png 0009.png golden.json");
    cli_refused_sparing("g", TEST " --update --at 0,0.8", "'g/s/0008.png' is not a golden");
    assert_contains(sandbox_expect(0, TEST).out, "does not list them: 0007.png and 2 more");
}

static void a_folder_of_frames_is_tested_and_can_become_goldens(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o g/s/ && " TEST);
    assert_contains(sandbox_expect(1, TEST " --set duration=0.9").out,
                    "0009.png: the golden is stale");
    assert_contains(sandbox_expect(1, TEST " --state").out, "no state hash is stored");
    assert_contains(sandbox_expect(0, TEST " --update").err, "stored: 0; unchanged: 10");
    sandbox_expect(0, TEST " --state && " TEST " --update --set style=toon");
}

static void strangers_outlive_every_update(void **state) {
    sandbox_expect(0, "mkdir a; cp s.yaml a; mv s.yaml a/t.yaml; " UPDATE("a"));
    sandbox_expect(
        0, "cp g/t/0005.png mine.png; cp mine.png g/t/reference.png; cp mine.png g/t/0001.png");
    sandbox_expect(0,
                   "pourtrait test a --golden g --update --at 0.7 && pourtrait test a --golden g");
    sandbox_expect(0, "rm a/t.yaml; " UPDATE("a") " && pourtrait test a --golden g");
    assert_string_equal(sandbox_list("g/t"), "0001.png reference.png");
    sandbox_expect(0, "ln -sf ../../mine.png g/s/0005.png; " UPDATE("a"));
    cli_refused_sparing("g", UPDATE("a --set style=toon"), "'g/s/0005.png'");
    assert_same_file("mine.png", "g/t/0001.png");
}

static void a_manifest_reaches_nothing_outside_its_folder(void **state) {
    sandbox_expect(0, UPDATE("s.yaml") " && cp g/s/0005.png g/mine.png");
    sandbox_expect(0, "sed -i s,0005.png,../mine.png, g/s/golden.json; " TEST " --update --at 0");
    assert_true(sandbox_exists("g/mine.png"));
    sandbox_write("g/s/golden.json", "{\"version\": 1, \"ratio\": 1.618}\n");
    cli_refused_sparing("g", TEST " --update --at 0", "was not written by pourtrait");
}

static void a_merge_conflict_keeps_what_the_manifest_listed(void **state) {
    sandbox_expect(0, TEST " --update --at 0,0.1 && cp g/s/0000.png g/s/0002.png");
    sandbox_expect(0, "sed -i -e '/0001.png/{p;s/.*/=======/p;s/.*/  \"0001.png\": {\"state\"/}' "
                      "-e '/\"pictures\"/a<<<<<<< HEAD' g/s/golden.json");
    cli_refused_sparing("g", TEST " --update", "is damaged");
    sandbox_expect(0, TEST " --update --at 0,0.3 --set style=toon && " TEST " --set style=toon");
    assert_string_equal(sandbox_list("g/s"), "0000.png 0002.png 0003.png golden.json");
}

// Git takes each side's last line, and neither ends in a comma.
static void both_sides_of_a_conflict_are_ours(void **state) {
    sandbox_expect(0, TEST " --update --at 0,0.1 && cp g/s/0001.png g/s/0002.png");
    assert_string_equal(sandbox_expect(0, "grep -cE '^    \"000[01].png\": [{](\"\\w+\": "
                                          "\"\\w{16}\"(, )?){3}[}],?$' g/s/golden.json")
                            .out,
                        "2\n");
    sandbox_expect(0, "sed -i -E '/0001.png/s/(.*)0001(.*)/<<<<<<< "
                      "a\\n&\\n=======\\n\\10002\\2\\n>>>>>>> b/' g/s/golden.json");
    cli_refused_sparing("g", "mkdir x; cp s.yaml x; " UPDATE("x"), "which still exists");
    assert_contains(sandbox_expect(0, TEST " --update --at 0").err, "unchanged: 1; removed: 2");
}

static void another_scene_keeps_its_goldens_while_it_exists(void **state) {
    sandbox_expect(0, "mkdir -p 'x é/in' y; cp s.yaml 'x é/in'; cp s.yaml 'x é'; sed s/blue/green/ "
                      "s.yaml >y/s.yaml;" UPDATE("'x é'"));
    cli_refused_sparing("g", UPDATE("y"), "holds the goldens of 'x é/s.yaml', which still exists");
    cli_refused_sparing("g", UPDATE("y/s.yaml"), "which still exists");
    cli_refused_sparing("g", "pourtrait test y --golden g/in --update", "'x é/in/s.yaml'");
    assert_contains(sandbox_expect(1, "pourtrait test y --golden g").out, "those of another scene");
    sandbox_expect(0, "pourtrait test 'x é/in' --golden g/in --update");
    cli_refused_sparing("g", "mkdir -p z/in; cp y/s.yaml z/in; " UPDATE("z"), "'x é/in/s.yaml'");
    sandbox_expect(0, "rm 'x é/s.yaml'; " UPDATE("y") " && pourtrait test y --golden g");
}

static void a_nested_scene_finds_its_goldens_by_any_path(void **state) {
    sandbox_expect(0, "mkdir -p a/glass; cp s.yaml a; cp s.yaml a/glass; " UPDATE("a"));
    const char *const paths[] = {"a/glass/s.yaml", "a/glass", "$PWD/a/../a/glass/s.yaml"};
    for (int i = 0; i < 3; i++) {
        sandbox_expect(0, "sed -i 's/amount: .0%%/amount: %d0%%/' a/glass/s.yaml", i + 1);
        assert_contains(sandbox_expect(1, "pourtrait test %s --golden g", paths[i]).out,
                        "glass/s/0005.png: ");
        sandbox_expect(0, "pourtrait test %s --golden g --update && pourtrait test a --golden g",
                       paths[i]);
    }
    sandbox_expect(0, "cp s.yaml a/glass/new.yaml; " UPDATE("a/glass/new.yaml"));
    sandbox_expect(0, "pourtrait test a/s.yaml a/glass/s.yaml a/glass --golden g");
    sandbox_expect(0, "mv a b; pourtrait test b/glass/s.yaml --golden g --update");
    assert_contains(sandbox_expect(0, "pourtrait test b --golden g").err, "3 pictures passed");
    assert_string_equal(sandbox_list("g"), "glass s");
    assert_string_equal(sandbox_list("g/glass"), "new s");
}

static void a_scene_that_was_stored_alone_keeps_those_goldens(void **state) {
    sandbox_expect(0, "mkdir -p a/glass; cp s.yaml a/glass; " UPDATE("a/glass/s.yaml"));
    sandbox_expect(0, "pourtrait test a --golden g && " UPDATE("a"));
    assert_string_equal(sandbox_list("g"), "s");
}

static void no_move_hides_stale_goldens(void **state) {
    const char *const moves[] = {"mv a w/scenes; mv g w", "mv a w/scenes; mv g w/x; ln -s x w/g",
                                 "mv a w/scenes; mkdir w/x; mv g w/x; ln -s x/g w/g"};
    for (int i = 0; i < 3; i++) {
        sandbox_expect(0,
                       "rm -rf w; mkdir a w; for n in s t _u; do cp s.yaml a/$n.yaml; done;" UPDATE(
                           "a a/_u.yaml"));
        sandbox_expect(0, "%s; pourtrait test w/scenes --golden w/g", moves[i]);
        assert_contains(
            sandbox_expect(1, "rm w/scenes/t.yaml; pourtrait test w/scenes --golden w/g").out,
            "t: its scene is gone; --update removes");
        sandbox_expect(0, "pourtrait test w/scenes --golden w/g --update");
        assert_string_equal(sandbox_list("w/g"), "_u s");
        sandbox_expect(0, "pourtrait test w/scenes --golden w/g");
    }
}

static void goldens_of_a_folder_that_went_elsewhere_are_reported_and_kept(void **state) {
    sandbox_expect(0, "mkdir a z; cp s.yaml a; cp s.yaml z/u.yaml; " UPDATE("a z"));
    assert_contains(sandbox_expect(1, "mv z zz; pourtrait test a --golden g").out,
                    "u: its scene is gone from '../z/u.yaml'");
    assert_contains(sandbox_expect(0, UPDATE("a")).out, "else delete 'g/u'");
    sandbox_expect(
        0, "pourtrait test zz --golden g && " UPDATE("zz") " && pourtrait test a --golden g");
}

// No PNG holds these 256 x 256 random colours in less than 196,608 bytes.
static void write_noise(void) {
    Picture noise = picture_create(256, 256);
    for (uint64_t i = 0; i < 65536; i++) {
        noise.pixels[i] = (uint32_t)hash_mix(1, i) | 0xff000000;
    }
    Error error;
    assert_true(picture_save_png(&noise, "noise.png", &error));
    picture_free(&noise);
}

static void a_large_update_warns_early_and_can_be_stopped(void **state) {
    write_noise();
    for (int i = 0; i < 8; i++) { // none is large alone
        sandbox_write(sandbox_format("heavy%d.yaml", i),
                      "{size: 256x256, fps: 10, duration: 30, background: noise.png, objects: "
                      "[{type: vessel, opacity: 0}]}");
    }
    sandbox_expect(0, "rm s.yaml");
    const Process update =
        sandbox_start("pourtrait test . --golden g --update --quiet --threads 1");
    sandbox_until(strstr(sandbox_errors(update), "--frames"));
    kill(update.id, SIGINT);
    const Outcome outcome = sandbox_wait(update);
    assert_contains(outcome.err, "warning: 2400 new goldens will take about 47");
    assert_false(sandbox_exists("g/heavy3"));
    assert_null(strstr(
        sandbox_expect(0, "pourtrait test . --golden g --update --at 0,1 --set size=255x256").err,
        "warning"));
    assert_string_equal(sandbox_list("g/heavy0"), "0000.png 0010.png golden.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(frames_that_no_manifest_lists_are_never_replaced),
        cli_test(a_folder_of_frames_is_tested_and_can_become_goldens),
        cli_test(strangers_outlive_every_update),
        cli_test(a_manifest_reaches_nothing_outside_its_folder),
        cli_test(a_merge_conflict_keeps_what_the_manifest_listed),
        cli_test(both_sides_of_a_conflict_are_ours),
        cli_test(another_scene_keeps_its_goldens_while_it_exists),
        cli_test(a_nested_scene_finds_its_goldens_by_any_path),
        cli_test(a_scene_that_was_stored_alone_keeps_those_goldens),
        cli_test(no_move_hides_stale_goldens),
        cli_test(goldens_of_a_folder_that_went_elsewhere_are_reported_and_kept),
        cli_test(a_large_update_warns_early_and_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
