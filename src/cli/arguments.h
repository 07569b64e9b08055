// Reads a command line by the tables.
#pragma once

#include "cli/command.h"

// `words` follow the command's name. Free `arguments` whatever the result.
bool arguments_parse(const Command *command, char *const *words, size_t count, Arguments *arguments,
                     Error *error);
void arguments_free(Arguments *arguments);

bool arguments_has(const Arguments *arguments, OptionId option);
// The last that was given, or NULL.
const char *arguments_value(const Arguments *arguments, OptionId option);
// Leaves `value` as it is if the option was not given.
bool arguments_integer(const Arguments *arguments, OptionId option, int32_t lowest, int32_t highest,
                       int32_t *value, Error *error);
// Every value, split at commas and trimmed. The list lives in the arena.
Words arguments_list(const Arguments *arguments, OptionId option, Arena *arena);
