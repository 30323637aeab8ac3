/* The activation of a convolution, for hooks and kernels that have tensor/lanes.cl before it.
 * CONV_ACTIVATION is a clml_conv_activation, and CONV_DOUBLES says that the sums are doubles. */
#ifndef TENSOR_CONV_ACTIVATION_CL
#define TENSOR_CONV_ACTIVATION_CL

#ifndef CONV_ACTIVATION
#define CONV_ACTIVATION 3
#define CONV_DOUBLES 0
#endif

#if CONV_DOUBLES
typedef vdouble vreal;
#define CONV_EXP(x) exp(x)
#else
typedef vfloat vreal;
#define CONV_EXP(x) fast_exp2((x)*M_LOG2E_F)
#endif

SCHED_INLINE vreal activate(vreal x, vreal negative_slope)
{
    const vreal zero = 0;
    switch (CONV_ACTIVATION) {
    case 1:
        return x < zero ? zero : x;
    case 2:
        return x < zero ? negative_slope * x : x;
    case 3:
        return 1 / (1 + CONV_EXP(-x));
    case 4:
        return tanh(x);
    default:
        return x;
    }
}

#endif
