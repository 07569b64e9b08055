#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/cli.h"
#include "support/decode.h"

// In the middle of each vessel's liquid, in frame 0.
enum { CUP_X = 24, JAR_X = 48, LIQUID_Y = 27 };

static void writes_an_mp4_named_after_the_scene(void **state) {
    const Outcome outcome = sandbox_expect(0, "pourtrait render s.yaml --set fps=29.97");
    assert_string_equal(outcome.out, "");
    assert_contains(outcome.err, "out/s.mp4: 30 frames of 64x48, ");
    const char *probe = decode_probe("out/s.mp4");
    assert_contains(probe, "\nnb_read_frames=30\n");
    assert_contains(probe, "\navg_frame_rate=30000/1001\n");
    assert_contains(probe, "\ncolor_space=bt709\n");
}

static void the_scenes_outputs_lie_beside_it(void **state) {
    sandbox_expect(0, "mkdir my%%20dir && (cat s.yaml; echo 'outputs: [a.png]') >my%%20dir/t.yaml");
    assert_string_equal(sandbox_expect(0, "pourtrait render my%%20dir/t.yaml -q").err, "");
    assert_string_equal(sandbox_list("my%20dir"), "a.png t.yaml");
}

static void a_scene_cannot_write_outside_its_folder(void **state) {
    sandbox_expect(0, "mkdir -p in/frames out && echo mine >out/a.png && ln -s ../out in/door && "
                      "ln -s ../../out/a.png in/frames/0007.png && ln -s ../out/a.png in/b.png && "
                      "mv s.yaml in");
    const char *cases[][2] = {{"../out/a.png", "leads out"}, {"door/a.png", "leads out"},
                              {"door/", "leads out"},        {"b.png", "leads out"},
                              {"frames/", "is a link"},      {"frames/%04d.png", "is a link"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cli_refused(sandbox_format("render in/s.yaml --set outputs=%s", cases[i][0]), cases[i][1]);
    }
    assert_string_equal(sandbox_list("out"), "a.png");
    assert_string_equal(sandbox_read("out/a.png", NULL), "mine\n");
}

static const char *warnings_of(const char *options) {
    return sandbox_expect(0, "pourtrait render s.yaml -q %s", options).err;
}

static void frames_left_from_a_longer_render_are_named(void **state) {
    const char *parts[] = {"",         "--frames 0-2", "--at 0.2", "--shard 1/2", "--shard 2/2",
                           "--resume", "--shard 20/20"};
    const char *outputs = "-o d/ -o 'p/f%d0.png'";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_string_equal(warnings_of(sandbox_format("%s %s", outputs, parts[i])), "");
        assert_string_equal(
            warnings_of(sandbox_format("%s %s --set fps=5", outputs, parts[i])),
            "d/0005.png: warning: it lies past the last frame, and is left from an earlier render; "
            "so are 4 more, up to d/0009.png\n"
            "p/f50.png: warning: it lies past the last frame, and is left from an earlier render; "
            "so are 4 more, up to p/f90.png\n");
    }
    assert_contains(warnings_of("-o d --set 'clips={a: {from: 0s, to: 0.3s}}' --clip a"),
                    "d/0003.png: warning: it lies past the last frame");
    assert_true(sandbox_exists("d/0009.png"));
}

static void leftovers_are_found_past_a_gap_and_between_frames(void **state) {
    assert_string_equal(warnings_of("-o d/ --set duration=9 --frames 71"), "");
    assert_string_equal(warnings_of("-o d/"), "d/0071.png: warning: it lies past the last frame, "
                                              "and is left from an earlier render\n");
    const char *shards[] = {"1/2", "2/2", "1/2"};
    for (size_t i = 0; i < COUNT_OF(shards); i++) {
        assert_string_equal(
            warnings_of(sandbox_format("-o t/ --at 0.25,0.75,end --shard %s", shards[i])), "");
    }
    assert_string_equal(
        warnings_of("-o t/"),
        "t/0010.png: warning: it lies past the last frame, and is left from an earlier render\n"
        "t/0.25s.png: warning: it lies between frames, and is left from an earlier render; so is "
        "t/0.75s.png\n");
    // No such name belongs to the series, or it is another output.
    sandbox_expect(0,
                   "mkdir n && cd n && touch 15.png 00015.png 0015.PNG 0015x.png 1.50s.png s.png");
    assert_string_equal(warnings_of("-o n/ -o n/0099.png"), "");
}

