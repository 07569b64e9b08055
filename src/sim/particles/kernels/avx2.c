// The kernels eight lanes at a time. plain.c says what each operation means.
#include "sim/particles/kernels/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx2"), always_inline))
#define KERNELS_NAME "avx2"
enum { WIDTH = 8 };
typedef float Lanes __attribute__((vector_size(32)));
typedef int32_t Mask __attribute__((vector_size(32)));

KERNEL Lanes lanes_of(float value) {
    return _mm256_set1_ps(value);
}

KERNEL Lanes lanes_load(const float *from) {
    return _mm256_loadu_ps(from);
}

KERNEL void lanes_store(float *to, Lanes value) {
    _mm256_storeu_ps(to, value);
}

KERNEL Lanes lanes_select(Mask mask, Lanes yes, Lanes no) {
    return (Lanes)(((Mask)yes & mask) | ((Mask)no & ~mask));
}

KERNEL Lanes lanes_min(Lanes a, Lanes b) {
    return _mm256_min_ps(a, b);
}

KERNEL Lanes lanes_max(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}

KERNEL Lanes lanes_sqrt(Lanes a) {
    return _mm256_sqrt_ps(a);
}

KERNEL uint32_t lanes_bits(Mask mask) {
    return (uint32_t)_mm256_movemask_ps((Lanes)mask);
}

KERNEL Lanes lanes_shifted(Lanes before, Lanes now) {
    return _mm256_permutevar8x32_ps(_mm256_blend_ps(now, before, 0x80),
                                    _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
}

KERNEL Lanes lanes_pair_sums(Lanes first, Lanes second) {
    return _mm256_permutevar8x32_ps(_mm256_hadd_ps(first, second),
                                    _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7));
}

KERNEL Lanes lanes_doubled(const float *from) {
    return _mm256_permutevar8x32_ps(_mm256_castps128_ps256(_mm_loadu_ps(from)),
                                    _mm256_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3));
}

// Transposes the four by four block in each half.
KERNEL void transpose(const Lanes in[4], Lanes out[4]) {
    const Lanes low01 = _mm256_unpacklo_ps(in[0], in[1]);
    const Lanes high01 = _mm256_unpackhi_ps(in[0], in[1]);
    const Lanes low23 = _mm256_unpacklo_ps(in[2], in[3]);
    const Lanes high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

KERNEL void lanes_read(const Motion *const from[WIDTH], Lanes fields[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        Lanes rows[4];
        for (size_t i = 0; i < 4; i++) {
            rows[i] = _mm256_loadu2_m128((const float *)from[i + 4] + half,
                                         (const float *)from[i] + half);
        }
        transpose(rows, fields + half);
    }
}

KERNEL void lanes_write(Motion *const to[WIDTH], const Lanes fields[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        Lanes rows[4];
        transpose(fields + half, rows);
        for (size_t i = 0; i < 4; i++) {
            _mm256_storeu2_m128((float *)to[i + 4] + half, (float *)to[i] + half, rows[i]);
        }
    }
}

#include "sim/particles/kernels/table.h"

const Kernels *kernels_avx2(void) {
    return __builtin_cpu_supports("avx2") ? &table : NULL;
}

#else

const Kernels *kernels_avx2(void) {
    return NULL;
}

#endif
