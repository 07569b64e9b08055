// Reading PNG files that libpng wrote, and comparing their pixels.
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "base/file.h"
#include "golden/compare/pixels.h"
#include "golden/compare/rgba.h"
#include "support/decode.h"

typedef struct Kind {
    int type, depth, filters, interlace;
    bool keyed; // one colour is transparent
} Kind;

// Noise of few levels, so that the Paeth filter meets its ties. `spoil` goes into each low byte.
static void write_noise(const char *path, Kind kind, int width, int height, uint64_t *seed,
                        int spoil) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, kind.depth, kind.type, kind.interlace, 0, 0);
    png_set_filter(png, 0, kind.filters);
    png_set_compression_buffer_size(png, 100);
    png_color palette[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){i, 255 - i, i * 7 % 256};
    }
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    }
    if (kind.keyed) {
        png_set_tRNS(png, info, (const uint8_t[]){9}, 1, &(png_color_16){0});
    }
    const size_t stride = png_get_rowbytes(png, info);
    uint8_t **rows = sandbox_alloc(height * sizeof(uint8_t *));
    for (int y = 0; y < height; y++) {
        rows[y] = sandbox_alloc(stride);
        for (size_t i = 0; i < stride; i++) {
            rows[y][i] = kind.depth == 16 && i % 2 ? rows[y][i - 1] ^ spoil
                                                   : (int)random_between(seed, 0, 6) * 51;
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void assert_read_as(const char *path, Decoded wanted) {
    Picture picture;
    Error error;
    assert_true(rgba_read(path, &picture, &error));
    assert_int_equal(picture.width, wanted.width);
    assert_int_equal(picture.height, wanted.height);
    for (int i = 0; i < wanted.width * wanted.height; i++) {
        assert_int_equal(picture.pixels[i],
                         decode_pixel(wanted, 0, i % wanted.width, i / wanted.width));
    }
    picture_free(&picture);
}

static void every_filter_is_undone(void **state) {
    const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                           PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    uint64_t seed = 1;
    for (int trial = 0; trial < 240; trial++) {
        const Kind kind = {trial % 2 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, 8,
                           filters[trial / 2 % 6], 0, false};
        const int width = (int)random_between(&seed, 1, 40),
                  height = (int)random_between(&seed, 1, 20);
        write_noise("a.png", kind, width, height, &seed, 0);
        assert_read_as("a.png", decode_png("a.png"));
    }
}

static void every_other_kind_is_read_too(void **state) {
    const Kind kinds[] = {{PNG_COLOR_TYPE_GRAY, 1, PNG_ALL_FILTERS, 0, false},
                          {PNG_COLOR_TYPE_GRAY, 8, PNG_ALL_FILTERS, 0, true},
                          {PNG_COLOR_TYPE_GRAY_ALPHA, 8, PNG_ALL_FILTERS, 0, false},
                          {PNG_COLOR_TYPE_PALETTE, 4, PNG_FILTER_NONE, 0, true},
                          {PNG_COLOR_TYPE_RGB, 8, PNG_ALL_FILTERS, 0, true},
                          {PNG_COLOR_TYPE_RGBA, 8, PNG_ALL_FILTERS, PNG_INTERLACE_ADAM7, false}};
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        write_noise("a.png", kinds[i], 41, 33, &seed, 0);
        assert_read_as("a.png", decode_png("a.png"));
    }
}

static void sixteen_bits_are_never_cut_to_eight(void **state) {
    Kind kind = {PNG_COLOR_TYPE_RGB, 8, PNG_ALL_FILTERS, 0, false};
    write_noise("8.png", kind, 9, 7, &(uint64_t){3}, 0);
    kind.depth = 16;
    write_noise("16.png", kind, 9, 7, &(uint64_t){3}, 0);
    assert_read_as("16.png", decode_png("8.png"));
    write_noise("16.png", kind, 9, 7, &(uint64_t){3}, 1);
    Picture picture;
    Error error;
    assert_false(rgba_read("16.png", &picture, &error));
    assert_contains(error.message, "16 bits");
}

static void any_damage_is_noticed(void **state) {
    write_noise("a.png", (Kind){PNG_COLOR_TYPE_RGBA, 8, PNG_ALL_FILTERS, 0, false}, 9, 7,
                &(uint64_t){4}, 0);
    size_t size = 0;
    const char *sound = sandbox_read("a.png", &size);
    char *harmed = sandbox_alloc(size);
    for (size_t i = 0; i < 2 * size; i++) {
        memcpy(harmed, sound, size);
        harmed[i / 2] ^= 4;
        Picture picture;
        Error error;
        remove("b.png");
        assert_true(file_write("b.png", harmed, i % 2 ? size : i / 2, &error));
        assert_false(rgba_read("b.png", &picture, &error));
        assert_contains(error.message, "cannot read 'b.png': ");
    }
}

static void one_level_in_any_channel_counts(void **state) {
    uint64_t seed = 5;
    Picture a = picture_create(37, 11), b = picture_create(37, 11);
    for (int trial = 0; trial < 400; trial++) {
        const int at = (int)random_between(&seed, 0, 37 * 11);
        a.pixels[at] = (uint32_t)random_between(&seed, 0, 0x1p32) >> trial % 9;
        b.pixels[at] = a.pixels[at] ^ 1U << trial % 4 * 8;
        const Difference found = pixels_compare(&a, &b, (Tolerance){0});
        assert_true(found.changed == 1 && found.levels == 1 && found.y * 37 + found.x == at);
        assert_int_equal(pixels_compare(&a, &b, (Tolerance){.levels = 1}).changed, 0);
        Picture shown = pixels_highlight(&a, &b, (Tolerance){0});
        for (int i = 0; i < 37 * 11; i++) {
            assert_int_equal(shown.pixels[i] == 0xffff0000, i == at);
        }
        picture_free(&shown);
        b.pixels[at] = a.pixels[at];
    }
    picture_free(&a);
    picture_free(&b);
}

static void a_pixel_is_ignored_only_inside_a_region(void **state) {
    uint64_t seed = 9;
    Picture a = picture_create(23, 11), b = picture_create(23, 11);
    for (int trial = 0; trial < 2000; trial++) {
        const int x = (int)random_between(&seed, 0, 23), y = (int)random_between(&seed, 0, 11);
        PixelBox boxes[2];
        bool inside = false;
        for (PixelBox *box = boxes; box < boxes + 2; box++) {
            box->x = (int)random_between(&seed, 0, 26);
            box->y = (int)random_between(&seed, 0, 13);
            box->width = (int)random_between(&seed, 1, 26);
            box->height = (int)random_between(&seed, 1, 13);
            inside |=
                x >= box->x && x - box->x < box->width && y >= box->y && y - box->y < box->height;
        }
        const Tolerance tolerance = {.ignored = boxes, .ignored_count = 2};
        b.pixels[y * 23 + x] = 0xffffffff;
        const Difference found = pixels_compare(&a, &b, tolerance);
        assert_true(found.unequal == 1 && found.changed == !inside);
        Picture shown = pixels_highlight(&a, &b, tolerance);
        assert_int_equal(shown.pixels[y * 23 + x] == 0xffff0000, !inside);
        picture_free(&shown);
        b.pixels[y * 23 + x] = 0;
    }
    picture_free(&a);
    picture_free(&b);
}

static void text_is_escaped_for_xml(void **state) {
    Text out = {0};
    escape_xml(&out, "<a b='\"'>&\x01\xff\xc0\x80 é😀\xed\xa0\x80\xe2\x82");
    assert_string_equal(out.items, "&lt;a b=&#39;&quot;&#39;&gt;&amp;���� é😀�����");
    out.count = 0;
    for (size_t length = 4; length <= 6; length++) { // RFC 4648's examples
        escape_base64(&out, (const uint8_t *)"foobar", length);
    }
    assert_string_equal(out.items, "Zm9vYg==Zm9vYmE=Zm9vYmFy");
    ARRAY_FREE(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(every_filter_is_undone),
        sandbox_test(every_other_kind_is_read_too),
        sandbox_test(sixteen_bits_are_never_cut_to_eight),
        sandbox_test(any_damage_is_noticed),
        cmocka_unit_test(one_level_in_any_channel_counts),
        cmocka_unit_test(a_pixel_is_ignored_only_inside_a_region),
        cmocka_unit_test(text_is_escaped_for_xml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