static void parts_from_another_number_of_shards_are_named(void **state) {
    const char *outputs[][2] = {{"", "out/s.3-of-3.mp4"},
                                {"-o parts/$k.webm", "parts/3.webm"},
                                {"-o v2.$k-of-$n.mov", "v2.3-of-3.mov"}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *render =
            sandbox_format("pourtrait render s.yaml -q --shard $k/$n %s", outputs[i][0]);
        assert_string_equal(sandbox_expect(0, "n=3; for k in 3 1; do %s; done", render).err, "");
        const char *warnings = sandbox_expect(0, "n=2 k=1; %s", render).err;
        assert_contains(warnings, "warning: it is a part from another number of shards");
        assert_contains(warnings, outputs[i][1]);
    }
    assert_contains(warnings_of("--shard 3/3 --frames 0-1"),
                    "out/s.3-of-3.mp4: warning: this shard has no frames");
}

static void every_output_shows_the_same_frames(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o all/ -o 'é x/f%%02d.PNG' -o last.png -o a.apng");
    assert_string_equal(sandbox_list("all"), "0000.png 0001.png 0002.png 0003.png 0004.png "
                                             "0005.png 0006.png 0007.png 0008.png 0009.png");
    assert_same_file("all/0004.png", "é x/f04.PNG");
    const size_t size = (size_t)64 * 48 * 4;
    const Decoded last = decode_png("all/0009.png");
    assert_memory_equal(decode_png("last.png").rgba, last.rgba, size);
    assert_memory_equal(decode_file("a.apng").rgba + 9 * size, last.rgba, size);
    assert_memory_not_equal(decode_png("all/0008.png").rgba, last.rgba, size);
}

static void parts_equal_the_whole_and_keep_their_names(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o all/");
    sandbox_expect(0, "pourtrait render s.yaml -o part/ -o part.gif --frames 7- --threads=3");
    assert_string_equal(sandbox_list("part"), "0007.png 0008.png 0009.png");
    assert_same_file("part/0008.png", "all/0008.png");
    assert_near(decode_file("part.gif").seconds, 0.3, 1e-9);
    sandbox_expect(0, "mkdir at && pourtrait render s.yaml -o at --at 'end, 250ms,1/2' --at 0.5");
    assert_string_equal(sandbox_list("at"), "0.25s.png 0005.png 0010.png");
    assert_same_file("at/0005.png", "all/0005.png");
}

static void a_pause_repeats_the_picture_before_it(void **state) {
    const char *command =
        "pourtrait render s.yaml --set 'cup.angle={0s: 0, 0.3s: 30, 0.6s: 30, 1s: 0}'";
    sandbox_expect(0, "%s -o all/ && %s --at 0.5,0.8 -o some/", command, command);
    assert_same_file("all/0005.png", "all/0003.png");
    assert_same_file("all/0005.png", "some/0005.png");
    assert_same_file("all/0008.png", "some/0008.png");
}

static void draws_only_what_is_asked_for(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml --at 0 -o only.png --only jar");
    const Decoded only = decode_png("only.png");
    assert_int_equal(decode_pixel(only, 0, CUP_X, LIQUID_Y), 0xff102030);
    assert_int_equal(decode_pixel(only, 0, JAR_X, LIQUID_Y), 0xff0000ff);
    sandbox_expect(0, "pourtrait render s.yaml --frames 0-1 -o pass.apng --pass liquid");
    const Decoded pass = decode_file("pass.apng");
    assert_int_equal(decode_pixel(pass, 0, CUP_X, LIQUID_Y), 0xffff0000);
    assert_int_equal(decode_pixel(pass, 0, 1, 1), 0);
}

static void a_transparent_scene_stays_so_or_says_why_not(void **state) {
    const Outcome outcome = sandbox_expect(
        0, "pourtrait render s.yaml -q --set background=transparent -o a.webm -o a.mp4");
    assert_contains(outcome.err, "a.mp4: warning: this format has no transparency");
    assert_null(strstr(outcome.err, "a.webm:"));
    assert_int_equal(decode_pixel(decode_file("a.webm"), 0, 1, 1) >> 24, 0);
}

