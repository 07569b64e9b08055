#include "sheet/palette.h"

#include <string.h>

#include "base/hash.h"
#include "sink/quantize.h"

enum {
    BLEED_SHARE = 16,       // one entry in so many is kept for the colours that bleed
    MOST_SAMPLES = 1 << 22, // of a large sheet, only every so many texels are looked at
    MEMO_SIZE = 1 << 16,
};

typedef struct Samples {
    ARRAY(uint32_t) colors;
    size_t seen, stride;
    uint32_t distinct[SHEET_PALETTE_MOST + 1]; // the first that were seen
    uint32_t distinct_count;
} Samples;

static void sample(Samples *samples, uint32_t color) {
    if (samples->seen++ % samples->stride == 0) {
        ARRAY_PUSH(&samples->colors, color);
    }
    if (samples->distinct_count < COUNT_OF(samples->distinct)) {
        uint32_t i = 0;
        while (i < samples->distinct_count && samples->distinct[i] != color) {
            i++;
        }
        samples->distinct[i] = color;
        samples->distinct_count += i == samples->distinct_count;
    }
}

static void sample_sprite(const Picture *picture, Samples *visible, Samples *edges) {
    const int32_t width = picture->width;
    for (int32_t y = 0; y < picture->height; y++) {
        const uint32_t *row = patch_row(picture, patch_whole(picture), y);
        for (int32_t x = 0; x < width; x++) {
            if (row[x] >> 24 == 0) {
                continue;
            }
            const uint32_t color = pixel_unpremultiply(row[x]);
            sample(visible, color);
            if (x == 0 || y == 0 || x == width - 1 || y == picture->height - 1 || !row[x - 1] ||
                !row[x + 1] || !row[x - width] || !row[x + width]) {
                sample(edges, color | 0xff000000U);
            }
        }
    }
}

// Writes at most `most` colours that stand for the samples, and returns how many.
static uint32_t reduce(const Samples *samples, uint32_t most, uint32_t *out) {
    if (samples->distinct_count > most && most >= 2) {
        return quantize_pixels(samples->colors.items, samples->colors.count, most, out);
    }
    const uint32_t count = samples->distinct_count < most ? samples->distinct_count : most;
    memcpy(out, samples->distinct, count * sizeof *out);
    return count;
}

SheetPalette sheet_palette_choose(const Sheet *sheet) {
    size_t texels = 0;
    for (size_t i = 0; i < sheet->sprites.count; i++) {
        const Picture *picture = &sheet->sprites.items[i].picture;
        texels += (size_t)picture->width * (size_t)picture->height;
    }
    Samples visible = {.stride = texels / MOST_SAMPLES + 1}, edges = visible;
    for (size_t i = 0; i < sheet->sprites.count; i++) {
        sample_sprite(&sheet->sprites.items[i].picture, &visible, &edges);
    }
    const uint32_t most = sheet->options.colors;
    SheetPalette palette = {.premultiplied = sheet->options.premultiplied};
    const uint32_t spare =
        visible.distinct_count < most ? most - visible.distinct_count : most / BLEED_SHARE;
    palette.clear = palette.premultiplied ? 0 : reduce(&edges, spare, palette.colors);
    palette.clear += palette.clear == 0;
    palette.count =
        palette.clear + reduce(&visible, most - palette.clear, palette.colors + palette.clear);
    for (uint32_t i = 0; i < palette.count; i++) {
        const uint32_t color = palette.colors[i] & (i < palette.clear ? 0xffffffU : UINT32_MAX);
        palette.colors[i] = palette.premultiplied ? pixel_premultiply(color) : color;
    }
    ARRAY_FREE(&visible.colors);
    ARRAY_FREE(&edges.colors);
    return palette;
}

// How unlike two premultiplied colours look, over black and over white together.
static int32_t distance(uint32_t a, uint32_t b) {
    const int32_t alpha = (int32_t)(a >> 24) - (int32_t)(b >> 24);
    int32_t sum = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const int32_t level = (int32_t)(a >> shift & 255) - (int32_t)(b >> shift & 255);
        sum += level * level + (level - alpha) * (level - alpha);
    }
    return sum;
}

// Transparent texels are compared by their colour alone.
static uint32_t as_seen(const SheetPalette *palette, uint32_t color) {
    return palette->premultiplied || color >> 24 == 0 ? color : pixel_premultiply(color);
}

static uint8_t nearest(const SheetPalette *palette, const uint32_t *seen, uint32_t color) {
    const bool clear = color >> 24 == 0;
    const uint32_t wanted = as_seen(palette, color);
    uint32_t best = 0;
    int32_t least = clear ? INT32_MAX : distance(wanted, 0);
    for (uint32_t i = clear ? 0 : palette->clear; i < (clear ? palette->clear : palette->count);
         i++) {
        const int32_t apart = distance(wanted, seen[i]);
        if (apart < least) {
            least = apart;
            best = i;
        }
    }
    // A texel that is too faint for any visible entry still lends its colour to its neighbours.
    return clear || best >= palette->clear ? (uint8_t)best
                                           : nearest(palette, seen, color & 0xffffffU);
}

uint8_t *sheet_palette_map(const SheetPalette *palette, const Picture *texels) {
    uint32_t seen[SHEET_PALETTE_MOST] = {0};
    for (uint32_t i = 0; i < palette->count; i++) {
        seen[i] = as_seen(palette, palette->colors[i]);
    }
    struct Memo {
        uint32_t color;
        uint8_t index;
        bool known;
    } *memos = mem_alloc(MEMO_SIZE, sizeof *memos);
    const size_t count = (size_t)texels->width * (size_t)texels->height;
    uint8_t *indices = mem_alloc(count, 1);
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = texels->pixels[i];
        struct Memo *memo = &memos[hash_mix(0, color) % MEMO_SIZE];
        if (!memo->known || memo->color != color) {
            *memo = (struct Memo){color, nearest(palette, seen, color), true};
        }
        indices[i] = memo->index;
    }
    mem_free(memos);
    return indices;
}
