#include "sim/particles/grid/strips.h"

#include <string.h>

#include "base/memory.h"

enum { ALIGNMENT = 64, FLOATS_PER_PAGE = 1024, STAGGER = 48 };

void strips_begin(Strips *strips, size_t count) {
    if (count + 2 > strips->capacity) {
        strips->capacity = count + count / 2 + 2;
        strips->keys = mem_resize(strips->keys, strips->capacity, sizeof *strips->keys);
        strips->up = mem_resize(strips->up, strips->capacity, sizeof *strips->up);
        strips->down = mem_resize(strips->down, strips->capacity, sizeof *strips->down);
    }
    strips->count = 0;
    strips->keys[0] = 0;
}

void strips_finish(Strips *strips) {
    const StripKey *keys = strips->keys;
    strips->keys[strips->count + 1] = UINT64_MAX;
    memset(strips->up, 0, (strips->count + 2) * sizeof *strips->up);
    memset(strips->down, 0, (strips->count + 2) * sizeof *strips->down);
    for (uint32_t strip = 1, above = 1; strip <= strips->count; strip++) {
        while (keys[above] < keys[strip] + STRIP_ROW) {
            above++;
        }
        if (keys[above] == keys[strip] + STRIP_ROW) {
            strips->up[strip] = above;
            strips->down[above++] = strip;
        }
    }
}

void strips_free(Strips *strips) {
    mem_free(strips->keys);
    mem_free(strips->up);
    mem_free(strips->down);
    *strips = (Strips){0};
}

// Arrays that start at the same place in a page would all compete for one set of the cache.
static size_t stride_for(size_t strips) {
    const size_t floats = (strips + 4) * STRIP;
    return (floats + FLOATS_PER_PAGE - 1) / FLOATS_PER_PAGE * FLOATS_PER_PAGE + STAGGER;
}

void planes_fit(Planes *planes, size_t strips, float **const arrays[], size_t count) {
    if (!planes->block || strips > planes->capacity) {
        mem_free(planes->block);
        planes->capacity = strips + strips / 4;
        planes->block = mem_alloc(stride_for(planes->capacity) * count + ALIGNMENT, sizeof(float));
    }
    const size_t slack = (ALIGNMENT - (uintptr_t)planes->block % ALIGNMENT) / sizeof(float);
    for (size_t i = 0; i < count; i++) {
        float *array = planes->block + slack + i * stride_for(planes->capacity) + STRIP;
        memset(array + (strips + 1) * STRIP, 0, STRIP * sizeof(float));
        *arrays[i] = array;
    }
}

void planes_free(Planes *planes) {
    mem_free(planes->block);
    *planes = (Planes){0};
}
