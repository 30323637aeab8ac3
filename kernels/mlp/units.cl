/* What a prediction does to a unit's value after a layer's product: FANN's activation functions,
 * as in lib/mlp/model/fann_neuron.c, and the clamp that keeps the next layer's sums finite. */
#ifndef MLP_UNITS_CL
#define MLP_UNITS_CL

#include "mlp/neuron.h"
#include "sched/group.cl"

#ifndef MLP_IS_IMPORTED
#define MLP_IS_IMPORTED 1
#endif

#define LEAK 0.01F

/* Straight lines between points of tanh, and a jump to 1 after the last. */
SCHED_INLINE float stepwise_tanh(float u)
{
    const float4 at = (float4)(0, 0.5493062F, 1.4722193F, 2.6466529F);
    const float4 value = (float4)(0, 0.5F, 0.9F, 0.99F);
    const float x = fabs(u);
    const float2 ends = x < at.y ? at.xy : x < at.z ? at.yz : at.zw;
    const float2 values = x < at.y ? value.xy : x < at.z ? value.yz : value.zw;
    const float line = values.x + (values.y - values.x) * (x - ends.x) / (ends.y - ends.x);
    return copysign(x < at.w ? line : 1, u);
}

SCHED_INLINE float from_symmetric(float value)
{
    return (value + 1) / 2;
}

SCHED_INLINE float fann_function_of(uint function, float u)
{
    switch (function) {
    case NEURON_LINEAR:
        return u;
    case NEURON_THRESHOLD:
        return u < 0 ? 0 : 1;
    case NEURON_THRESHOLD_SYMMETRIC:
        return u < 0 ? -1 : 1;
    case NEURON_SIGMOID:
        return 1 / (1 + exp(-2 * u));
    case NEURON_STEPWISE:
        return from_symmetric(stepwise_tanh(u));
    case NEURON_SIGMOID_SYMMETRIC:
        return tanh(u);
    case NEURON_STEPWISE_SYMMETRIC:
        return stepwise_tanh(u);
    case NEURON_GAUSSIAN:
        return exp(-u * u);
    case NEURON_GAUSSIAN_SYMMETRIC:
        return 2 * exp(-u * u) - 1;
    case NEURON_ELLIOT:
        return from_symmetric(u / (1 + fabs(u)));
    case NEURON_ELLIOT_SYMMETRIC:
        return u / (1 + fabs(u));
    case NEURON_CLIPPED:
        return clamp(u, 0.0F, 1.0F);
    case NEURON_CLIPPED_SYMMETRIC:
        return clamp(u, -1.0F, 1.0F);
    case NEURON_SINE_SYMMETRIC:
        return sin(u);
    case NEURON_COSINE_SYMMETRIC:
        return cos(u);
    case NEURON_SINE:
        return from_symmetric(sin(u));
    case NEURON_COSINE:
        return from_symmetric(cos(u));
    case NEURON_RELU:
        return fmax(u, 0.0F);
    case NEURON_LEAKY_RELU:
        return u < 0 ? LEAK * u : u;
    default:
        return 0;
    }
}

SCHED_INLINE float finish_unit(global const mlp_neuron *neurons, uint unit, float saturation,
                               float value)
{
    if (MLP_IS_IMPORTED) {
        const mlp_neuron neuron = neurons[unit];
        value *= neuron.steepness;
        if (neuron.steepness != 0) {
            const float limit = NEURON_CLAMP / neuron.steepness;
            value = value > limit ? limit : fmax(value, -limit);
        }
        value = fann_function_of(neuron.function, value);
    }
    return fmax(fmin(value, saturation), -saturation);
}

#endif
