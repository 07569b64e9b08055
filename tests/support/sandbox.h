// A temporary folder for each test, and running programs in it.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "support/check.h"

// The test runs with a new, empty folder as its current one. All that these functions return is
// freed, and the folder removed, when it ends.
#define sandbox_test(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, sandbox_enter, sandbox_leave)
int sandbox_enter(void **state);
int sandbox_leave(void **state);

void *sandbox_alloc(size_t size);
const char *sandbox_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void sandbox_write(const char *path, const char *text);
// With a NUL after it. `size` may be NULL.
const char *sandbox_read(const char *path, size_t *size);
bool sandbox_exists(const char *path);
// A folder's entries, hidden ones too, sorted and joined by spaces.
const char *sandbox_list(const char *folder);
void assert_same_file(const char *a, const char *b);

typedef struct Outcome {
    int status; // minus the signal's number, if one ended it
    const char *out, *err;
    size_t out_size;
} Outcome;

// A command line for sh. PROGRAM's folder leads PATH, so `pourtrait` is the one under test.
Outcome sandbox_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The same, and the test fails, showing stderr, unless the exit status is `status`.
Outcome sandbox_expect(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

// One command that runs on while the test signals it.
typedef struct Process {
    pid_t id;
    int out, err;
} Process;

Process sandbox_start(const char *command);
// What it has printed on stderr so far.
const char *sandbox_errors(Process process);
Outcome sandbox_wait(Process process);

// Waits for a condition, and fails the test after a minute.
#define sandbox_until(condition)                                                                   \
    for (int naps = 0; !(condition); naps++) {                                                     \
        sandbox_nap(naps, #condition);                                                             \
    }
void sandbox_nap(int naps, const char *condition);
