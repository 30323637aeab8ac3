/* A network model in memory. All of its arrays are malloc's. */
#ifndef MLP_MODEL_H
#define MLP_MODEL_H

#include <clml/mlp_model.h>

#include "mlp/encoding.h"
#include "mlp/rprop.h"

/* What it takes to train on. */
typedef struct mlp_checkpoint {
    mlp_settings settings;
    mlp_watch watch;
    uint32_t precision; /* A clml_mlp_precision. */
    uint64_t data_hash;
    float *class_weights; /* For each output; 1 in a regression. */
    float *arrays;        /* MLP_ARRAYS arrays, each laid out as the model's weights. */
} mlp_checkpoint;

/* A neuron of an imported FANN network. */
typedef struct mlp_neuron {
    uint32_t function; /* FANN's code. */
    float steepness;
} mlp_neuron;

struct clml_mlp_model {
    clml_mlp_info info;
    mlp_encoding encoding;
    /* Of the hidden layers. The last layer is linear, followed by a softmax for classes. */
    clml_activation activation;
    /* Layer by layer: a row for each input and then one of biases, each with a weight for each
     * output. */
    float *weights;
    mlp_checkpoint checkpoint; /* If info.is_checkpoint. */
    /* If info.is_imported: one for each unit after the inputs, in place of `activation`. */
    mlp_neuron *neurons;
};

static inline size_t mlp_weight_count(const uint32_t *widths, uint32_t layer_count)
{
    size_t count = 0;
    for (uint32_t l = 0; l < layer_count; l++) {
        count = size_add(count, ((size_t)widths[l] + 1) * widths[l + 1]);
    }
    return count;
}

#endif
