// Why something could not be done. Errors are returned; only `cli` prints them.
#pragma once

#include <stdbool.h>

typedef enum ErrorKind {
    ERROR_NONE,
    ERROR_INPUT,       // the scene or the command line asks for what cannot be
    ERROR_SYSTEM,      // disk, codec or another resource
    ERROR_INTERRUPTED, // the user stopped it
} ErrorKind;

typedef struct Error {
    ErrorKind kind;
    char message[1024];
} Error;

// Returns false, for `return error_set(...)`.
bool error_set(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
