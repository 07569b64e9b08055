// Finds things by name: a hash index, and the nearest name to a misspelt one.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

// All zeros is empty. It borrows its names.
typedef struct NameIndex {
    struct NameSlot *slots;
    size_t count, capacity;
} NameIndex;

bool names_find(const NameIndex *index, const char *name, size_t *value);
// Replaces the value of a name that is there already.
void names_put(NameIndex *index, const char *name, size_t value);
void names_free(NameIndex *index);

// Start with {.word = ...} and offer each candidate; `best` stays NULL unless one is close.
typedef struct Suggestion {
    const char *word;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
// "; did you mean 'best'?", or "".
const char *suggestion_text(Arena *arena, const Suggestion *suggestion);

// The names that lead the rows of any table.
typedef struct NameList {
    const void *rows;
    size_t count, stride;
} NameList;

#define NAME_LIST(array)                                                                           \
    { (array), COUNT_OF(array), sizeof(__typeof__((array)[0])) }

const char *name_list_at(NameList list, size_t index);
// The row that `word` names, in any letter case, or else the count.
size_t name_list_find(NameList list, const char *word);
void suggestion_offer_all(Suggestion *suggestion, NameList list);
// "a, b or c", with `quote` on both sides of each.
const char *name_list_text(Arena *arena, NameList list, const char *quote);
