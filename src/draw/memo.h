// Keeps the first part of an item's drawing, for an item that is drawn afresh only because of
// what comes after.
#pragma once

#include "draw/canvas.h"

typedef struct Memo {
    uint64_t key;
    ARRAY(uint32_t) pixels;
} Memo;

// All zeros is empty.
typedef struct Memos {
    ARRAY(Memo) slots;
    size_t pixels;
} Memos;

// Puts on the cel what was kept in the slot, if that had this `state`, this size and this user
// space. `state` is a hash of all else that the drawing depends on.
bool memo_recall(const Canvas *canvas, uint32_t slot, uint64_t state);
// Keeps what is on the cel, if there is room.
void memo_keep(const Canvas *canvas, uint32_t slot, uint64_t state);
void memos_free(Memos *memos);
