// Hints for error messages: the mistakes that people and their editors make in YAML.
#pragma once

#include "keys/node.h"

// Why a value that was refused looks as it does, as "; ...", or "" if no hint explains it.
const char *hint_for_value(const Node *node);
// Looks for the cause of a syntax error between two lines, and moves `span` to it. NULL if none.
const char *hint_in_lines(Span *span, uint32_t first_line);
// Likewise for slips that YAML takes for the start of a long text, and stumbles over lines later.
const char *hint_in_earlier_lines(Span *span, uint32_t first_line);
// Between { } or [ ], YAML cuts `rgb(1,2,3)` and `1,5` at their commas. Joins them again.
void hints_join_commas(Arena *arena, NodeKind kind, Nodes *items);
