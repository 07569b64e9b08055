// 64-bit hashes: of simulation state, and as randomness that needs no generator.
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    uint64_t x = (hash ^ (hash >> 29)) * 0xd6e8feb86659fd93U + value + 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

// From 0 up to, but not including, 1.
static inline double hash_unit(uint64_t hash) {
    return (double)(hash >> 11) * 0x1p-53;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);
