/* A window's normalisation factor, 1/sqrt(D), bit for bit as in OpenCV, which rounds the root and
 * the quotient to doubles and the result to a float. This code needs no doubles. */
#ifndef FACE_NORM_CL
#define FACE_NORM_CL

#include "sched/group.cl"

/* Drops the low `bits` of `value`, rounding to even. `inexact` says that more was dropped before.
 */
static ulong round_off(ulong value, uint bits, bool inexact)
{
    const ulong kept = value >> bits;
    const ulong rest = value - (kept << bits);
    const ulong midpoint = 1UL << (bits - 1);
    return kept + (rest > midpoint || (rest == midpoint && (inexact || (kept & 1))));
}

/* Computes the square root and the division in integers, one bit at a time. It seldom runs, so
 * unrolling it would only slow the compiler. */
static float norm_by_long_division(ulong d)
{
    /* With the radicand in [2^62, 2^64), 54 steps give sqrt(radicand) * 2^22: 53 bits and a guard
     * bit.
     */
    const uint shift = clz(d) & ~1UL;
    ulong radicand = d << shift;
    ulong root = 0;
    ulong remainder = 0;
#pragma unroll 1
    for (uint i = 0; i < 54; i++, radicand <<= 2) {
        remainder = remainder << 2 | radicand >> 62;
        const ulong trial = root << 2 | 1;
        const bool fits = remainder >= trial;
        remainder -= fits ? trial : 0;
        root = root << 1 | fits;
    }
    root = round_off(root, 1, remainder != 0);

    /* Likewise 2^106 / root, which is in [2^53, 2^54]. */
    ulong quotient = 0;
    remainder = 1UL << 51;
#pragma unroll 1
    for (uint i = 0; i < 55; i++) {
        remainder <<= 1;
        const bool fits = remainder >= root;
        remainder -= fits ? root : 0;
        quotient = quotient << 1 | fits;
    }
    quotient = round_off(quotient, 1, remainder != 0);
    return ldexp((float)(uint)round_off(quotient, 29, false), (int)(shift / 2) - 55);
}

/* For 0 < d < 2^47. One Newton step in float pairs is good to 2^-41, which settles the rounding
 * unless the result is that close to half way between two floats: once in about 2^14 times. */
SCHED_INLINE float window_norm(ulong d)
{
    const float high = (float)(long)d;
    const float low = (float)(int)((long)d - (long)high);
    const float guess = rsqrt(high);
    const float square = guess * guess;
    float residual = fma(-high, square, 1.0F);
    residual = fma(-high, fma(guess, guess, -square), residual);
    residual = fma(-low, square, residual);

    const float below = guess + guess * (0.5F * residual - 0x1p-39F);
    const float above = guess + guess * (0.5F * residual + 0x1p-39F);
    return below == above ? below : norm_by_long_division(d);
}

#endif
