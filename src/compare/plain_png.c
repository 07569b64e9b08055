#include "compare/plain_png.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>
#include <sys/mman.h>

// A chunk's length, type and checksum take 12 bytes.
enum { SIGNATURE = 8, CHUNK = 12, HEADER = 13, HUGE_PAGE = 2 << 20 };

typedef struct Layout {
    size_t width, height, channels;
    Bytes compressed;
} Layout;

// A pixel's channels, all worked on at once.
typedef int16_t Sums __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

static bool read_header(const uint8_t *header, Layout *layout) {
    layout->width = png_get_uint_32(header);
    layout->height = png_get_uint_32(header + 4);
    layout->channels = header[9] == PNG_COLOR_TYPE_RGBA ? 4 : 3;
    return layout->width - 1 < PLAIN_PNG_LONGEST_SIDE &&
           layout->height - 1 < PLAIN_PNG_LONGEST_SIDE && header[8] == 8 &&
           (header[9] == PNG_COLOR_TYPE_RGB || header[9] == PNG_COLOR_TYPE_RGBA) && !header[10] &&
           !header[11] && !header[12];
}

static bool read_chunks(const Bytes *file, Layout *layout) {
    for (size_t at = SIGNATURE; at + CHUNK <= file->count;) {
        const uint8_t *type = file->items + at + 4, *data = type + 4;
        const size_t length = png_get_uint_32(file->items + at);
        if (length > file->count - at - CHUNK ||
            libdeflate_crc32(0, type, length + 4) != png_get_uint_32(data + length)) {
            return false;
        }
        if (at == SIGNATURE) {
            if (memcmp(type, "IHDR", 4) != 0 || length != HEADER || !read_header(data, layout)) {
                return false;
            }
        } else if (memcmp(type, "IDAT", 4) == 0) {
            bytes_append(&layout->compressed, data, length);
        } else if (type[0] < 'a' || memcmp(type, "tRNS", 4) == 0) {
            return memcmp(type, "IEND", 4) == 0 && layout->compressed.count > 0;
        }
        at += CHUNK + length;
    }
    return false;
}

static Sums magnitude(Sums value) {
    const Sums negative = value >> 15;
    return (value ^ negative) - negative;
}

static Sums paeth(Sums left, Sums above, Sums corner) {
    const Sums to_left = magnitude(above - corner), to_above = magnitude(left - corner);
    const Sums to_corner = magnitude(above - corner + left - corner);
    const Sums not_left = (to_left > to_above) | (to_left > to_corner);
    const Sums not_above = to_above > to_corner;
    return (left & ~not_left) | (not_left & ((above & ~not_above) | (corner & not_above)));
}

static Sums widen(uint32_t pixel) {
    return (Sums)(Halves){pixel | (uint64_t)(pixel >> 8) << 32, 0} & 0xff;
}

static uint32_t narrow(Sums levels) {
    const uint64_t spread = ((Halves)levels)[0];
    return (uint32_t)(spread | spread >> 24);
}

// Filters treat each channel alone, so they can be undone once the channels are in our order.
static bool unfilter(uint8_t filter, uint32_t *row, const uint32_t *above, size_t width,
                     uint32_t opaque) {
    Sums left = {0}, corner = {0};
    for (size_t x = 0; filter != PNG_FILTER_VALUE_NONE && x < width; x++) {
        const Sums up = widen(above[x]);
        const Sums guess = filter == PNG_FILTER_VALUE_PAETH ? paeth(left, up, corner)
                           : filter == PNG_FILTER_VALUE_UP  ? up
                           : filter == PNG_FILTER_VALUE_SUB ? left
                                                            : (left + up) >> 1;
        left = (widen(row[x]) + guess) & 0xff;
        corner = up;
        row[x] = narrow(left) | opaque;
    }
    return filter < PNG_FILTER_VALUE_LAST;
}

// The rows were inflated into the end of the picture's own memory, and spread out from its start.
static bool spread_rows(const Layout *layout, const uint8_t *rows, uint32_t *pixels) {
    const size_t width = layout->width, stride = 1 + width * layout->channels;
    const uint32_t opaque = layout->channels == 3 ? 0xff000000 : 0;
    uint32_t *nothing = mem_alloc(width, sizeof *nothing);
    bool sound = true;
    for (size_t y = 0; y < layout->height && sound; y++, rows += stride) {
        uint32_t *row = pixels + y * width;
        const uint8_t filter = rows[0], *next = rows + 1;
        for (size_t x = 0, step = layout->channels; x < width; x++, next += step) {
            uint32_t stored = 0;
            memcpy(&stored, next, sizeof stored);
            stored = __builtin_bswap32(stored);
            row[x] = stored >> 8 | stored << 24 | opaque;
        }
        sound = unfilter(filter, row, y > 0 ? row - width : nothing, width, opaque);
    }
    mem_free(nothing);
    return sound;
}

// A picture is used once, so faulting in its pages one by one would cost as much as inflating it.
static void *allocate_pixels(size_t size) {
    uint8_t *block = mem_resize(NULL, size, 1);
    const size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size > skipped + HUGE_PAGE) {
        madvise(block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
    return block;
}

static bool inflate_pixels(const Layout *layout, Picture *picture) {
    const size_t size = layout->height * (1 + layout->width * layout->channels);
    const size_t room = layout->height * (1 + layout->width * 4);
    uint32_t *pixels = allocate_pixels(room + 1); // the last of three bytes is read as four
    uint8_t *rows = (uint8_t *)pixels + room - size;
    rows[size] = 0;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) {
        mem_exhausted();
    }
    const bool sound =
        libdeflate_zlib_decompress(inflater, layout->compressed.items, layout->compressed.count,
                                   rows, size, NULL) == LIBDEFLATE_SUCCESS &&
        spread_rows(layout, rows, pixels);
    libdeflate_free_decompressor(inflater);
    *picture = (Picture){(int32_t)layout->width, (int32_t)layout->height, pixels};
    if (!sound) {
        picture_free(picture);
    }
    return sound;
}

bool plain_png_decode(const Bytes *file, Picture *picture) {
    Layout layout = {0};
    const bool decoded = png_sig_cmp(file->items, 0, file->count) == 0 &&
                         read_chunks(file, &layout) && inflate_pixels(&layout, picture);
    ARRAY_FREE(&layout.compressed);
    return decoded;
}
