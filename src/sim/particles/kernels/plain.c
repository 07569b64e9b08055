// The kernels one lane at a time, in plain C. This file defines what the other instruction sets do.
#include <math.h>
#include <string.h>

#include "sim/particles/kernels/kernels.h"

#define KERNEL static inline
#define KERNELS_NAME "plain"
enum { WIDTH = 1 };
typedef float Lanes;
typedef int Mask;

KERNEL Lanes lanes_of(float value) {
    return value;
}

KERNEL Lanes lanes_load(const float *from) {
    return *from;
}

KERNEL void lanes_store(float *to, Lanes value) {
    *to = value;
}

KERNEL Lanes lanes_select(Mask mask, Lanes yes, Lanes no) {
    return mask ? yes : no;
}

KERNEL Lanes lanes_min(Lanes a, Lanes b) {
    return a < b ? a : b;
}

KERNEL Lanes lanes_max(Lanes a, Lanes b) {
    return a > b ? a : b;
}

KERNEL Lanes lanes_sqrt(Lanes a) {
    return sqrtf(a);
}

// One bit for each lane.
KERNEL uint32_t lanes_bits(Mask mask) {
    return mask ? 1 : 0;
}

// Each lane takes the value of the one to its left, and the first the last of `before`.
KERNEL Lanes lanes_shifted(Lanes before, Lanes now) {
    (void)now;
    return before;
}

// The sums of neighbouring pairs, in `first` followed by `second`.
KERNEL Lanes lanes_pair_sums(Lanes first, Lanes second) {
    return first + second;
}

// Each float twice.
KERNEL Lanes lanes_doubled(const float *from) {
    return *from;
}

// Each lane takes the eight floats of one particle.
KERNEL void lanes_read(const Motion *const from[WIDTH], Lanes fields[8]) {
    memcpy(fields, from[0], sizeof(Motion));
}

KERNEL void lanes_write(Motion *const to[WIDTH], const Lanes fields[8]) {
    memcpy(to[0], fields, sizeof(Motion));
}

#include "sim/particles/kernels/table.h"

const Kernels *kernels_plain(void) {
    return &table;
}
