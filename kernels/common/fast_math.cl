/* Functions of a vfloat in few instructions, with a relative error under 3e-7. Results below 2^-126
 * may be 0, and NaN stays NaN. Devices differ in the last bits. */
#ifndef COMMON_FAST_MATH_CL
#define COMMON_FAST_MATH_CL

#include "common/exp2.cl"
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
    const vfloat shifted = x + EXP2_ROUNDER;
    const vfloat f = x - (shifted - EXP2_ROUNDER);
    return EXP2_NEAR_ZERO(sched_mad, f) * V_AS_FLOAT(V_AS_INT(shifted) << 23);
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
