// ProRes frames, read as strictly as SMPTE RDD 36 describes them.
#include <stdio.h>
#include <string.h>

#include "sink/prores.h"
#include "support/decode.h"

typedef struct Reader {
    const uint8_t *bytes;
    size_t bit, end;
} Reader;

typedef struct Plane {
    int width, height;
    uint16_t *alpha;
    int lone; // slices whose last run is one pixel long
} Plane;

static uint32_t bits(Reader *reader, int count) {
    uint32_t value = 0;
    assert_true(reader->bit + (size_t)count <= reader->end);
    for (int i = 0; i < count; i++, reader->bit++) {
        value = value << 1 | (reader->bytes[reader->bit / 8] >> (7 - reader->bit % 8) & 1U);
    }
    return value;
}

static void skip_bytes(Reader *reader, size_t count) {
    reader->bit += 8 * count;
}

static int read_difference(Reader *slice) {
    if (bits(slice, 1)) {
        return (int)bits(slice, 16);
    }
    const int size = (int)bits(slice, 6) + 1;
    return bits(slice, 1) ? -size : size;
}

static int read_run(Reader *slice) {
    if (bits(slice, 1)) {
        return 1;
    }
    const int brief = (int)bits(slice, 4);
    return 1 + (brief ? brief : (int)bits(slice, 11));
}

// Every pixel must be in a run, and only the zeros that fill a byte may follow the last.
static void walk_slice(Reader slice, int left, int top, int width, Plane *plane) {
    assert_int_equal(bits(&slice, 8), 8 << 3);
    assert_in_range(bits(&slice, 8), 1, 224);
    size_t colour = 0;
    for (int i = 0; i < 3; i++) {
        colour += bits(&slice, 16);
    }
    skip_bytes(&slice, colour);
    uint16_t alpha = 0xffff;
    int run = 0;
    for (int done = 0; done < 16 * width; done += run) {
        alpha = (uint16_t)(alpha + read_difference(&slice));
        run = read_run(&slice);
        assert_in_range(done + run, 1, 16 * width);
        for (int k = done; k < done + run; k++) {
            const int x = left + k % width, y = top + k / width;
            if (x < plane->width && y < plane->height) {
                plane->alpha[y * plane->width + x] = alpha;
            }
        }
    }
    plane->lone += run == 1;
    assert_in_range(slice.end - slice.bit, 0, 7);
    assert_int_equal(bits(&slice, (int)(slice.end - slice.bit)), 0);
}

static Plane walk_frame(const uint8_t *bytes, size_t size) {
    Reader frame = {bytes, 0, 8 * size};
    assert_int_equal(bits(&frame, 32), size);
    assert_memory_equal(bytes + 4, "icpf", 4);
    skip_bytes(&frame, 4);
    const size_t picture = 8 + bits(&frame, 16);
    assert_int_equal(bits(&frame, 16), 1); // the bitstream's version
    skip_bytes(&frame, 4);
    Plane plane = {.width = (int)bits(&frame, 16)};
    plane.height = (int)bits(&frame, 16);
    plane.alpha = sandbox_alloc(2 * (size_t)plane.width * (size_t)plane.height);
    assert_int_equal(bits(&frame, 8), 0xc0); // 4:4:4, progressive
    skip_bytes(&frame, 4);
    assert_int_equal(bits(&frame, 8), 0x02); // alpha of 16 bits
    frame.bit = 8 * picture;
    assert_int_equal(bits(&frame, 8), 8 << 3);
    assert_int_equal(bits(&frame, 32), size - picture);
    const size_t slices = bits(&frame, 16);
    const int widest = 16 << (bits(&frame, 8) >> 4), padded = (plane.width + 15) / 16 * 16;
    size_t next = frame.bit + 16 * slices;
    for (int top = 0; top < plane.height; top += 16) {
        for (int left = 0, width = widest; left < padded; left += width) {
            while (left + width > padded) {
                width /= 2;
            }
            const size_t end = next + 8 * (size_t)bits(&frame, 16);
            assert_true(end <= frame.end);
            walk_slice((Reader){bytes, next, end}, left, top, width, &plane);
            next = end;
        }
    }
    assert_int_equal(frame.bit, 8 * (picture + 8 + 2 * slices));
    assert_int_equal(next, frame.end);
    return plane;
}

