#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *soname, const LibrarySymbol *symbols, size_t count, Error *error) {
    void *library = dlopen(soname, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        return error_set(error, ERROR_SYSTEM, "cannot load %s: %s", soname, dlerror());
    }
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address) {
            return error_set(error, ERROR_SYSTEM, "%s lacks %s", soname, symbols[i].name);
        }
        memcpy(symbols[i].pointer, &address, sizeof address);
    }
    return true;
}