static void a_name_is_never_an_ffmpeg_protocol(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml --frames 0 -o pipe:1.mp4 -o file:a.webm");
    assert_string_equal(sandbox_list("."), "file:a.webm pipe:1.mp4 s.yaml");
}

static void an_input_is_never_overwritten(void **state) {
    sandbox_expect(0, "mkdir d && cp s.yaml d/0003.png && ln -s d/0003.png link.png && "
                      "ln d/0003.png twin.png && echo 'include: d/0003.png' >t.yaml");
    const char *commands[] = {"render t.yaml -o ./d/../d/0003.png", "render t.yaml -o link.png",
                              "render t.yaml -o twin.png", "render t.yaml -o d/",
                              "preview t.yaml -o d/0003.png"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        cli_refused(commands[i], "which the scene reads");
    }
    assert_same_file("d/0003.png", "s.yaml");
    assert_string_equal(sandbox_list("d"), "0003.png");
}

static void two_names_for_one_output_are_refused(void **state) {
    sandbox_expect(0, "ln -s a.gif link.gif");
    const char *outputs[] = {"a.gif -o ./a.gif", "a.gif -o link.gif", "d/ -o ./d/0003.png",
                             "d/ -o d//%04d.png"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        cli_refused(sandbox_format("render s.yaml -o %s", outputs[i]), "are one file");
    }
}

static void a_folder_does_not_name_what_its_frames_link_to(void **state) {
    sandbox_expect(0, "mkdir d && echo mine >photo.png && ln -s ../photo.png d/0003.png");
    cli_refused("render s.yaml -o d/", "'d/0003.png' is in the way");
    assert_string_equal(sandbox_list("d"), "0003.png");
    sandbox_expect(0,
                   "pourtrait render s.yaml -o d/0003.png && pourtrait render s.yaml -o d/ -o e/");
    assert_same_file("photo.png", "e/0003.png");
}

static void a_shard_of_one_frame_can_be_rendered_again(void **state) {
    const char *render =
        "pourtrait render s.yaml --shard 1/10 --set 'outputs=[a.webp,a.gif,a.apng]'";
    sandbox_expect(0, "%s", render);
    if (getxattr("a.1-of-10.webp", "user.pourtrait", NULL, 0) < 0) {
        skip();
    }
    sandbox_expect(0, "%s", render);
}

static void a_terminal_gets_a_bar_that_is_wiped(void **state) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && unlockpt(terminal) == 0);
    sandbox_expect(0, "TERM=xterm pourtrait render s.yaml --at 0.9 -o a.png 2>%s",
                   ptsname(terminal));
    char shown[4096] = "";
    for (ssize_t size = 0, got = 1; got > 0; size += got) {
        got = read(terminal, shown + size, sizeof shown - 1 - (size_t)size);
    }
    close(terminal);
    assert_contains(shown, "] 0/1  0:");
    assert_contains(shown, " left\033[K\r\033[Ka.png: 1 frame of 64x48");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(writes_an_mp4_named_after_the_scene),
        cli_test(the_scenes_outputs_lie_beside_it),
        cli_test(a_scene_cannot_write_outside_its_folder),
        cli_test(frames_left_from_a_longer_render_are_named),
        cli_test(leftovers_are_found_past_a_gap_and_between_frames),
        cli_test(parts_from_another_number_of_shards_are_named),
        cli_test(every_output_shows_the_same_frames),
        cli_test(parts_equal_the_whole_and_keep_their_names),
        cli_test(a_pause_repeats_the_picture_before_it),
        cli_test(draws_only_what_is_asked_for),
        cli_test(a_transparent_scene_stays_so_or_says_why_not),
        cli_test(a_name_is_never_an_ffmpeg_protocol),
        cli_test(an_input_is_never_overwritten),
        cli_test(two_names_for_one_output_are_refused),
        cli_test(a_folder_does_not_name_what_its_frames_link_to),
        cli_test(a_shard_of_one_frame_can_be_rendered_again),
        cli_test(a_terminal_gets_a_bar_that_is_wiped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
