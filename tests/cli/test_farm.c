// Shards, resuming, the cache and joining, as a user runs them.
#include <string.h>
#include <sys/stat.h>

#include "support/cli.h"
#include "support/decode.h"

// Particles, a stream and level layers, with saved worlds at 0.5 s and 1 s.
static void write_mixed_scene(void) {
    sandbox_write("m.yaml", "size: 48x36\nfps: 7\nduration: 1.2s\ntimestep: 1/240\n"
                            "particles: {spacing: 1}\nobjects:\n"
                            "  - {type: vessel, name: cup, shape: box, size: [12, 10], fill: 20%}\n"
                            "  - {type: tap, name: tap, over: cup, rate: 40}\n"
                            "  - {type: wall, points: [[10, 8], [12, 0], [20, 0], [22, 8]]}\n"
                            "  - {type: blob, shape: box, size: [4, 4], at: [15, 6]}\n");
}

static ino_t inode(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_ino;
}

static void any_number_of_shards_gives_the_whole(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o whole/ && pourtrait trace s.yaml >whole.txt");
    const int counts[] = {1, 3, 13};
    for (int i = 0; i < 3; i++) {
        sandbox_expect(0,
                       "n=%d; for k in $(seq $n); do"
                       "  pourtrait render s.yaml --shard $k/$n -o $n/ &&"
                       "  pourtrait trace s.yaml --shard $k/$n >>$n.txt || exit; "
                       "done; diff -r whole $n && cmp whole.txt $n.txt",
                       counts[i]);
    }
    sandbox_expect(0, "pourtrait render s.yaml --frames 2-7 --shard 2/2 -o half/");
    assert_string_equal(sandbox_list("half"), "0005.png 0006.png 0007.png");
}

static void a_bad_shard_is_refused(void **state) {
    const char *const shards[] = {"0/3", "4/3", "2", "1/0", "1/2x", "-1/2", "1/99999999999"};
    for (int i = 0; i < 7; i++) {
        cli_refused(sandbox_format("render s.yaml -o f/ --shard=%s", shards[i]), "K from 1 to N");
    }
}

static void shards_do_not_write_over_each_other(void **state) {
    sandbox_expect(
        0, "for k in 1 2; do pourtrait render s.yaml --shard $k/2 --set 'outputs=[a.gif]'; done");
    assert_string_equal(sandbox_list("."), "a.1-of-2.gif a.2-of-2.gif s.yaml");
}

static void resume_skips_only_what_is_sound(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o whole/");
    sandbox_expect(0, "pourtrait render s.yaml -o f/ --frames 0-5 --resume");
    const ino_t kept = inode("f/0004.png");
    sandbox_expect(
        0, "truncate -s 50 f/0001.png && cat f/0000.png >f/0002.png && mv f/0003.png f/0007.png");
    assert_contains(sandbox_expect(0, "pourtrait render s.yaml -o f/ --resume").err,
                    "finished before: 3.");
    assert_int_equal(inode("f/0004.png"), kept);
    sandbox_expect(0, "diff -r -x '.*' whole f");
}

static void resume_notices_any_change_but_a_comment(void **state) {
    sandbox_expect(
        0,
        "pourtrait render s.yaml -o bg.png && sed -i 's/^background.*/background: bg.png/' s.yaml");
    const char *render = "pourtrait render s.yaml -o f/ -o a.gif --frames 0-1 --resume";
    sandbox_expect(0, "%s", render);
    assert_contains(sandbox_expect(0, "echo '# hi' >>s.yaml; %s --threads 3", render).err,
                    "before: 3.");
    const char *const options[] = {"--set jar.angle=3", "--only cup", "--pass liquid", ""};
    for (int i = 0; i < 4; i++) {
        assert_contains(sandbox_expect(0, "%s %s", render, options[i]).err, "before: 0.");
    }
    assert_contains(sandbox_expect(0, "cp f/0001.png bg.png; %s", render).err, "before: 0.");
}

