/* IEEE doubles in integer arithmetic, for the rare case in which a kernel must round exactly as the
 * host does. The numbers are zero, or positive and normal, and so are all results. Such numbers
 * compare as their bits do. Compiles as C and as OpenCL C. */
#ifndef COMMON_SOFT_DOUBLE_H
#define COMMON_SOFT_DOUBLE_H

#include "common/random.h"

typedef uint64_t soft_double; /* The double's bits. */

enum {
    SOFT_FRACTION_BITS = 52,
    SOFT_SPARE_BITS = 63 - SOFT_FRACTION_BITS, /* Below a significand that starts at bit 63. */
    SOFT_BIAS = 1023,
};

static inline int32_t soft_exponent(soft_double x)
{
    return (int32_t)(x >> SOFT_FRACTION_BITS);
}

static inline uint64_t soft_significand(soft_double x)
{
    return x << SOFT_SPARE_BITS | (uint64_t)1 << 63;
}

/* Rounds to the nearest, and a tie to even. `exponent` is the biased one of bit 63. Bit 0 must be
 * set if any lower bits were lost. */
static inline soft_double soft_round(uint64_t bits, int32_t exponent)
{
    if (bits == 0) {
        return 0;
    }
#ifdef __OPENCL_VERSION__
    const int32_t zeros = (int32_t)clz(bits);
#else
    const int32_t zeros = __builtin_clzll(bits);
#endif
    const uint64_t kept = bits << zeros >> SOFT_SPARE_BITS;
    const uint32_t rest = (uint32_t)(bits << zeros) % (1U << SOFT_SPARE_BITS);
    /* The significand's leading bit, and a carry out of it, each add one to the exponent. */
    return ((uint64_t)(exponent - zeros - 1) << SOFT_FRACTION_BITS) + kept +
           (rest + (uint32_t)(kept & 1) > 1U << (SOFT_SPARE_BITS - 1));
}

/* integer * 2^power */
static inline soft_double soft_from_integer(uint64_t integer, int32_t power)
{
    return soft_round(integer, SOFT_BIAS + 63 + power);
}

static inline soft_double soft_multiply(soft_double a, soft_double b)
{
    const uint64_t x = soft_significand(a);
    const uint64_t y = soft_significand(b);
    const uint64_t high = sched_multiply_high(x, y) | (x * y != 0);
    return soft_round(a && b ? high : 0, soft_exponent(a) + soft_exponent(b) - SOFT_BIAS + 1);
}

/* The significand of x in a sum whose bit 62 has this exponent, which is no less than x's. */
static inline uint64_t soft_align(soft_double x, int32_t exponent)
{
    const int32_t distance = exponent - soft_exponent(x) + 1;
    const uint64_t bits = x ? soft_significand(x) : 0;
    return distance < 64 ? bits >> distance | (bits << (64 - distance) != 0) : bits != 0;
}

static inline soft_double soft_add(soft_double a, soft_double b)
{
    const int32_t exponent = soft_exponent(a > b ? a : b);
    return soft_round(soft_align(a, exponent) + soft_align(b, exponent), exponent + 1);
}

static inline soft_double soft_subtract(soft_double larger, soft_double smaller)
{
    const int32_t exponent = soft_exponent(larger);
    return soft_round(soft_align(larger, exponent) - soft_align(smaller, exponent), exponent + 1);
}

#endif
