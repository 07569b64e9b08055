// For tests that run the program.
#pragma once

#include "support/sandbox.h"

// A sandbox test whose folder starts with s.yaml: 10 frames of 64x48 in the flat style, on #102030.
// Its box `cup` holds 150 ml of red, and tips until it spills; its box `jar` stands by, half blue.
#define cli_test(function) cmocka_unit_test_setup_teardown(function, cli_enter, sandbox_leave)
int cli_enter(void **state);

// The command must exit 2, print `message` on stderr and nothing on stdout, and write nothing.
void cli_refused(const char *arguments, const char *message);
// A whole command line must exit 2, print `message` on stderr, and change no byte below `folder`.
void cli_refused_sparing(const char *folder, const char *command, const char *message);
