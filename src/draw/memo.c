#include "draw/memo.h"

#include <string.h>

#include "base/hash.h"

enum { MOST_PIXELS = 4 << 20 };

static uint64_t key_of(const Canvas *canvas, Picture sheet, uint64_t state) {
    cairo_matrix_t matrix;
    cairo_get_matrix(canvas->cairo, &matrix);
    const uint64_t size = hash_mix((uint64_t)sheet.width, (uint64_t)sheet.height);
    return hash_bytes(hash_mix(state, size), &matrix, sizeof matrix);
}

bool memo_recall(const Canvas *canvas, uint32_t slot, uint64_t state) {
    const Memos *memos = canvas->memos;
    const Picture sheet = canvas_sheet(canvas);
    const Memo *memo = slot < memos->slots.count ? &memos->slots.items[slot] : NULL;
    if (!memo || memo->pixels.count == 0 || memo->key != key_of(canvas, sheet, state)) {
        return false;
    }
    memcpy(sheet.pixels, memo->pixels.items, memo->pixels.count * sizeof *sheet.pixels);
    return true;
}

void memo_keep(const Canvas *canvas, uint32_t slot, uint64_t state) {
    Memos *memos = canvas->memos;
    while (memos->slots.count <= slot) {
        ARRAY_PUSH(&memos->slots, (Memo){0});
    }
    Memo *memo = &memos->slots.items[slot];
    const Picture sheet = canvas_sheet(canvas);
    const size_t area = (size_t)sheet.width * (size_t)sheet.height;
    memos->pixels -= memo->pixels.count;
    if (memos->pixels + area > MOST_PIXELS) {
        ARRAY_FREE(&memo->pixels);
        return;
    }
    memos->pixels += area;
    memo->key = key_of(canvas, sheet, state);
    ARRAY_RESIZE(&memo->pixels, area);
    memcpy(memo->pixels.items, sheet.pixels, area * sizeof *sheet.pixels);
}

void memos_free(Memos *memos) {
    for (size_t i = 0; i < memos->slots.count; i++) {
        ARRAY_FREE(&memos->slots.items[i].pixels);
    }
    ARRAY_FREE(&memos->slots);
}
