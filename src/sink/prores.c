#include "sink/prores.h"

#include <libavutil/intreadwrite.h>

// Places in a frame, and the least sizes of its headers, in bytes.
enum { HEADER = 8, VERSION = 11, WIDTH = 16, ALPHA_TYPE = 25, FRAME_HEADER_END = 28 };
enum { PICTURE_HEADER_SIZE = 8, SLICE_HEADER_SIZE = 8 };
enum { ALPHA_16_BITS = 2, MACROBLOCK = 16 };

typedef struct Bits {
    const uint8_t *bytes;
    size_t size, position; // in bytes, and in bits
} Bits;

// Up to 16 of them. Past the end they are zeros.
static uint32_t take(Bits *bits, uint32_t count) {
    uint32_t window = 0;
    for (size_t i = bits->position / 8; i < bits->position / 8 + 3; i++) {
        window = window << 8 | (i < bits->size ? bits->bytes[i] : 0U);
    }
    const uint32_t unread = 24 - (uint32_t)(bits->position % 8);
    bits->position += count;
    return window >> (unread - count) & ((1U << count) - 1);
}

// Alpha is pairs of a difference and the length of its run. This stops before the last run's code
// if that run has one pixel, and then returns true.
static bool seek_lone_last_pixel(Bits *bits, int32_t pixels) {
    while (pixels > 0) {
        const size_t difference = take(bits, 1) ? 16 : 7;
        bits->position += difference;
        if (pixels == 1) {
            return true;
        }
        uint32_t repeats = 0;
        if (!take(bits, 1)) {
            repeats = take(bits, 4);
            repeats = repeats > 0 ? repeats : take(bits, 11);
        }
        pixels -= 1 + (int32_t)repeats;
    }
    return false;
}

static bool append_slice(const uint8_t *slice, size_t size, int32_t macroblocks, Bytes *whole) {
    if (size < SLICE_HEADER_SIZE) {
        return false;
    }
    // Alpha follows the header and the three planes of colour, whose sizes that gives.
    const size_t alpha =
        (size_t)(slice[0] >> 3) + AV_RB16(slice + 2) + AV_RB16(slice + 4) + AV_RB16(slice + 6);
    if (alpha < SLICE_HEADER_SIZE) {
        return false;
    }
    Bits bits = {slice, size, 8 * alpha};
    const bool lone = seek_lone_last_pixel(&bits, macroblocks * MACROBLOCK * MACROBLOCK);
    if (bits.position > 8 * size) {
        return false;
    }
    const size_t start = whole->count;
    bytes_append(whole, slice, size);
    if (lone) {
        if (bits.position == 8 * size) {
            ARRAY_PUSH(whole, 0);
        }
        // The code of a run of one is a single 1.
        whole->items[start + bits.position / 8] |= (uint8_t)(0x80 >> bits.position % 8);
    }
    return whole->count - start <= UINT16_MAX;
}

bool prores_conform(const uint8_t *frame, size_t size, Bytes *whole) {
    if (size < FRAME_HEADER_END || (frame[ALPHA_TYPE] & 15) != ALPHA_16_BITS) {
        return false;
    }
    const size_t picture = HEADER + (size_t)AV_RB16(frame + HEADER);
    if (picture < FRAME_HEADER_END || picture + PICTURE_HEADER_SIZE > size ||
        frame[picture] >> 3 != PICTURE_HEADER_SIZE) {
        return false;
    }
    const int32_t columns = (AV_RB16(frame + WIDTH) + MACROBLOCK - 1) / MACROBLOCK;
    const int32_t rows = (AV_RB16(frame + WIDTH + 2) + MACROBLOCK - 1) / MACROBLOCK;
    // A row ends in slices that halve in width until they fit. The header's own count of slices is
    // no use, because a large picture overflows it.
    const int32_t widest = 1 << (frame[picture + 7] >> 4 & 3);
    const int32_t across = columns / widest + __builtin_popcount((uint32_t)(columns % widest));
    const size_t table = picture + PICTURE_HEADER_SIZE;
    const size_t table_end = table + 2 * (size_t)across * (size_t)rows;
    if (table_end > size) {
        return false;
    }
    whole->count = 0;
    bytes_append(whole, frame, table_end);
    size_t next = table_end;
    int32_t column = 0;
    for (size_t entry = table; entry < table_end; entry += 2) {
        int32_t macroblocks = widest;
        while (macroblocks > columns - column) {
            macroblocks /= 2;
        }
        const size_t given = AV_RB16(frame + entry), start = whole->count;
        if (given > size - next || !append_slice(frame + next, given, macroblocks, whole)) {
            return false;
        }
        AV_WB16(whole->items + entry, (uint16_t)(whole->count - start));
        next += given;
        column = column + macroblocks < columns ? column + macroblocks : 0;
    }
    AV_WB32(whole->items, (uint32_t)whole->count);
    AV_WB32(whole->items + picture + 1, (uint32_t)(whole->count - picture));
    whole->items[VERSION] = 1;
    whole->items[ALPHA_TYPE] = ALPHA_16_BITS;
    return next == size;
}
