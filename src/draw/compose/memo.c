#include "draw/compose/memo.h"

MemoEntry *memo_entry(Memo *memo, uint64_t key) {
    MemoEntry **link = &memo->buckets[key % MEMO_BUCKETS];
    while (*link && (*link)->key != key) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = mem_alloc(1, sizeof **link);
        (*link)->key = key;
    }
    (*link)->asked = true;
    return *link;
}

void memo_sweep(Memo *memo) {
    for (size_t i = 0; i < MEMO_BUCKETS; i++) {
        for (MemoEntry **link = &memo->buckets[i]; *link;) {
            MemoEntry *entry = *link;
            if (entry->asked) {
                entry->asked = false;
                link = &entry->next;
            } else {
                *link = entry->next;
                arena_free(&entry->arena);
                mem_free(entry);
            }
        }
    }
}
