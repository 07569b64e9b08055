#include "support/sandbox.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

static Arena arena;
static char *folder_path;
static pid_t running; // ended with the test, should that fail before it waits

int sandbox_enter(void **state) {
    const char *base = getenv("TMPDIR");
    folder_path = arena_format(&arena, "%s/pourtrait-test-XXXXXX", base ? base : "/tmp");
    return mkdtemp(folder_path) ? chdir(folder_path) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    return remove(path);
}

int sandbox_leave(void **state) {
    if (running > 0) {
        kill(running, SIGKILL);
        waitpid(running, NULL, 0);
        running = 0;
    }
    const int result = chdir("/") || nftw(folder_path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&arena);
    return result;
}

void *sandbox_alloc(size_t size) {
    return arena_alloc(&arena, size, 1);
}

static const char *kept(Text *text) {
    const char *copy = arena_format(&arena, "%s", text->items ? text->items : "");
    ARRAY_FREE(text);
    return copy;
}

#define FORMATTED(name, format)                                                                    \
    Text formatted = {0};                                                                          \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    text_vformat(&formatted, format, arguments);                                                   \
    va_end(arguments);                                                                             \
    const char *const name = kept(&formatted)

const char *sandbox_format(const char *format, ...) {
    FORMATTED(text, format);
    return text;
}

void sandbox_write(const char *path, const char *text) {
    Error error;
    if (!file_write(path, text, strlen(text), &error)) {
        fail_msg("%s", error.message);
    }
}

const char *sandbox_read(const char *path, size_t *size) {
    Bytes bytes = {0};
    Error error;
    if (!file_read(path, SIZE_MAX, &bytes, &error)) {
        fail_msg("%s", error.message);
    }
    if (size) {
        *size = bytes.count;
    }
    const char *copy = arena_copy(&arena, bytes.items, bytes.count + 1, 1);
    ARRAY_FREE(&bytes);
    return copy;
}

bool sandbox_exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char *sandbox_list(const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    Text list = {0};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            text_format(&list, "%s%s", list.count ? " " : "", name);
        }
        free(entries[i]);
    }
    free(entries);
    return kept(&list);
}

void assert_same_file(const char *a, const char *b) {
    size_t a_size = 0;
    size_t b_size = 0;
    const char *a_bytes = sandbox_read(a, &a_size);
    const char *b_bytes = sandbox_read(b, &b_size);
    if (a_size != b_size || memcmp(a_bytes, b_bytes, a_size) != 0) {
        fail_msg("%s and %s differ", a, b);
    }
}

static Process start_shell(const char *command) {
    const char *program = PROGRAM;
    const int folder_length = (int)(strrchr(program, '/') - program);
    const char *path = sandbox_format("%.*s:%s", folder_length, program, getenv("PATH"));
    Process process = {.out = memfd_create("out", MFD_CLOEXEC),
                       .err = memfd_create("err", MFD_CLOEXEC)};
    process.id = fork();
    assert_true(process.id >= 0);
    if (process.id == 0) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(process.out, STDOUT_FILENO);
        dup2(process.err, STDERR_FILENO);
        setenv("PATH", path, 1);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return process;
}

Process sandbox_start(const char *command) {
    const Process process = start_shell(sandbox_format("exec %s", command));
    running = process.id;
    return process;
}

static const char *captured(int descriptor, size_t *size) {
    struct stat status;
    assert_int_equal(fstat(descriptor, &status), 0);
    char *text = arena_alloc(&arena, (size_t)status.st_size + 1, 1);
    assert_int_equal(pread(descriptor, text, (size_t)status.st_size, 0), status.st_size);
    if (size) {
        *size = (size_t)status.st_size;
    }
    return text;
}

const char *sandbox_errors(Process process) {
    return captured(process.err, NULL);
}

Outcome sandbox_wait(Process process) {
    int status = 0;
    assert_int_equal(waitpid(process.id, &status, 0), process.id);
    running = running == process.id ? 0 : running;
    Outcome outcome = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                       .err = sandbox_errors(process)};
    outcome.out = captured(process.out, &outcome.out_size);
    close(process.out);
    close(process.err);
    return outcome;
}

Outcome sandbox_shell(const char *format, ...) {
    FORMATTED(command, format);
    return sandbox_wait(start_shell(command));
}

Outcome sandbox_expect(int status, const char *format, ...) {
    FORMATTED(command, format);
    const Outcome outcome = sandbox_wait(start_shell(command));
    if (outcome.status != status) {
        fail_msg("`%s` ended with %d, not %d:\n%s", command, outcome.status, status, outcome.err);
    }
    return outcome;
}

void sandbox_nap(int naps, const char *condition) {
    if (naps > 6000) {
        fail_msg("waited in vain for %s", condition);
    }
    usleep(10000);
}
