// `diff` on APNG and 16-bit files, which FFmpeg or libpng wrote.
#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "asset/animation.h"
#include "base/file.h"
#include "golden/compare/rgba.h"
#include "sink/png.h"
#include "support/cli.h"
#include "support/decode.h"

enum { SIDE = 24, FRAMES = 12, PIXELS = SIDE * SIDE };

static void put_file(const char *path, const void *bytes, size_t count) {
    assert_true(file_write(path, bytes, count, &(Error){0}));
}

// Boxes come and go on a clear ground, so that FFmpeg finds a use for each way to dispose and
// blend.
static uint8_t *make_frames(uint64_t seed) {
    uint8_t *rgba = sandbox_alloc((size_t)FRAMES * PIXELS * 4);
    memset(rgba, 0, (size_t)FRAMES * PIXELS * 4);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        uint8_t *picture = rgba + frame * PIXELS * 4;
        const size_t back = 1 + (size_t)random_between(&seed, 0, 3);
        if (frame >= back && back < 3) {
            memcpy(picture, picture - back * PIXELS * 4, (size_t)PIXELS * 4);
        }
        for (int box = 0; box < 2; box++) {
            const int left = (int)random_between(&seed, 0, 18),
                      top = (int)random_between(&seed, 0, 18);
            for (int i = 0; i < 6 * 6 * 4; i++) {
                picture[((top + i / 24) * SIDE + left) * 4 + i % 24] =
                    i % 4 == 3 && frame % 4 ? 255 : (int)random_between(&seed, 1, 256);
            }
        }
    }
    return rgba;
}

static void encode(const uint8_t *rgba, int rate, const char *options) {
    put_file("raw", rgba, (size_t)FRAMES * PIXELS * 4);
    sandbox_expect(0, "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 24x24 -r %d -i raw %s", rate,
                   options);
}

// The data of the nth chunk of that type.
static uint8_t *find_chunk(const Bytes *file, const char *type, int nth) {
    size_t at = 8;
    while (memcmp(file->items + at + 4, type, 4) != 0 || nth-- > 0) {
        at += 12 + png_get_uint_32(file->items + at);
        assert_true(at < file->count);
    }
    return file->items + at + 8;
}

// Writes b.apng: a.apng with one byte of a chunk changed, under a right checksum.
static void alter(const char *type, int nth, int offset, int change) {
    Bytes file = {0};
    assert_true(file_read("a.apng", SIZE_MAX, &file, NULL));
    uint8_t *data = find_chunk(&file, type, nth);
    const size_t length = png_get_uint_32(data - 8);
    data[offset] ^= change;
    png_save_uint_32(data + length, libdeflate_crc32(0, data - 4, length + 4));
    put_file("b.apng", file.items, file.count);
    ARRAY_FREE(&file);
}

static void assert_plays_as(const char *path, const uint8_t *rgba, int levels, unsigned *ways) {
    const Decoded wanted = {SIDE, SIDE, FRAMES, rgba, 0, 0};
    Bytes file = {0};
    Animation animation;
    Error error;
    assert_true(file_read(path, SIZE_MAX, &file, &error));
    assert_true(animation_open(&animation, path, &file, &error));
    assert_int_equal(animation.frames.count, FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_true(animation_advance(&animation, &error));
        *ways |=
            1U << animation.frames.items[frame].dispose | 8U << animation.frames.items[frame].blend;
        for (int i = 0; i < PIXELS; i++) {
            assert_true(decode_difference(bitmap_pixel(&animation.canvas, i),
                                          decode_pixel(wanted, frame, i % SIDE, i / SIDE)) <=
                        levels);
        }
    }
    animation_close(&animation);
    ARRAY_FREE(&file);
}

static void the_frames_are_those_that_ffmpeg_was_given(void **state) {
    unsigned ways = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        const uint8_t *rgba = make_frames(seed);
        encode(rgba, 10, "a.apng");
        assert_plays_as("a.apng", rgba, 0, &ways);
    }
    assert_int_equal(ways, 31);
    // No encoder here blends half-clear pixels, so one frame is told to, and FFmpeg plays it.
    Bytes file = {0};
    assert_true(file_read("a.apng", SIZE_MAX, &file, NULL));
    alter("fcTL", 4, 25, find_chunk(&file, "fcTL", 4)[25] ^ 1);
    ARRAY_FREE(&file);
    assert_plays_as("b.apng", decode_file("b.apng").rgba, 1, &ways);
}

