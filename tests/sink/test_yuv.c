#include <string.h>

#include "sink/yuv.h"
#include "support/check.h"

enum { WIDTH = 70, HEIGHT = 6, STRIDE = 2 * WIDTH };

typedef struct Samples {
    uint16_t planes[4][HEIGHT][WIDTH];
} Samples;

static void convert(YuvLayout layout, const Picture *previous, const Picture *picture,
                    Samples *out) {
    YuvPlanes planes = {.width = picture->width, .height = picture->height};
    for (int i = 0; i < 4; i++) {
        planes.rows[i] = (uint8_t *)out->planes[i];
        planes.strides[i] = STRIDE;
    }
    Bytes strips = {0};
    yuv_convert(layout, picture, previous, NULL, &strips);
    yuv_apply(layout, &strips, planes);
    ARRAY_FREE(&strips);
}

static int byte_at(const Samples *samples, int plane, int x) {
    return ((const uint8_t *)samples->planes[plane])[x];
}

// ITU-R BT.709, in floating point.
static void samples_follow_the_standard(void **state) {
    uint64_t seed = 1;
    Picture picture = picture_create(2, 2);
    for (uint32_t trial = 0; trial < 3000; trial++) {
        double rgb[3];
        uint32_t pixel = 255;
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t level =
                trial < 8 ? (trial >> k & 1) * 255 : (uint32_t)random_between(&seed, 0, 256);
            pixel = pixel << 8 | level;
            rgb[k] = level / 255.0;
        }
        for (int k = 0; k < 4; k++) {
            picture.pixels[k] = pixel;
        }
        const double y = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
        const double expected[] = {16 + 219 * y, 128 + 224 * (rgb[2] - y) / 1.8556,
                                   128 + 224 * (rgb[0] - y) / 1.5748};
        Samples narrow;
        Samples wide;
        convert(YUV_420, NULL, &picture, &narrow);
        convert(YUV_444_ALPHA_10, NULL, &picture, &wide);
        for (int k = 0; k < 3; k++) {
            assert_near(byte_at(&narrow, k, 0), expected[k], 0.51);
            assert_near(wide.planes[k][1][1], 4 * expected[k], 0.54);
        }
        assert_int_equal(wide.planes[3][0][0], 1023);
    }
    picture_free(&picture);
}

static void transparent_neighbours_do_not_dull_a_colour(void **state) {
    Picture picture = picture_create(2, 2);
    picture.pixels[0] = pixel_premultiply(0x80ff0000);
    Samples samples;
    convert(YUV_420_ALPHA, NULL, &picture, &samples);
    assert_int_equal(byte_at(&samples, 0, 0), 63);
    assert_int_equal(byte_at(&samples, 2, 0), 240);
    assert_int_equal(byte_at(&samples, 3, 0), 0x80);
    assert_int_equal(byte_at(&samples, 3, 1), 0);
    picture_free(&picture);
}

static void converting_changes_equals_converting_all(void **state) {
    uint64_t seed = 2;
    for (YuvLayout layout = YUV_420; layout <= YUV_444_ALPHA_10; layout++) {
        Picture before = picture_create(WIDTH - 1, HEIGHT - 1);
        Picture after = picture_create(WIDTH - 1, HEIGHT - 1);
        const size_t count = (size_t)before.width * (size_t)before.height;
        Samples running = {0};
        convert(layout, NULL, &before, &running);
        for (int trial = 0; trial < 500; trial++) {
            after.pixels[(size_t)random_between(&seed, 0, (double)count)] =
                pixel_premultiply((uint32_t)random_between(&seed, 0, UINT32_MAX));
            Samples whole = {0};
            convert(layout, &before, &after, &running);
            convert(layout, NULL, &after, &whole);
            assert_memory_equal(&running, &whole, sizeof whole);
            memcpy(before.pixels, after.pixels, count * sizeof *after.pixels);
        }
        picture_free(&before);
        picture_free(&after);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_follow_the_standard),
        cmocka_unit_test(transparent_neighbours_do_not_dull_a_colour),
        cmocka_unit_test(converting_changes_equals_converting_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
