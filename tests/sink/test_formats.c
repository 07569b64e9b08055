// Each format is written from known pictures and read back by a real decoder.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sink/sink.h"
#include "support/decode.h"

enum { WIDTH = 131, HEIGHT = 67, COUNT = 8, BLOCK = 32 };

typedef struct Film {
    const char *path;
    bool alpha;
    int32_t rate_frames, rate_seconds, count, quality, plays;
    uint32_t (*pixel)(const struct Film *film, int frame, int x, int y); // straight
} Film;

// A row of pure colours, and below it a block that moves, stands still once, and moves on.
static uint32_t blocks(const Film *film, int frame, int x, int y) {
    static const uint32_t TOP[] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff, 0xffffffff};
    if (y < BLOCK) {
        return film->alpha && x >= 3 * BLOCK ? 0xc0ffffff : TOP[x / BLOCK];
    }
    const int left = 13 * ((frame > 3 ? frame - 1 : frame) % 7);
    return x >= left && x < left + BLOCK ? 0xfff5c542 : film->alpha ? 0 : 0xff10162e;
}

static uint32_t ramps(const Film *film, int frame, int x, int y) {
    if (y < 12) {
        return 0xff2f9bff;
    }
    return 0xff000000U | (uint32_t)(40 + x) << 16 | (uint32_t)(y + frame) << 8 | 90;
}

static uint32_t noise(const Film *film, int frame, int x, int y) {
    uint64_t seed = (uint64_t)x / 2 + 1000 * ((uint64_t)y / 2 + frame);
    return 0xff000000U | 0x010101U * (uint32_t)random_between(&seed, 0, 255);
}

static Film film_of(const char *path, bool alpha) {
    return (Film){path, alpha, 30000, 1001, COUNT, SINK_DEFAULT_QUALITY, 0, blocks};
}

// Returns the warnings.
static const char *write_film(Film film) {
    Text warnings = {0};
    Error error = {0};
    Sink *sink = sink_open((SinkSettings){.path = film.path,
                                          .width = WIDTH,
                                          .height = HEIGHT,
                                          .rate_frames = film.rate_frames,
                                          .rate_seconds = film.rate_seconds,
                                          .count = (size_t)film.count,
                                          .alpha = film.alpha,
                                          .quality = film.quality,
                                          .plays = film.plays,
                                          .warnings = &warnings},
                           &error);
    assert_string_equal(error.message, "");
    Picture pictures[] = {picture_create(WIDTH, HEIGHT), picture_create(WIDTH, HEIGHT)};
    Bytes prepared = {0};
    for (int i = 0, taken = 0; i < film.count; i++) {
        const Moment moment = {.number = i};
        if (!sink_takes(sink, (size_t)i, moment)) {
            continue;
        }
        const SinkInput input = {(size_t)i,
                                 moment,
                                 NULL,
                                 &pictures[taken % 2],
                                 taken > 0 ? &pictures[(taken + 1) % 2] : NULL,
                                 NULL};
        for (int k = 0; k < WIDTH * HEIGHT; k++) {
            input.picture->pixels[k] =
                pixel_premultiply(film.pixel(&film, i, k % WIDTH, k / WIDTH));
        }
        assert_true(sink_prepare(sink, &input, &prepared, &error));
        assert_true(sink_write(sink, &input, &prepared, &error));
        taken++;
    }
    assert_true(sink_finish(sink, &error));
    sink_destroy(sink);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    ARRAY_FREE(&prepared);
    const char *text = sandbox_format("%s", warnings.items ? warnings.items : "");
    ARRAY_FREE(&warnings);
    return text;
}

static bool near_an_edge(const Film *film, int frame, int x, int y, int margin) {
    for (int k = 0; k < 9; k++) {
        const int other_x = x + (k % 3 - 1) * margin;
        const int other_y = y + (k / 3 - 1) * margin;
        if (other_x >= 0 && other_x < WIDTH && other_y >= 0 &&
            film->pixel(film, frame, other_x, other_y) != film->pixel(film, frame, x, y)) {
            return true;
        }
    }
    return false;
}

// The most that a pixel `margin` from any edge is off by. What is transparent has no colour.
static int worst_error(Film film, Decoded decoded, int margin) {
    assert_int_equal(decoded.count, film.count);
    const bool binary_alpha = strstr(film.path, ".gif");
    int worst = 0;
    for (int k = 0; k < WIDTH * HEIGHT * film.count; k++) {
        const int x = k % WIDTH;
        const int y = k / WIDTH % HEIGHT;
        const int frame = k / (WIDTH * HEIGHT);
        uint32_t expected = film.pixel(&film, frame, x, y);
        expected |= binary_alpha && expected ? 0xff000000U : 0;
        const uint32_t actual = decode_pixel(decoded, frame, x, y);
        const int error = expected ? decode_difference(actual, expected) : (int)(actual >> 24);
        if (error > worst && !near_an_edge(&film, frame, x, y, margin)) {
            worst = error;
        }
    }
    return worst;
}

