/* The neurons of FANN's networks. Compiles as C and as OpenCL C. */
#ifndef MLP_NEURON_H
#define MLP_NEURON_H

#include "sched/layout.h"

/* FANN's codes. A symmetric function ranges from -1 to 1, and the plain one from 0 to 1. */
typedef enum fann_function {
    NEURON_LINEAR,
    NEURON_THRESHOLD,
    NEURON_THRESHOLD_SYMMETRIC,
    NEURON_SIGMOID,
    NEURON_STEPWISE,
    NEURON_SIGMOID_SYMMETRIC,
    NEURON_STEPWISE_SYMMETRIC,
    NEURON_GAUSSIAN,
    NEURON_GAUSSIAN_SYMMETRIC,
    NEURON_GAUSSIAN_STEPWISE,
    NEURON_ELLIOT,
    NEURON_ELLIOT_SYMMETRIC,
    NEURON_CLIPPED,
    NEURON_CLIPPED_SYMMETRIC,
    NEURON_SINE_SYMMETRIC,
    NEURON_COSINE_SYMMETRIC,
    NEURON_SINE,
    NEURON_COSINE,
    NEURON_RELU,
    NEURON_LEAKY_RELU,
    NEURON_FUNCTIONS,
} fann_function;

/* FANN clamps steepness * sum to NEURON_CLAMP / steepness. */
#define NEURON_CLAMP 150

/* A neuron of an imported FANN network. */
typedef struct mlp_neuron {
    uint32_t function; /* FANN's code. */
    float steepness;
} mlp_neuron;

#endif
