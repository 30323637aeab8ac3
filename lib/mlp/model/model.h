/* A network model in memory. It frees its arrays with free(). */
#ifndef MLP_MODEL_MODEL_H
#define MLP_MODEL_MODEL_H

#include <clml/mlp.h>

#include "mlp/model/encoding.h"
#include "mlp/neuron.h"
#include "mlp/rprop.h"

/* The state that training resumes from. */
typedef struct mlp_checkpoint {
    mlp_settings settings;
    mlp_early_stopping stopping;
    uint32_t precision; /* A clml_mlp_precision. */
    uint64_t data_hash;
    float *class_weights; /* For each output; 1 in a regression. */
    float *arrays;        /* MLP_ARRAYS arrays, each laid out as the model's weights. */
} mlp_checkpoint;

struct clml_mlp_model {
    clml_mlp_info info;
    uint32_t widths[CLML_MLP_MAX_LAYERS + 1]; /* The storage of info.widths. */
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

/* Gives a zeroed model. */
clml_status mlp_model_create(clml_mlp_model **out, clml_error *error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_mlp_model, clml_mlp_model_destroy)

static inline size_t mlp_weight_count(const uint32_t *widths, uint32_t layer_count)
{
    size_t count = 0;
    for (uint32_t l = 0; l < layer_count; l++) {
        count = size_add(count, ((size_t)widths[l] + 1) * widths[l + 1]);
    }
    return count;
}

static inline size_t model_inputs(const clml_mlp_model *model)
{
    return model->info.widths[0];
}

static inline size_t model_outputs(const clml_mlp_model *model)
{
    return model->info.widths[model->info.layer_count];
}

static inline size_t model_weights(const clml_mlp_model *model)
{
    return mlp_weight_count(model->info.widths, model->info.layer_count);
}

/* The units after the inputs. */
static inline size_t model_neurons(const clml_mlp_model *model)
{
    size_t count = 0;
    for (uint32_t l = 1; l <= model->info.layer_count; l++) {
        count = size_add(count, model->info.widths[l]);
    }
    return count;
}

static inline size_t model_widest(const clml_mlp_model *model)
{
    size_t widest = 1;
    for (uint32_t l = 0; l <= model->info.layer_count; l++) {
        widest = size_max(widest, model->info.widths[l]);
    }
    return widest;
}

static inline bool model_classifies(const clml_mlp_model *model)
{
    return model->info.task == CLML_TASK_CLASSIFY;
}

#endif
