/* Counter-based random numbers: Philox4x32-10 (Salmon et al., 2011). A draw is a function of the
 * seed and of what it is for, so it does not matter who computes it or when. Compiles as C and as
 * OpenCL C. */
#ifndef COMMON_RANDOM_H
#define COMMON_RANDOM_H

#include "sched/layout.h"

typedef struct sched_random {
    uint64_t first;
    uint64_t second;
} sched_random;

static inline sched_random sched_random_at(uint64_t seed, uint64_t index, uint32_t round,
                                           uint32_t stream)
{
    uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    uint32_t words[] = {(uint32_t)index, (uint32_t)(index >> 32), round, stream};
#pragma GCC unroll 10
    for (int i = 0; i < 10; i++) {
        const uint64_t a = (uint64_t)words[0] * 0xD2511F53U;
        const uint64_t b = (uint64_t)words[2] * 0xCD9E8D57U;
        words[0] = (uint32_t)(b >> 32) ^ words[1] ^ key[0];
        words[1] = (uint32_t)b;
        words[2] = (uint32_t)(a >> 32) ^ words[3] ^ key[1];
        words[3] = (uint32_t)a;
        key[0] += 0x9E3779B9U;
        key[1] += 0xBB67AE85U;
    }
    return (sched_random){(uint64_t)words[1] << 32 | words[0], (uint64_t)words[3] << 32 | words[2]};
}

/* The upper half of the 128-bit product. */
static inline uint64_t sched_multiply_high(uint64_t a, uint64_t b)
{
#if defined(__SIZEOF_INT128__) && (!defined(__OPENCL_VERSION__) || defined(__x86_64__))
    return (uint64_t)((unsigned __int128)a * b >> 64);
#elif defined(__OPENCL_VERSION__)
    return mul_hi(a, b);
#else
    const uint64_t low = (a >> 32) * (uint32_t)b + ((a & UINT32_MAX) * (uint32_t)b >> 32);
    const uint64_t middle = (a & UINT32_MAX) * (b >> 32) + (uint32_t)low;
    return (a >> 32) * (b >> 32) + (low >> 32) + (middle >> 32);
#endif
}

/* Turns 64 random bits into a number below `bound`. */
static inline uint64_t sched_random_below(uint64_t bits, uint64_t bound)
{
    return sched_multiply_high(bits, bound);
}

#endif
