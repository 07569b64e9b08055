// Puts a file from src/ into the program. CMakeLists.txt lists the sources that do so.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Declares `name` as an array of the file's bytes, with no NUL after them.
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n.balign 8\n" #name ": .incbin \"" POURTRAIT_SOURCES "/" file    \
            "\"\n" #name "_end:\n.popsection\n");                                                  \
    extern const char(name)[] __attribute__((visibility("hidden")));                               \
    extern const char name##_end[] __attribute__((visibility("hidden")))

#define EMBEDDED_SIZE(name) ((size_t)((uintptr_t)name##_end - (uintptr_t)(name)))
