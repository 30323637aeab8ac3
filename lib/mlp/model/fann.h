/* FANN's networks: their neurons, and reading their files. */
#ifndef MLP_MODEL_FANN_H
#define MLP_MODEL_FANN_H

#include "mlp/model/model.h"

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
#define NEURON_CLAMP 150.0

double mlp_fann_activate(mlp_neuron neuron, double sum);

/* Whether decoded text starts as FANN's networks do. */
bool mlp_is_fann(const char *text);
/* Fills a zeroed model, which the caller destroys even if this fails. */
clml_status mlp_fann_read(const char *text, clml_mlp_model *model, clml_error *error);

#endif
