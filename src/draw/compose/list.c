#include "draw/compose/list.h"

void list_end_frame(DrawList *list) {
    for (size_t i = 0; i < list->blocks.count; i++) {
        mem_free(list->blocks.items[i]);
    }
    list->items.count = list->blocks.count = 0;
    intern_sweep(&list->shapes);
    memo_sweep(&list->memo);
}

void list_free(DrawList *list) {
    list_end_frame(list);
    memo_sweep(&list->memo);
    ARRAY_FREE(&list->items);
    ARRAY_FREE(&list->blocks);
    intern_free(&list->shapes);
}