static Decoded check_film(Film film, int margin, int levels, double tick) {
    write_film(film);
    const Decoded decoded = decode_file(film.path);
    assert_in_range(worst_error(film, decoded, margin), 0, levels);
    assert_near(decoded.seconds, COUNT * 1001 / 30000.0, tick);
    return decoded;
}

static const char *check_tags(const char *path) {
    const char *probe = decode_probe(path);
    assert_contains(probe, "\ncolor_range=tv\ncolor_space=bt709\ncolor_transfer=iec61966-2-1\n"
                           "color_primaries=bt709\n");
    assert_contains(probe, "\nr_frame_rate=30000/1001\navg_frame_rate=30000/1001\n");
    assert_contains(probe, "\nnb_read_frames=8\n");
    return probe;
}

static void mp4_is_tagged_padded_and_starts_with_its_index(void **state) {
    const Decoded decoded = check_film(film_of("a.mp4", false), 8, 3, 1e-9);
    assert_int_equal(decoded.width, WIDTH + 1);
    assert_int_equal(decoded.height, HEIGHT + 1);
    assert_in_range(decode_difference(decode_pixel(decoded, 0, WIDTH, HEIGHT), 0xff10162e), 0, 3);
    const char *probe = check_tags("a.mp4");
    assert_contains(probe, "codec_name=h264");
    assert_contains(probe, "pix_fmt=yuv420p\n");
    assert_contains(probe, "\nduration=0.266933\n");
    size_t size = 0;
    const char *file = sandbox_read("a.mp4", &size);
    assert_true((char *)memmem(file, size, "moov", 4) < (char *)memmem(file, size, "mdat", 4));
    assert_string_equal(sandbox_list("."), "a.mp4");
}

static void mp4_says_what_it_cannot_hold(void **state) {
    const char *warnings = write_film(film_of("a.mp4", true));
    assert_contains(warnings, "a.mp4: warning: this format needs even sides, so 131x67 is padded "
                              "to 132x68\n");
    assert_contains(warnings, "no transparency, so the background is black; .webm, .mov");
}

// x264 works the level out for itself, and writes it into the file.
static void mp4_warns_exactly_when_it_is_above_level_5_1(void **state) {
    const char *cases[][3] = {
        {"4096x2304", "1", NULL},
        {"4096x2306", "1", "4096x2306 is above level 5.1"},
        {"8688x16", "1", NULL},
        {"16x8690", "1", "no side above 8688"},
        {"1024x1024", "240", NULL},
        {"1024x1024", "240.5", "1024x1024 at 240.5 frames a second is above level 5.1"},
        {"1920x1080", "144", "or 'fps' to 120\n"},
    };
    sandbox_write("a.yaml", "duration: 1s\nbackground: black\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = sandbox_expect(
            0, "pourtrait render a.yaml --set size=%s --set fps=%s --frames 0-0 -o a.mp4 --quiet",
            cases[i][0], cases[i][1]);
        size_t size = 0;
        const char *file = sandbox_read("a.mp4", &size);
        const uint8_t *header = memmem(file, size, "avcC", 4);
        assert_non_null(header);
        assert_int_equal(header[7] > 51, cases[i][2] != NULL);
        if (cases[i][2]) {
            assert_contains(outcome.err, cases[i][2]);
        } else {
            assert_string_equal(outcome.err, "");
        }
    }
}

static void webm_keeps_alpha_and_odd_sizes(void **state) {
    assert_int_equal(check_film(film_of("a.webm", true), 8, 3, 1e-3).width, WIDTH);
    assert_contains(check_tags("a.webm"), "codec_name=vp9");
    assert_int_equal(check_film(film_of("b.webm", false), 8, 3, 1e-3).height, HEIGHT);
}

static void prores_keeps_alpha_and_odd_sizes(void **state) {
    assert_int_equal(check_film(film_of("a.mov", true), 8, 1, 1e-9).width, WIDTH);
    assert_contains(check_tags("a.mov"), "profile=4444\n");
}

static void animated_pictures_are_exact(void **state) {
    for (int alpha = 0; alpha < 2; alpha++) {
        check_film(film_of("a.apng", alpha), 0, 0, 1e-4);
        check_film(film_of("a.webp", alpha), 0, 0, 0.0005);
        check_film(film_of("a.gif", alpha), 0, 0, 0.005);
    }
    assert_string_equal(sandbox_list("."), "a.apng a.gif a.webp");
}

