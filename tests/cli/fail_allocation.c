// For LD_PRELOAD. Fails the allocation whose number is FAIL_AT; with 0, prints how many there were.
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");

static atomic_long made;
static long doomed = -1;

__attribute__((constructor)) static void start(void) {
    const char *number = getenv("FAIL_AT");
    made = 0;
    doomed = number ? strtol(number, NULL, 10) : -1;
}

__attribute__((destructor)) static void report(void) {
    if (doomed == 0) {
        printf("%ld\n", (long)made);
    }
}

static bool fails(void) {
    if (++made != doomed) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return fails() ? NULL : libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return fails() ? NULL : libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return fails() ? NULL : libc_realloc(ptr, size);
}
