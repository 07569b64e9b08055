// JPEG and WebP pictures, as FFmpeg and libwebp write them.
#include <stdio.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "asset/file.h"
#include "base/file.h"
#include "support/cli.h"
#include "support/decode.h"

enum { WIDE = 48, HIGH = 32, RED = 0xc02020, GREEN = 0x20c020, BLUE = 0x2020c0, GREY = 0x808080 };

// What shows at the top left, the top right and the bottom left, by the EXIF standard's table.
static const uint32_t CORNERS[8][3] = {{RED, GREEN, BLUE},  {GREEN, RED, GREY}, {GREY, BLUE, GREEN},
                                       {BLUE, GREY, RED},   {RED, BLUE, GREEN}, {BLUE, RED, GREY},
                                       {GREY, GREEN, BLUE}, {GREEN, GREY, RED}};

static void save(const char *path, const void *bytes, size_t count) {
    assert_true(file_write(path, bytes, count, &(Error){0}));
}

static WebPData quarters(void) {
    uint32_t pixels[HIGH][WIDE];
    for (int y = 0; y < HIGH; y++) {
        for (int x = 0; x < WIDE; x++) {
            const uint32_t colors[2][2] = {{RED, GREEN}, {BLUE, GREY}};
            pixels[y][x] = 0xff000000 | colors[2 * y / HIGH][2 * x / WIDE];
        }
    }
    uint8_t *bytes = NULL;
    const size_t size = WebPEncodeLosslessBGRA((uint8_t *)pixels, WIDE, HIGH, 4 * WIDE, &bytes);
    uint8_t *kept = memcpy(sandbox_alloc(size), bytes, size);
    WebPFree(bytes);
    save("plain.webp", kept, size);
    return (WebPData){kept, size};
}

static void check_upright(const char *path, int orientation, int tolerance) {
    AssetFile file;
    Error error = {0};
    if (!asset_file_read(path, NULL, &file, &error)) {
        fail_msg("%s", error.message);
    }
    const Picture picture = file.pixels;
    assert_int_equal(picture.width, orientation < 5 ? WIDE : HIGH);
    assert_int_equal(picture.height, orientation < 5 ? HIGH : WIDE);
    const int places[] = {0, picture.width - 1, (picture.height - 1) * picture.width};
    for (int i = 0; i < 3; i++) {
        assert_in_range(
            decode_difference(picture.pixels[places[i]], 0xff000000 | CORNERS[orientation - 1][i]),
            0, tolerance);
    }
    asset_file_free(&file);
}

static void all_eight_orientations_are_upright(void **state) {
    const WebPData webp = quarters();
    sandbox_expect(0, "ffmpeg -v error -i plain.webp -q:v 2 plain.jpg");
    size_t size = 0;
    const char *jpeg = sandbox_read("plain.jpg", &size);
    for (int orientation = 1; orientation <= 8; orientation++) {
        char head[] = "\xff\xd8\xff\xe1\0\x22"
                      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
        *(char *)memchr(head, '?', sizeof head) = (char)orientation;
        char *whole = memcpy(sandbox_alloc(sizeof head + size), head, sizeof head - 1);
        memcpy(whole + sizeof head - 1, jpeg + 2, size - 2);
        save("a.jpg", whole, sizeof head + size - 3);
        check_upright("a.jpg", orientation, 4);

        const size_t start = orientation % 2 ? 6 : 12; // with the lead "Exif", or without
        WebPMux *mux = WebPMuxCreate(&webp, 0);
        WebPData tagged = {0};
        WebPMuxSetChunk(mux, "EXIF", &(WebPData){(uint8_t *)head + start, sizeof head - 1 - start},
                        1);
        assert_int_equal(WebPMuxAssemble(mux, &tagged), WEBP_MUX_OK);
        save("a.webp", tagged.bytes, tagged.size);
        WebPDataClear(&tagged);
        WebPMuxDelete(mux);
        check_upright("a.webp", orientation, 0);
    }
}

static void a_photo_is_the_same_without_simd_and_a_cut_one_is_refused(void **state) {
    sandbox_expect(0, "ffmpeg -v error -f lavfi -i testsrc2=size=130x98 -frames:v 1 a.jpg "
                      "-frames:v 1 a.webp && head -c 1500 a.jpg >cut.jpg && "
                      "head -c 500 a.webp >cut.webp");
    const char *render = "pourtrait render s.yaml --set size=130x98 --at 0 --set background";
    sandbox_expect(0, "%s=a.jpg -o a.png && JSIMD_FORCENONE=1 %s=a.jpg -o b.png", render, render);
    assert_same_file("a.png", "b.png");
    cli_refused("check s.yaml --set background=cut.jpg", "Premature end of JPEG file");
    cli_refused("check s.yaml --set background=cut.webp", "is damaged or cut short");

    size_t size = 0;
    const char *jpeg = sandbox_read("a.jpg", &size);
    char *huge = memcpy(sandbox_alloc(size), jpeg, size);
    memset((char *)memmem(huge, size, "\xff\xc0", 2) + 5, 0x30, 4);
    save("huge.jpg", huge, size);
    cli_refused("check s.yaml --set background=huge.jpg", "12336 x 12336, past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(all_eight_orientations_are_upright),
        cli_test(a_photo_is_the_same_without_simd_and_a_cut_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