static void one_level_in_a_late_frame_fails_by_name(void **state) {
    uint8_t *rgba = make_frames(7);
    encode(rgba, 10, "a.apng -pred paeth same.apng -pix_fmt rgba64be deep.apng -frames:v 1 a.png");
    sandbox_expect(0, "pourtrait diff a.apng same.apng && pourtrait diff deep.apng deep.apng");
    assert_contains(sandbox_expect(1, "pourtrait diff a.png a.apng").out,
                    "the number of frames changed from 1 to 12");
    rgba[(9 * PIXELS + 5 * SIDE + 23) * 4 + 3] = 1;
    encode(rgba, 10, "b.apng -pix_fmt rgba64be deep-b.apng");
    assert_string_equal(sandbox_expect(1, "pourtrait diff a.apng b.apng -o d.png").out,
                        "b.apng: frame 9 (0.9 s): 1 pixel differs by 1 level: (23, 5) was "
                        "#00000000 and is #00000001\n");
    assert_int_equal(decode_pixel(decode_png("d.png"), 0, 23, 5), 0xffff0000);
    assert_contains(sandbox_expect(1, "pourtrait diff deep.apng deep-b.apng").out, "frame 9 ");
    sandbox_expect(0, "pourtrait diff a.apng b.apng --tolerance 1");
    sandbox_expect(1, "mkdir x y; cp a.png x; cp a.png y; cp a.apng x/m.apng; cp b.apng y/m.apng;"
                      "pourtrait diff x y -o kept");
    assert_memory_equal(decode_png("kept/m.apng.actual.png").rgba, rgba + (size_t)9 * PIXELS * 4,
                        (size_t)PIXELS * 4);
}

static void deep_and_palette_frames_equal_plain_ones(void **state) {
    const uint8_t *rgba = make_frames(5);
    const size_t size = (size_t)FRAMES * PIXELS * 4;
    uint8_t *doubled = sandbox_alloc(2 * size);
    for (size_t i = 0; i < 2 * size; i++) {
        doubled[i] = rgba[i / 2];
    }
    put_file("doubled", doubled, 2 * size);
    encode(rgba, 10, "a.apng -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' palette.apng");
    sandbox_expect(0, "ffmpeg -v error -f rawvideo -pix_fmt rgba64be -s 24x24 -r 10 -i doubled "
                      "deep.apng && pourtrait diff a.apng deep.apng");
    assert_plays_as("palette.apng", decode_file("palette.apng").rgba, 0, &(unsigned){0});
}

// a.apng without its first frame, and with the pixels of a PNG file as its poster.
static void write_with_poster(const char *poster, const char *path) {
    Bytes file = {0}, still = {0}, out = {0};
    assert_true(file_read("a.apng", SIZE_MAX, &file, NULL));
    assert_true(file_read(poster, SIZE_MAX, &still, NULL));
    find_chunk(&file, "acTL", 0)[3]--;
    bytes_append(&out, file.items, 8);
    for (size_t at = 8; at < file.count; at += 12 + png_get_uint_32(file.items + at)) {
        const char *type = sandbox_format("%.4s", file.items + at + 4);
        uint8_t *data = strcmp(type, "IDAT") ? file.items + at + 8 : find_chunk(&still, type, 0);
        if (type[0] != 'f' || data[3]-- > 0) { // the sequence numbers move down
            append_png_chunk(type, data, png_get_uint_32(data - 8), &out);
        }
    }
    put_file(path, out.items, out.count);
    ARRAY_FREE(&file);
    ARRAY_FREE(&still);
    ARRAY_FREE(&out);
}

static void a_picture_outside_the_animation_counts(void **state) {
    encode(make_frames(6), 10, "a.apng -frames:v 2 %d.png -frames:v 1 -pred paeth same.png");
    write_with_poster("1.png", "1.apng");
    write_with_poster("2.png", "2.apng");
    write_with_poster("same.png", "same.apng");
    sandbox_expect(0, "pourtrait diff 1.apng same.apng && pourtrait diff 1.apng 1.apng");
    assert_contains(sandbox_expect(1, "pourtrait diff 1.apng 2.apng").out,
                    "2.apng: the picture for viewers that cannot animate: ");
}

static void timing_counts(void **state) {
    const uint8_t *rgba = make_frames(8);
    encode(rgba, 10, "a.apng -plays 3 thrice.apng -frames:v 11 short.apng");
    assert_contains(sandbox_expect(1, "pourtrait diff a.apng thrice.apng").out,
                    "plays changed from 1 to 3");
    assert_contains(sandbox_expect(1, "pourtrait diff a.apng short.apng --tolerance 255").out,
                    "frames changed from 12 to 11");
    alter("fcTL", 6, 21, 2);
    assert_string_equal(sandbox_expect(1, "pourtrait diff a.apng b.apng").out,
                        "b.apng: frame 6 lasted 1/10 s and lasts 3/10 s\n");
    // 10/0 stands for 10/100.
    alter("fcTL", 6, 21, 1 ^ 10);
    sandbox_expect(0, "cp a.apng first.apng; mv b.apng a.apng");
    alter("fcTL", 6, 23, 10);
    sandbox_expect(0, "pourtrait diff first.apng b.apng");
}

