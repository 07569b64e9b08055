// Stands in front of the C library's allocator, so that running out of memory inside a library ends
// as it does in our own code. Left to themselves, some crash and some silently skip their drawing.
// Only the program links this. A sanitizer has its own stand-ins.
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

// Before 2.34, dlsym() itself allocates.
#if !defined(SANITIZED) && defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)

typedef void Function(void);

static Function *find(_Atomic(Function *) *known, const char *name) {
    Function *function = atomic_load_explicit(known, memory_order_relaxed);
    if (!function) {
        const void *address = dlsym(RTLD_NEXT, name);
        memcpy(&function, &address, sizeof function);
        atomic_store_explicit(known, function, memory_order_relaxed);
    }
    return function;
}

#define NEXT(name) ((__typeof__(name) *)find(&known, #name))

static void *checked(void *block, size_t size) {
    if (!block && size > 0 && errno == ENOMEM) {
        mem_exhausted();
    }
    return block;
}

void *malloc(size_t size) {
    static _Atomic(Function *) known;
    return checked(NEXT(malloc)(size), size);
}

void *calloc(size_t nmemb, size_t size) {
    static _Atomic(Function *) known;
    return checked(NEXT(calloc)(nmemb, size), size);
}

void *realloc(void *ptr, size_t size) {
    static _Atomic(Function *) known;
    return checked(NEXT(realloc)(ptr, size), size);
}

void *memalign(size_t alignment, size_t size) {
    static _Atomic(Function *) known;
    return checked(NEXT(memalign)(alignment, size), size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size) {
    static _Atomic(Function *) known;
    const int cause = NEXT(posix_memalign)(memptr, alignment, size);
    if (cause == ENOMEM) {
        mem_exhausted();
    }
    return cause;
}

#endif
