#include "support/decode.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <webp/demux.h>

static Decoded decode_webp(const char *path) {
    WebPData data;
    data.bytes = (const uint8_t *)sandbox_read(path, &data.size);
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    assert_non_null(decoder);
    WebPAnimInfo info;
    assert_true(WebPAnimDecoderGetInfo(decoder, &info));
    const size_t size = (size_t)info.canvas_width * info.canvas_height * 4;
    uint8_t *rgba = sandbox_alloc(size * info.frame_count);
    int end = 0;
    for (size_t i = 0; i < info.frame_count; i++) {
        uint8_t *frame = NULL;
        assert_true(WebPAnimDecoderGetNext(decoder, &frame, &end));
        memcpy(rgba + i * size, frame, size);
    }
    WebPAnimDecoderDelete(decoder);
    return (Decoded){(int)info.canvas_width, (int)info.canvas_height, (int)info.frame_count, rgba,
                     end / 1000.0,           (int)info.loop_count};
}

// The numbers after `label` in FFmpeg's list of packets: "#tb 0: 1/30" or "#dimensions 0: 64x36".
static void read_pair(const char *list, const char *label, int *first, int *second) {
    assert_contains(list, label);
    char *rest = NULL;
    *first = (int)strtol(strstr(list, label) + strlen(label), &rest, 10);
    *second = (int)strtol(rest + 1, NULL, 10);
}

// From the last packet's line: "stream, dts, pts, duration, size, crc".
static double end_in_ticks(const char *list) {
    double end = 0;
    for (const char *line = strstr(list, "\n0,"); line; line = strstr(line + 1, "\n0,")) {
        char *rest = strchr(line + 3, ',');
        const double start = strtod(rest + 1, &rest);
        const double finish = start + strtod(rest + 1, NULL);
        end = finish > end ? finish : end;
    }
    return end;
}

Decoded decode_file(const char *path) {
    if (strstr(path, ".webp")) {
        return decode_webp(path);
    }
    // FFmpeg's own VP9 decoder drops alpha.
    const Outcome outcome = sandbox_expect(
        0,
        "ffmpeg -v error -xerror -y %s -i 'file:%s' -map 0:v -c copy -f framecrc .packets "
        "-map 0:v -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba "
        "-f rawvideo -",
        strstr(path, ".webm") ? "-c:v libvpx-vp9" : "", path);
    assert_string_equal(outcome.err, "");
    const char *packets = sandbox_read(".packets", NULL);
    Decoded decoded = {.rgba = (const uint8_t *)outcome.out};
    int numerator = 0;
    int denominator = 0;
    read_pair(packets, "#tb 0:", &numerator, &denominator);
    read_pair(packets, "#dimensions 0:", &decoded.width, &decoded.height);
    decoded.count = (int)(outcome.out_size / ((size_t)decoded.width * (size_t)decoded.height * 4));
    decoded.seconds = end_in_ticks(packets) * numerator / denominator;
    remove(".packets");
    return decoded;
}

Decoded decode_png(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) {
        fail_msg("%s: %s", path, image.message);
    }
    image.format = PNG_FORMAT_RGBA;
    uint8_t *rgba = sandbox_alloc((size_t)image.width * image.height * 4);
    assert_true(png_image_finish_read(&image, NULL, rgba, 0, NULL));
    return (Decoded){
        .width = (int)image.width, .height = (int)image.height, .count = 1, .rgba = rgba};
}

uint32_t decode_pixel(Decoded decoded, int frame, int x, int y) {
    const uint8_t *p =
        decoded.rgba + (((size_t)frame * decoded.height + y) * decoded.width + x) * 4;
    return (uint32_t)p[3] << 24 | (uint32_t)p[0] << 16 | (uint32_t)p[1] << 8 | p[2];
}

int decode_difference(uint32_t a, uint32_t b) {
    int most = 0;
    for (; a || b; a >>= 8, b >>= 8) {
        const int difference = abs((int)(a & 255) - (int)(b & 255));
        most = difference > most ? difference : most;
    }
    return most;
}

const char *decode_probe(const char *path) {
    return sandbox_expect(0,
                          "ffprobe -v error -count_frames -select_streams v -show_streams "
                          "-show_format 'file:%s'",
                          path)
        .out;
}
