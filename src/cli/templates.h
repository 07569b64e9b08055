// The starter scenes of `new`. templates.cmake builds each file of templates/ into the program.
#pragma once

#include <stddef.h>

typedef struct Template {
    const char *name;
    const char *text; // its first line is a comment that sums it up
} Template;

extern const Template TEMPLATES[];
extern const size_t TEMPLATE_COUNT;
