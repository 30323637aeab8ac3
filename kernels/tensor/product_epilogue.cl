/* The product of two tensors has no bias and no activation. */
#include "common/matmul.h"
#include "common/wide.cl"

SCHED_INLINE wide matmul_epilogue(matmul p, wide sum, wide operand)
{
    (void)p;
    (void)operand;
    return sum;
}
