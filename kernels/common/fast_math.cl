/* Functions of a vfloat in few instructions, with a relative error under 3e-7. Results below 2^-126
 * may be 0, and NaN stays NaN. Devices differ in the last bits. */
#ifndef COMMON_FAST_MATH_CL
#define COMMON_FAST_MATH_CL

#include "common/ptx.cl"
#include "common/vector.cl"

/* a * b + c, fused where the device has that instruction. On PoCL 3.1 mad() never is. */
SCHED_INLINE vfloat sched_mad(vfloat a, vfloat b, vfloat c)
{
#if SCHED_VECTOR == 1
    return mad(a, b, c);
#else
#pragma OPENCL FP_CONTRACT ON
    return a * b + c;
#endif
}

/* 2^x. It may overflow from 127.5 on. */
SCHED_INLINE vfloat sched_fast_exp2(vfloat x)
{
#if SCHED_PTX && SCHED_VECTOR == 1
    PTX_EXP2(x);
    return x;
#else
    x = x < -127 ? (vfloat)-127 : x;
    x = x > 128 ? (vfloat)128 : x;
    /* Adding this rounds x, and leaves the exponent field of its power in the low bits. */
    const float rounder = 0x1.8p23F + 127;
    const vfloat shifted = x + rounder;
    const vfloat f = x - (shifted - rounder);
    /* The minimax fit to 2^f on [-1/2, 1/2] that is exact at 0. */
    vfloat power = sched_mad(f, 0.00132647261F, 0.00967151299F);
    power = sched_mad(f, power, 0.0555073358F);
    power = sched_mad(f, power, 0.240222424F);
    power = sched_mad(f, power, 0.693147004F);
    return sched_mad(f, power, 1) * V_AS_FLOAT(V_AS_INT(shifted) << 23);
#endif
}

SCHED_INLINE vfloat sched_fast_reciprocal(vfloat x)
{
#if SCHED_PTX && SCHED_VECTOR == 1
    PTX_RECIPROCAL(x);
    return x;
#else
    return 1 / x;
#endif
}

#endif