static const uint8_t *read_bytes(const char *path, size_t *size) {
    return (const uint8_t *)sandbox_read(path, size);
}

static void a_render_has_whole_slices_and_exact_alpha(void **state) {
    enum { WIDTH = 240, HEIGHT = 135, COUNT = 6 };
    sandbox_write("a.yaml", "size: 240x135\nfps: 6\nduration: 1s\nbackground: transparent\n"
                            "objects: [{type: vessel, name: cup, shape: box, fill: 60%, "
                            "angle: {0s: 0, 1s: 40}}]\n");
    sandbox_expect(0,
                   "pourtrait render a.yaml -o a.mov -o png/ && ffmpeg -v error -xerror -i a.mov "
                   "-c copy -f image2 -start_number 0 %%d.icpf -pix_fmt yuva444p12le "
                   "-f rawvideo planes");
    size_t size = 0;
    const uint8_t *planes = read_bytes("planes", &size);
    assert_int_equal(size, (size_t)COUNT * 8 * WIDTH * HEIGHT);
    int lone = 0;
    for (int i = 0; i < COUNT; i++) {
        const uint8_t *frame = read_bytes(sandbox_format("%d.icpf", i), &size);
        const Plane plane = walk_frame(frame, size);
        const Decoded png = decode_png(sandbox_format("png/%04d.png", i));
        const uint8_t *decoded = planes + (size_t)(8 * i + 6) * WIDTH * HEIGHT;
        for (size_t k = 0; k < (size_t)WIDTH * HEIGHT; k++) {
            assert_int_equal((plane.alpha[k] * 255 + 32767) / 65535, png.rgba[4 * k + 3]);
            assert_int_equal(decoded[2 * k] | decoded[2 * k + 1] << 8, plane.alpha[k] >> 4);
        }
        lone += plane.lone;
    }
    assert_true(lone > 0);
}

// Encodes runs of random alpha into the file "frame", and returns that alpha, in 10 bits.
static const uint16_t *encode_noise(int width, int height, double change, uint64_t seed) {
    const size_t count = (size_t)width * (size_t)height;
    uint16_t *samples = sandbox_alloc(8 * count), value = 1023;
    for (size_t k = 0; k < 4 * count; k++) {
        const double step = random_between(&seed, 0, 1) < 0.5 ? 2 : 1024;
        if (random_between(&seed, 0, 1) < change) {
            value = (uint16_t)(value + (int)random_between(&seed, -step, step)) & 1023;
        }
        samples[k] = value;
    }
    FILE *file = fopen("noise", "wb");
    assert_non_null(file);
    fwrite(samples, 8, count, file);
    fclose(file);
    sandbox_expect(0,
                   "ffmpeg -v error -y -f rawvideo -pix_fmt yuva444p10 -s %dx%d -i noise "
                   "-c:v prores_ks -profile:v 4444 -q:v 20 -f rawvideo frame",
                   width, height);
    return samples + 3 * count;
}

static void any_alpha_comes_out_whole_and_then_stays_as_it_is(void **state) {
    const struct {
        int width, height;
        double change;
    } cases[] = {{496, 320, 0.9}, {131, 67, 0.3}, {384, 48, 0.002}, {1, 1, 1}};
    Bytes whole = {0}, again = {0};
    int lone = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint16_t *alpha = encode_noise(cases[i].width, cases[i].height, cases[i].change, i);
        size_t size = 0;
        const uint8_t *frame = read_bytes("frame", &size);
        assert_true(prores_conform(frame, size, &whole));
        const Plane plane = walk_frame(whole.items, whole.count);
        for (int k = 0; k < cases[i].width * cases[i].height; k++) {
            assert_int_equal(plane.alpha[k] >> 6, alpha[k]);
        }
        lone += plane.lone;
        assert_true(prores_conform(whole.items, whole.count, &again));
        assert_int_equal(again.count, whole.count);
        assert_memory_equal(again.items, whole.items, whole.count);
        for (size_t cut = 0; cut < size; cut += 1 + cut / 8) {
            assert_false(prores_conform(frame, cut, &again));
        }
    }
    // Enough that some end on a byte's last bit, and so must grow.
    assert_true(lone > 50);
    ARRAY_FREE(&whole);
    ARRAY_FREE(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(a_render_has_whole_slices_and_exact_alpha),
        sandbox_test(any_alpha_comes_out_whole_and_then_stays_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