static void the_cache_changes_nothing(void **state) {
    write_mixed_scene();
    const char *whole = sandbox_expect(0, "pourtrait trace m.yaml --particles").out;
    sandbox_expect(0, "pourtrait trace m.yaml --cache c --at end");
    // The later shard first, so that each starts from a saved world.
    const char *parts = sandbox_expect(0, "for k in 2 1; do pourtrait trace m.yaml --particles "
                                          "--cache c --shard $k/2 >$k; done; cat 1 2")
                            .out;
    assert_string_equal(parts, whole);
    assert_contains(sandbox_expect(0, "pourtrait render m.yaml -o a/ --cache c").err,
                    "cache: 9; simulated: 0.");
    sandbox_expect(0, "pourtrait render m.yaml -o b/ && diff -r a b");
    // Words are objects too, and must not spoil a saved world.
    const Outcome later =
        sandbox_expect(0, "echo '  - {type: text, text: Hi, at: [60, 60]}' >>m.yaml; pourtrait "
                          "trace m.yaml --cache c --at 1.11,1 --set 'captions={0s: Hi}'");
    assert_string_equal(later.err, "Frames from the cache: 1; simulated: 1.\n");
}

static void shards_of_a_loop_share_the_cache_too(void **state) {
    write_mixed_scene();
    const char *render =
        "pourtrait render m.yaml --set 'clips={a: {to: 0.8, loop: true, warmup: 0.2}}' --clip a";
    sandbox_expect(0,
                   "%s -o whole/ && for k in 2 1; do %s -o parts/ --cache c --shard $k/2; done; "
                   "diff -r whole parts",
                   render, render);
    assert_contains(sandbox_expect(0, "%s -o a.gif --cache c", render).err, "simulated: 0.");
}

static void a_new_look_uses_the_cache_and_new_physics_does_not(void **state) {
    write_mixed_scene();
    const char *trace = "pourtrait trace m.yaml --at 0.25 --particles";
    const char *first = sandbox_expect(0, "%s --cache c", trace).out;
    const char *const looks[] = {"size=99x20",        "style=toon",
                                 "background=red",    "camera.height=9",
                                 "duration=3",        "cup.color=red",
                                 "cup.opacity=0.5",   "cup.style=flat",
                                 "cup.visible=false", "particles.surface=blobby"};
    for (size_t i = 0; i < sizeof looks / sizeof *looks; i++) {
        assert_contains(sandbox_expect(0, "%s --cache c --set %s", trace, looks[i]).err,
                        "simulated: 0.");
        assert_string_equal(sandbox_expect(0, "%s --set %s", trace, looks[i]).out, first);
    }
    const char *const physics[] = {"tap.rate=41", "gravity=900", "seed=2", "cup.fill=21%",
                                   "particles.spacing=0.9"};
    for (size_t i = 0; i < sizeof physics / sizeof *physics; i++) {
        const Outcome cached = sandbox_expect(0, "%s --cache c --set %s", trace, physics[i]);
        assert_contains(cached.err, "simulated: 1.");
        assert_string_not_equal(cached.out, first);
    }
}

static void the_cache_follows_the_files_that_a_scene_names(void **state) {
    const char *svg = "echo '<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9cm\" "
                      "height=\"9cm\" viewBox=\"0 0 9 9\">"
                      "<path d=\"M0 0H9L%d 9H0Z\"/></svg>' >%s.svg";
    const char *trace =
        "pourtrait trace s.yaml --at 0.5 --cache c --set jar.shape=./a.svg --set background=b.svg";
    sandbox_expect(0, "%s; %s; %s", sandbox_format(svg, 9, "a"), sandbox_format(svg, 9, "b"),
                   trace);
    assert_contains(sandbox_expect(0, "%s; %s", sandbox_format(svg, 7, "b"), trace).err,
                    "simulated: 0.");
    assert_contains(sandbox_expect(0, "%s; %s", sandbox_format(svg, 7, "a"), trace).err,
                    "simulated: 1.");
}

