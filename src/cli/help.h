// The tables of commands and options, written out for people.
#pragma once

#include "base/text.h"
#include "cli/command.h"

void help_program(Text *out);
void help_command(const Command *command, Text *out);
void help_manual_page(Text *out);
