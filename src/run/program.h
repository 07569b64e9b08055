// Which program this is, for whatever it stores and later trusts.
#pragma once

#include <stdint.h>

typedef struct ProgramPart {
    const char *name, *version;
} ProgramPart;

enum { PROGRAM_PART_COUNT = 4 };

// The program itself, and then the libraries that draw, as loaded now.
void program_parts(ProgramPart parts[PROGRAM_PART_COUNT]);

// Of the executable's bytes, so two builds differ even if they have one version number.
uint64_t program_digest(void);
