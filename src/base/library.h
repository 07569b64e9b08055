// Shared libraries that are loaded when first needed. Linking FFmpeg or librsvg, with the dozens of
// libraries behind them, would slow the start of every command.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct LibrarySymbol {
    const char *name;
    void *pointer; // the address of the function pointer to set
} LibrarySymbol;

// A struct member with the name and type of a function that the library's header declares.
#define LIBRARY_MEMBER(function) __typeof__(function) *(function);

// Looks in the library and in those that it links. It stays loaded.
bool library_load(const char *soname, const LibrarySymbol *symbols, size_t count, Error *error);
