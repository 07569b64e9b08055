// Captions, chapters and narration, as FFmpeg's own decoders find them.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/cli.h"
#include "support/decode.h"
#include "support/scenes.h"

static const char LESSON[] =
    "size: 32x18\nfps: 29.97\nduration: 2s\nlanguage: deu\nbackground: black\n"
    "narration: {file: 'a:b.wav', from: 0.5s}\ncaption_style: {mode: track}\n"
    "captions: {0.25s: '**Grün** $v=\\sqrt{2gh}$', 0.75s: null, 1s: \"a --> b\\n\\n& c\"}\n"
    "clips: {Später: {from: 1.5s}, Middle: {from: 0.5s, to: 1s}}\n";

// A second of 440 Hz at half of full scale, in 16 bits at 22,050 Hz.
static void write_tone(void) {
    enum { RATE = 22050 };
    const uint32_t header[] = {0x46464952, 36 + 2 * RATE, 0x45564157, 0x20746d66, 16,      0x10001,
                               RATE,       2 * RATE,      0x100002,   0x61746164, 2 * RATE};
    FILE *file = fopen("a:b.wav", "wb");
    assert_non_null(file);
    fwrite(header, sizeof header, 1, file);
    for (int i = 0; i < RATE; i++) {
        fwrite(&(int16_t){(int16_t)(16384 * sin(2 * M_PI * 440 * i / RATE))}, 2, 1, file);
    }
    fclose(file);
    sandbox_write("a.yaml", LESSON);
}

static int enter(void **state) {
    const int failed = sandbox_enter(state);
    write_tone();
    return failed;
}

#define lesson_test(function) cmocka_unit_test_setup_teardown(function, enter, sandbox_leave)

// Leaves the file's sound, subtitles and chapters in files of their own.
static void take_apart(const char *path) {
    sandbox_expect(0,
                   "ffmpeg -v error -y -i %s -map 0:a -f s16le -ar 8000 sound -map 0:s -c:s webvtt "
                   "-f webvtt cues -f ffmetadata chapters",
                   path);
}

static void assert_tone(double from, double to, double length) {
    size_t size = 0;
    const char *bytes = sandbox_read("sound", &size);
    double first = -1, last = 0, energy = 0, crossings = 0;
    int16_t before = 0, sample = 0;
    for (size_t i = 0; i < size / 2; i++, before = sample) {
        memcpy(&sample, bytes + 2 * i, 2);
        const double time = (double)i / 8000;
        first = first < 0 && abs(sample) > 6000 ? time : first;
        last = abs(sample) > 6000 ? time : last;
        energy += pow(sample / 32768.0, 2) / 8000;
        crossings += time > from + 0.1 && time <= from + 0.35 && before < 0 && sample >= 0;
    }
    assert_near(first, from, 0.015);
    assert_near(last, to, 0.015);
    assert_near(sqrt(energy / (to - from)), 0.5 / sqrt(2), 0.02);
    assert_near(crossings * 4, 440, 4);
    assert_near((double)size / 2 / 8000, length, 0.03);
}

// Opus's lead-in puts everything in a WebM a few milliseconds later.
static void assert_cue(const char *text, double from, double to) {
    const char *cues = sandbox_read("cues", NULL), *at = strstr(cues, text);
    assert_contains(cues, text);
    at -= strlen("00:00.000 --> 00:00.000\n");
    assert_near(strtod(at + 3, NULL), from, 0.025);
    assert_near(strtod(at + 17, NULL), to, 0.025);
}

static void assert_chapters(const char *expected) {
    const char *found = "", *at = sandbox_read("chapters", NULL);
    while ((at = strstr(at, "TIMEBASE=1/")) != NULL) {
        const double start = strtod(strstr(at, "START=") + 6, NULL) / strtod(at + 11, NULL);
        at = strstr(at, "title=") + 6;
        found = sandbox_format("%s%.1f %.*s;", found, start, (int)strcspn(at, "\n"), at);
    }
    assert_string_equal(found, expected);
}

static void each_container_carries_all_three_and_so_do_joined_shards(void **state) {
    sandbox_expect(0, "pourtrait render a.yaml -o a.mp4 -o a.webm -o a.mov && for k in 1 2; do "
                      "pourtrait render a.yaml --shard $k/2 -o p$k.mp4 -o p$k.webm; done && "
                      "pourtrait join p?.mp4 -o j.mp4 && pourtrait join p?.webm -o j.webm");
    const char *paths[] = {"a.mp4", "a.webm", "a.mov", "j.mp4", "j.webm"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        take_apart(paths[i]);
        assert_tone(0.5, 1.5, 2.002);
        assert_cue("Grün v = √(2gh)", 0.25, 0.75);
        assert_cue("a --> b\n& c", 1, 2);
        assert_chapters("0.0 a;0.5 Middle;1.5 Später;");
    }
    assert_contains(decode_probe("j.webm"), "nb_read_frames=60");
    assert_string_equal(sandbox_expect(0, "ffprobe -v error -show_entries stream=codec_name:"
                                          "stream_tags=language -of csv=p=0 a.mp4 | head -3")
                            .out,
                        "h264,und\naac,deu\nmov_text,deu\n");
}