static void a_damaged_cache_is_rebuilt(void **state) {
    write_mixed_scene();
    const char *trace = "pourtrait trace m.yaml --at 0.6,1.1 --particles --cache c";
    const char *sound = sandbox_expect(0, "%s", trace).out;
    const char *const harms[] = {
        "for f in c/*/*; do truncate -s -1 $f; done", "for f in c/*/*; do : >$f; done",
        "for f in c/*/*; do printf PQ | dd of=$f bs=1 seek=300 conv=notrunc; done",
        "set -- c/*/frame*; mv $1 x; mv $2 $1; mv x $2"};
    for (int i = 0; i < 4; i++) {
        const Outcome outcome = sandbox_expect(0, "%s; %s", harms[i], trace);
        assert_contains(outcome.err, "warning: damaged files");
        assert_string_equal(outcome.out, sound);
        assert_string_equal(sandbox_expect(0, "%s", trace).err,
                            "Frames from the cache: 2; simulated: 0.\n");
    }
    const Outcome blocked = sandbox_expect(0, "%s --cache m.yaml", trace);
    assert_contains(blocked.err, "warning: the simulation is not kept");
    assert_string_equal(blocked.out, sound);
}

static void joined_parts_keep_every_frame(void **state) {
    const char *const formats[] = {"mp4", "webm", "mov"};
    sandbox_expect(
        0, "for k in 1 2; do pourtrait render s.yaml --set fps=29.97 --set background=transparent "
           "--shard $k/2 -o $k.mp4 -o $k.webm -o $k.mov || exit; done");
    for (int i = 0; i < 3; i++) {
        const char *format = formats[i];
        sandbox_expect(0, "pourtrait join 2.%s 1.%s -o all.%s", format, format, format);
        const Decoded all = decode_file(sandbox_format("all.%s", format));
        const Decoded second = decode_file(sandbox_format("2.%s", format));
        assert_int_equal(all.count, 30);
        assert_near(all.seconds, 1.001, 0.002);
        const size_t half = (size_t)15 * 64 * 48 * 4;
        assert_memory_equal(all.rgba + half, second.rgba, half);
        assert_int_equal(decode_pixel(all, 20, 0, 0) >> 24, i == 0 ? 255 : 0);
    }
}

static void join_wants_exactly_one_video(void **state) {
    sandbox_expect(
        0, "r='pourtrait render s.yaml'; $r --shard 1/2 -o 1.mp4 && $r --shard 2/2 -o 2.mp4 && "
           "$r --shard 2/2 -o other.mp4 --set style=toon && $r -o whole.mp4 && head -c -9 2.mp4 "
           ">cut.mp4");
    cli_refused("join 1.mp4 -o all.mp4", "frames 5 to 9 is missing");
    cli_refused("join 1.mp4 2.mp4 1.mp4 -o all.mp4", "both hold frame 0");
    cli_refused("join 1.mp4 other.mp4 -o all.mp4", "different scenes");
    cli_refused("join 1.mp4 cut.mp4 -o all.mp4", "'cut.mp4' is damaged");
    cli_refused("join whole.mp4 -o all.mp4", "not written by render --shard");
    cli_refused("join 1.mp4 2.mp4 -o 2.mp4", "both a part and the output");
    cli_refused("join 1.mp4 2.mp4 -o all.gif", "end it in .mp4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(any_number_of_shards_gives_the_whole),
        cli_test(a_bad_shard_is_refused),
        cli_test(shards_do_not_write_over_each_other),
        cli_test(resume_skips_only_what_is_sound),
        cli_test(resume_notices_any_change_but_a_comment),
        cli_test(the_cache_changes_nothing),
        cli_test(shards_of_a_loop_share_the_cache_too),
        cli_test(a_new_look_uses_the_cache_and_new_physics_does_not),
        cli_test(the_cache_follows_the_files_that_a_scene_names),
        cli_test(a_damaged_cache_is_rebuilt),
        cli_test(joined_parts_keep_every_frame),
        cli_test(join_wants_exactly_one_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
