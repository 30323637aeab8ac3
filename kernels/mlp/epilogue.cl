/* The epilogue of a layer's matrix products: bias and activation forward, and the activation's
 * derivative backward. */
#ifndef MLP_EPILOGUE_CL
#define MLP_EPILOGUE_CL

#include "common/fast_math.cl"
#include "common/matmul.h"
#include "common/wide.cl"
#include "mlp/layout.h"

/* 1 / (1 + 2^x), which saturates instead of overflowing. */
SCHED_INLINE vfloat base2_logistic(vfloat x)
{
    return sched_fast_reciprocal(sched_fast_exp2(x) + 1);
}

SCHED_INLINE wide activate(uint activation, wide x)
{
    if (activation == MLP_TANH || activation == MLP_LOGISTIC) {
        /* tanh x = 2 logistic(2x) - 1 */
        const float stretch = activation == MLP_TANH ? 2 : 1;
        x *= -stretch * M_LOG2E_F;
        return mad(WIDE_APPLY(base2_logistic, x), (wide)stretch, (wide)(1 - stretch));
    }
    return activation == MLP_RELU ? max(x, (wide)0) : x;
}

/* `y` is the activation's result. */
SCHED_INLINE wide derivative(uint activation, wide y)
{
    if (activation == MLP_TANH) {
        return 1 - y * y;
    }
    if (activation == MLP_LOGISTIC) {
        return y * (1 - y);
    }
    return activation == MLP_RELU ? (y > 0 ? (wide)1 : (wide)0) : (wide)1;
}

/* p.epilogue is the activation. The operand is the biases forward, and the layer's inputs backward.
 */
SCHED_INLINE wide matmul_epilogue(matmul p, wide sum, wide operand)
{
    if (p.kind == MATMUL_AB_BIAS) {
        sum = activate(p.epilogue, sum + operand);
    } else if (p.kind == MATMUL_AB_IN_PLACE) {
        sum *= derivative(p.epilogue, operand);
    }
    return sum;
}

#endif