static void an_excerpt_has_its_own_share(void **state) {
    const Outcome outcome =
        sandbox_expect(0, "pourtrait render a.yaml --set fps=10 --frames 7-11 -o a.mov --quiet");
    assert_string_equal(outcome.err, "");
    take_apart("a.mov");
    assert_tone(0, 0.5, 0.5);
    assert_cue("a --> b", 0.3, 0.5);
    assert_chapters("0.0 Middle;");
    assert_contains(
        sandbox_expect(0, "pourtrait render a.yaml --set narration.from=1.5s -o a.mov").err,
        "warning: the narration goes on after the video's end at 2.002 s");
}

static void subtitle_files_keep_text_as_text(void **state) {
    sandbox_write("b.yaml", "duration: 2h\nfps: 1\ntimestep: 1\ncaptions:\n"
                            "- {from: 1.5s, to: 2s, text: \"<i>a</i> & b\\n\\n1 --> 2\"}\n"
                            "- {from: 3725.25s, text: 'H_{2}O, 5 cm^{3}'}\n");
    sandbox_expect(0, "pourtrait render b.yaml -o b.srt -o b.vtt");
    assert_string_equal(
        sandbox_read("b.srt", NULL),
        "1\n00:00:01,500 --> 00:00:02,000\n<\u2060i>a<\u2060/i> & b\n1 --\u2060> 2\n\n"
        "2\n01:02:05,250 --> 02:00:00,000\nH₂O, 5 cm³\n\n");
    // In this format, text that was taken for a tag would turn into {\i1}.
    const char *read =
        sandbox_expect(0, "ffmpeg -v error -i b.srt -i b.vtt -map 0 -f ass - -map 1 -f ass vtt")
            .out;
    assert_contains(read, "0:00:01.50,0:00:02.00,Default,,0,0,0,,<\u2060i>a<\u2060/i> & b\\N1 --");
    assert_contains(sandbox_read("vtt", NULL), ",,<i>a</i> & b\\N1 --> 2");
    assert_contains(sandbox_expect(2, "pourtrait render b.yaml --set captions=null -o c.srt").err,
                    "have no 'captions'");
}

static void captions_are_burnt_in_unless_they_are_a_track(void **state) {
    const char *render = "pourtrait render a.yaml --set size=320x180 --at";
    sandbox_expect(0, "%s 0.5 -o track.png", render);
    sandbox_expect(0, "%s 0.75 --set caption_style.mode=both -o silence.png", render);
    sandbox_expect(0, "%s 0.25 --set caption_style=null -o burnt.png", render);
    assert_same_file("track.png", "silence.png");
    sandbox_expect(1, "pourtrait diff track.png burnt.png");
}

static void a_narration_is_a_local_sound_file_and_nothing_else(void **state) {
    sandbox_expect(0, "cp a:b.wav tone.wav");
    sandbox_write("list.wav", "ffconcat version 1.0\nfile tone.wav\n");
    sandbox_write("words.mp3", "no sound at all\n");
    const char *names[] = {"list.wav", "words.mp3"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_contains(
            sandbox_expect(2, "pourtrait render a.yaml --set narration=%s -o a.mp4", names[i]).err,
            "is not sound in a WAV");
        assert_false(sandbox_exists("a.mp4"));
    }
    assert_contains(scene_refusal("narration: 'concat:tone.wav'"), "concat:tone.wav");
}

static void faults_are_named(void **state) {
    const char *cases[][2] = {
        {"captions: [{from: 0s, to: 3s, text: a}, {from: 2s, text: b}]", "starts at 2 s"},
        {"captions: [{from: 3s, to: 1s, text: a}]", "'to' must be after"},
        {"captions: {soon: a}", "must be a time"},
        {"captions: {0s: '{time}'}", "a caption cannot hold a live value"},
        {"caption_style: {mode: burned}", "did you mean 'burnt'?"},
        {"language: en", "three small letters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(scene_refusal(cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lesson_test(each_container_carries_all_three_and_so_do_joined_shards),
        lesson_test(an_excerpt_has_its_own_share),
        sandbox_test(subtitle_files_keep_text_as_text),
        lesson_test(captions_are_burnt_in_unless_they_are_a_track),
        lesson_test(a_narration_is_a_local_sound_file_and_nothing_else),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