static void png_is_exact_straight_and_marked_as_srgb(void **state) {
    Film film = film_of("frames/%03d.png", true);
    write_film(film);
    assert_contains(sandbox_list("frames"), "000.png 001.png");
    film.count = 1;
    assert_int_equal(worst_error(film, decode_png("frames/000.png"), 0), 0);
    size_t size = 0;
    const char *file = sandbox_read("frames/007.png", &size);
    assert_non_null(memmem(file, size, "sRGB", 4));
    film = film_of("still.png", false);
    write_film(film);
    assert_int_equal(decode_pixel(decode_png("still.png"), 0, 90, 50), 0xfff5c542);
}

static void a_fast_animation_keeps_its_length_or_warns(void **state) {
    Film film = film_of("a.gif", false);
    film.rate_frames = 60;
    film.rate_seconds = 1;
    film.count = 61;
    assert_contains(write_film(film), "at most 50 frames a second, so it has 51 of the 61");
    const Decoded decoded = decode_file("a.gif");
    assert_int_equal(decoded.count, 51);
    assert_near(decoded.seconds, 1.02, 1e-9);
    film.count = 2;
    for (int i = 0; i < 4; i++) {
        film.path = i % 2 ? "a.apng" : "a.webp";
        film.rate_frames = i < 2 ? 90 : 100;
        assert_int_equal(strstr(write_film(film), "browsers slow down") != NULL, i >= 2);
    }
}

static void a_gif_dithers_ramps_and_keeps_flat_colours(void **state) {
    Film film = film_of("a.gif", false);
    film.pixel = ramps;
    film.count = 2;
    write_film(film);
    const Decoded decoded = decode_file("a.gif");
    assert_int_equal(decode_pixel(decoded, 1, 5, 5), 0xff2f9bff);
    assert_in_range(worst_error(film, decoded, 0), 1, 12);
    double off = 0;
    int tiles = 0;
    for (int left = 8; left < WIDTH - 12; left += 4, tiles++) {
        int sum = 0;
        for (int k = 0; k < 16; k++) {
            sum += (int)(decode_pixel(decoded, 1, left + k % 4, 32 + k / 4) >> 16 & 255);
        }
        off += fabs(sum / 16.0 - (40 + left + 1.5));
    }
    assert_true(off / tiles < 0.5);
}

static void loops_as_often_as_asked(void **state) {
    for (int plays = 0; plays < 4; plays++) {
        const char *paths[] = {"a.gif", "a.apng", "a.webp"};
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            Film film = film_of(paths[i], false);
            film.plays = plays;
            write_film(film);
        }
        assert_int_equal(decode_file("a.webp").plays, plays);
        size_t size = 0;
        const char *file = sandbox_read("a.apng", &size);
        assert_int_equal(((char *)memmem(file, size, "acTL", 4))[11], plays);
        // Browsers play a GIF once more than its count of repeats, and once if it has none.
        file = sandbox_read("a.gif", &size);
        const char *loop = memmem(file, size, "NETSCAPE2.0", 11);
        assert_int_equal(!loop ? 1 : loop[13] ? loop[13] + 1 : 0, plays);
    }
}

static void quality_trades_size(void **state) {
    const char *paths[] = {"a.mp4", "a.webm", "a.mov", "a.gif", "a.webp"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t sizes[2];
        for (int k = 0; k < 2; k++) {
            Film film = film_of(paths[i], false);
            film.pixel = noise;
            film.count = 2;
            film.quality = k ? 79 : 1;
            write_film(film);
            sandbox_read(paths[i], &sizes[k]);
        }
        assert_in_range(sizes[0], 1, sizes[1] * 3 / 4);
    }
}

static void one_frame_is_a_whole_file(void **state) {
    const char *paths[] = {"a.mp4", "a.webm", "a.mov", "a.gif", "a.apng", "a.webp"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Film film = film_of(paths[i], false);
        film.count = 1;
        write_film(film);
        assert_in_range(worst_error(film, decode_file(paths[i]), 8), 0, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(mp4_is_tagged_padded_and_starts_with_its_index),
        sandbox_test(mp4_says_what_it_cannot_hold),
        sandbox_test(mp4_warns_exactly_when_it_is_above_level_5_1),
        sandbox_test(webm_keeps_alpha_and_odd_sizes),
        sandbox_test(prores_keeps_alpha_and_odd_sizes),
        sandbox_test(animated_pictures_are_exact),
        sandbox_test(png_is_exact_straight_and_marked_as_srgb),
        sandbox_test(a_fast_animation_keeps_its_length_or_warns),
        sandbox_test(a_gif_dithers_ramps_and_keeps_flat_colours),
        sandbox_test(loops_as_often_as_asked),
        sandbox_test(quality_trades_size),
        sandbox_test(one_frame_is_a_whole_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
