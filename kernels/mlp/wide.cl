/* The layered regime's vector of a row's values, and the activations on it. */
#ifndef MLP_WIDE_CL
#define MLP_WIDE_CL

#include "common/fast_math.cl"
#include "mlp/layout.h"
#include "sched/tile.cl"

/* Two of a CPU's registers, or what a GPU reads at once. */
#if SCHED_VECTOR > 1
#define WIDE 16
typedef float16 wide;
#define WIDE_LANES ((float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define WIDE_LOAD(space, pointer) vload16(0, pointer)
#define WIDE_STORE(space, value, pointer) vstore16(value, 0, pointer)
#define WIDE_APPLY(f, x) ((float16)(f((x).lo), f((x).hi)))
#else
#define WIDE 4
typedef float4 wide;
#define WIDE_LANES ((float4)(0, 1, 2, 3))
#define WIDE_LOAD(space, pointer) (*(space const float4 *)(pointer))
#define WIDE_STORE(space, value, pointer) (*(space float4 *)(pointer) = (value))
#define WIDE_APPLY(f, v) ((float4)(f((v).x), f((v).y), f((v).z), f((v).w)))
#endif

/* 1 / (1 + 2^x), which saturates instead of overflowing. */
SCHED_INLINE vfloat falling_curve(vfloat x)
{
    return sched_fast_reciprocal(sched_fast_exp2(x) + 1);
}

SCHED_INLINE wide activate(uint activation, wide x)
{
    if (activation == MLP_TANH || activation == MLP_LOGISTIC) {
        /* tanh x = 2 logistic(2x) - 1 */
        const float stretch = activation == MLP_TANH ? 2 : 1;
        x *= -stretch * M_LOG2E_F;
        return mad(WIDE_APPLY(falling_curve, x), (wide)stretch, (wide)(1 - stretch));
    }
    return activation == MLP_RELU ? max(x, (wide)0) : x;
}

/* The derivative, from the activation's result. */
SCHED_INLINE wide slope(uint activation, wide y)
{
    if (activation == MLP_TANH) {
        return 1 - y * y;
    }
    if (activation == MLP_LOGISTIC) {
        return y * (1 - y);
    }
    return activation == MLP_RELU ? (y > 0 ? (wide)1 : (wide)0) : (wide)1;
}

#endif