static void our_own_animations_equal_ffmpegs_copies(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml -o a.apng -o f/ && ffmpeg -v error -r 10 -i "
                      "f/%%04d.png -plays 0 b.apng && pourtrait diff a.apng b.apng");
    assert_contains(sandbox_expect(1,
                                   "pourtrait render s.yaml -o b.apng --set "
                                   "'jar.opacity={0.55s: 1, 1s: 0}'; pourtrait diff a.apng b.apng")
                        .out,
                    "; 4 of 10 frames differ");
    assert_contains(sandbox_expect(1, "mkdir g; mv f g/s; cp a.apng g/s/0000.png;"
                                      "pourtrait test s.yaml --golden g")
                        .out,
                    "it is animated");
}

static void a_damaged_file_does_not_even_equal_itself(void **state) {
    encode(make_frames(9), 10, "a.apng");
    const struct {
        const char *type;
        int nth, offset, change;
        const char *message;
    } HARMS[] = {{"acTL", 0, 3, 1, "as many frames"},  {"fcTL", 3, 3, 1, "out of order"},
                 {"fcTL", 3, 12, 128, "does not fit"}, {"fcTL", 3, 24, 4, "unknown way"},
                 {"fdAT", 10, 4, 1, "cannot read"},    {"IDAT", 0, 0, 1, "cannot read"},
                 {"fdAT", 10, -1, 1, "no pixels"}};
    for (size_t i = 0; i < COUNT_OF(HARMS); i++) {
        alter(HARMS[i].type, HARMS[i].nth, HARMS[i].offset, HARMS[i].change);
        cli_refused("diff b.apng b.apng", HARMS[i].message);
        cli_refused("diff a.apng b.apng", HARMS[i].message);
    }
    sandbox_expect(0, "head -c -20 a.apng >b.apng");
    cli_refused("diff b.apng b.apng", "cut short");
}

static void sixteen_bits_are_compared_in_full(void **state) {
    uint16_t levels[] = {0x1234, 0xff00, 0x0001, 0xffff, 0x1234, 0x5678, 0x9abc, 0x8000};
    const int changes[] = {0, 1, 257, 258};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        levels[5] = 0x5678 + changes[i];
        put_file("raw", levels, sizeof levels);
        sandbox_expect(0, "ffmpeg -v error -f rawvideo -pix_fmt rgba64 -s 2x1 -i raw %d.png",
                       changes[i]);
    }
    sandbox_expect(0, "pourtrait diff 0.png 0.png && pourtrait diff 0.png 257.png --tolerance 1");
    sandbox_expect(1, "pourtrait diff 0.png 258.png --tolerance 1");
    assert_string_equal(sandbox_expect(1, "pourtrait diff 0.png 1.png -o d.png").out,
                        "1.png: 1 pixel differs by 1 of 65535 levels: (1, 0) was #123456789abc8000 "
                        "and is #123456799abc8000\n");
    assert_int_equal(decode_pixel(decode_png("d.png"), 0, 1, 0), 0xffff0000);
}

static void narrowing_rounds_every_difference_up(void **state) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 4000; trial++) {
        const int shift = trial % 4;
        uint64_t a = (uint64_t)random_between(&seed, 0, 65536), b = trial % 3 ? 65535 : 0;
        uint32_t shallow = (uint32_t)random_between(&seed, 0, 256);
        const bool deep = trial % 5 > 1;
        const int gap = abs((int)a - (deep ? (int)b : (int)shallow * 257));
        a <<= 16 * shift;
        b <<= 16 * shift;
        shallow <<= 8 * shift;
        Picture narrow[2];
        const Bitmap other = {1, 1, deep, deep ? (void *)&b : &shallow};
        assert_int_equal(rgba_narrow(&(Bitmap){1, 1, true, &a}, &other, narrow).levels, gap);
        assert_int_equal(decode_difference(narrow[0].pixels[0], narrow[1].pixels[0]),
                         (gap + 256) / 257);
        picture_free(&narrow[0]);
        picture_free(&narrow[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(the_frames_are_those_that_ffmpeg_was_given),
        sandbox_test(one_level_in_a_late_frame_fails_by_name),
        sandbox_test(deep_and_palette_frames_equal_plain_ones),
        sandbox_test(a_picture_outside_the_animation_counts),
        sandbox_test(timing_counts),
        cli_test(our_own_animations_equal_ffmpegs_copies),
        sandbox_test(a_damaged_file_does_not_even_equal_itself),
        sandbox_test(sixteen_bits_are_compared_in_full),
        cmocka_unit_test(narrowing_rounds_every_difference_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
