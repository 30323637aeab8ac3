/* A block of one row's values in the layered regime, and the activations on it. */
#ifndef MLP_BLOCKS_CL
#define MLP_BLOCKS_CL

#include "mlp/layout.h"
#include "sched/tile.cl"

/* A CPU needs eight registers of sums in flight, and reads factors one by one. A GPU reads fours.
 */
#if SCHED_VECTOR > 1
#define WIDE 16
typedef float16 wide;
#define WIDE_LANES ((float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define WIDE_LOAD(space, pointer) vload16(0, pointer)
#define WIDE_STORE(space, value, pointer) vstore16(value, 0, pointer)
#else
#define WIDE 4
typedef float4 wide;
#define WIDE_LANES ((float4)(0, 1, 2, 3))
#define WIDE_LOAD(space, pointer) (*(space const float4 *)(pointer))
#define WIDE_STORE(space, value, pointer) (*(space float4 *)(pointer) = (value))
#endif

/* Both curves come from one exponential, and saturate instead of overflowing. */
SCHED_INLINE wide activate(uint activation, wide x)
{
    if (activation == MLP_TANH) {
        return 1 - 2 / (exp(min(2 * x, (wide)80)) + 1);
    }
    if (activation == MLP_LOGISTIC) {
        return 1 / (exp(min(-x, (wide)80)) + 1);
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
