/* FANN's activation functions. */
#include <math.h>

#include "mlp/model/fann.h"

#define LEAK 0.01

/* Straight lines between points of tanh, and a jump to 1 after the last. */
static double stepwise_tanh(double u)
{
    static const double AT[] = {0, 0.5493062, 1.4722193, 2.6466529};
    static const double VALUE[] = {0, 0.5, 0.9, 0.99};
    for (size_t i = 1; i < COUNT_OF(AT); i++) {
        if (fabs(u) < AT[i]) {
            const double slope = (VALUE[i] - VALUE[i - 1]) / (AT[i] - AT[i - 1]);
            return copysign(VALUE[i - 1] + slope * (fabs(u) - AT[i - 1]), u);
        }
    }
    return copysign(1, u);
}

static double from_symmetric(double value)
{
    return (value + 1) / 2;
}

double mlp_fann_activate(mlp_neuron neuron, double sum)
{
    double u = neuron.steepness * sum;
    if (neuron.steepness != 0) {
        const double limit = (double)NEURON_CLAMP / neuron.steepness;
        u = u > limit ? limit : fmax(u, -limit);
    }
    switch ((fann_function)neuron.function) {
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
        return fmin(fmax(u, 0), 1);
    case NEURON_CLIPPED_SYMMETRIC:
        return fmin(fmax(u, -1), 1);
    case NEURON_SINE_SYMMETRIC:
        return sin(u);
    case NEURON_COSINE_SYMMETRIC:
        return cos(u);
    case NEURON_SINE:
        return from_symmetric(sin(u));
    case NEURON_COSINE:
        return from_symmetric(cos(u));
    case NEURON_RELU:
        return fmax(u, 0);
    case NEURON_LEAKY_RELU:
        return u < 0 ? LEAK * u : u;
    case NEURON_GAUSSIAN_STEPWISE: /* FANN never implemented it. */
    default:
        return 0;
    }
}
