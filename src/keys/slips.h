// The slips that people and their editors make in YAML, named so that a message gives the cause.
#pragma once

#include "keys/node.h"

// Why a value that was refused looks as it does, as "; ...", or "" if no slip explains it.
const char *slips_in_value(const Node *node);
// Looks for the cause of a syntax error between two lines, and moves `span` to it. NULL if none.
const char *slips_in_lines(Span *span, uint32_t first_line);
// Likewise for slips that YAML takes for the start of a long text, and stumbles over lines later.
const char *slips_in_earlier_lines(Span *span, uint32_t first_line);
// Between { } or [ ], YAML cuts `rgb(1,2,3)` and `1,5` at their commas. Joins them again.
void slips_join_commas(Arena *arena, NodeKind kind, Nodes *items);
// Rewrites what JSON allows and libyaml does not, tabs and surrogate pairs, moving no token.
void slips_adapt_json(Text *text);
