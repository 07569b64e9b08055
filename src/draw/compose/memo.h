// Keeps what is slow to work out for as long as every frame asks for it.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

enum { MEMO_BUCKETS = 512 };

typedef struct MemoEntry {
    uint64_t key;      // a hash of all that its value follows from
    const void *value; // NULL until its first user sets it
    Arena arena;       // for that value
    bool asked;
    struct MemoEntry *next;
} MemoEntry;

// All zeros is empty.
typedef struct Memo {
    MemoEntry *buckets[MEMO_BUCKETS];
} Memo;

// Finds it, or adds it.
MemoEntry *memo_entry(Memo *memo, uint64_t key);
// Frees the entries that were not asked for since the sweep before.
void memo_sweep(Memo *memo);
