// The kernels four lanes at a time. plain.c says what each operation means.
#include "sim/particles/kernels/kernels.h"

#if defined(__aarch64__)
#include <arm_neon.h>

#define KERNEL static inline __attribute__((always_inline))
#define KERNELS_NAME "neon"
enum { WIDTH = 4 };
typedef float Lanes __attribute__((vector_size(16)));
typedef int32_t Mask __attribute__((vector_size(16)));

KERNEL Lanes lanes_of(float value) {
    return vdupq_n_f32(value);
}

KERNEL Lanes lanes_load(const float *from) {
    return vld1q_f32(from);
}

KERNEL void lanes_store(float *to, Lanes value) {
    vst1q_f32(to, value);
}

KERNEL Lanes lanes_select(Mask mask, Lanes yes, Lanes no) {
    return vbslq_f32((uint32x4_t)mask, yes, no);
}

// NEON's own minimum and maximum treat zeros and NaN differently from C's comparisons.
KERNEL Lanes lanes_min(Lanes a, Lanes b) {
    return lanes_select(a < b, a, b);
}

KERNEL Lanes lanes_max(Lanes a, Lanes b) {
    return lanes_select(a > b, a, b);
}

KERNEL Lanes lanes_sqrt(Lanes a) {
    return vsqrtq_f32(a);
}

KERNEL uint32_t lanes_bits(Mask mask) {
    return vaddvq_u32((uint32x4_t)(mask & (Mask){1, 2, 4, 8}));
}

KERNEL Lanes lanes_shifted(Lanes before, Lanes now) {
    return vextq_f32(before, now, 3);
}

KERNEL Lanes lanes_pair_sums(Lanes first, Lanes second) {
    return vpaddq_f32(first, second);
}

KERNEL Lanes lanes_doubled(const float *from) {
    return (Lanes){from[0], from[0], from[1], from[1]};
}

KERNEL void transpose(const Lanes in[4], Lanes out[4]) {
    const Lanes low02 = vzip1q_f32(in[0], in[2]);
    const Lanes high02 = vzip2q_f32(in[0], in[2]);
    const Lanes low13 = vzip1q_f32(in[1], in[3]);
    const Lanes high13 = vzip2q_f32(in[1], in[3]);
    out[0] = vzip1q_f32(low02, low13);
    out[1] = vzip2q_f32(low02, low13);
    out[2] = vzip1q_f32(high02, high13);
    out[3] = vzip2q_f32(high02, high13);
}

KERNEL void lanes_read(const Motion *const from[WIDTH], Lanes fields[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        Lanes rows[4];
        for (size_t i = 0; i < 4; i++) {
            rows[i] = lanes_load((const float *)from[i] + half);
        }
        transpose(rows, fields + half);
    }
}

KERNEL void lanes_write(Motion *const to[WIDTH], const Lanes fields[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        Lanes rows[4];
        transpose(fields + half, rows);
        for (size_t i = 0; i < 4; i++) {
            lanes_store((float *)to[i] + half, rows[i]);
        }
    }
}

#include "sim/particles/kernels/table.h"

const Kernels *kernels_neon(void) {
    return &table;
}

#else

const Kernels *kernels_neon(void) {
    return NULL;
}

#endif
