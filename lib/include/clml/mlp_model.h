/* A trained network with the encoding of its inputs: storing it and predicting with it. No call
 * here needs a device. */
#ifndef CLML_MLP_MODEL_H
#define CLML_MLP_MODEL_H

#include <clml/dataset.h>

CLML_BEGIN_DECLS

/* Read-only: any number of threads may share one. */
typedef struct clml_mlp_model clml_mlp_model;

CLML_API void clml_mlp_model_destroy(clml_mlp_model *model);

typedef enum clml_activation {
    CLML_ACTIVATION_TANH = 0,
    CLML_ACTIVATION_LOGISTIC = 1,
    CLML_ACTIVATION_RELU = 2,
    CLML_ACTIVATION_LINEAR = 3,
} clml_activation;

/* The losses at the start of an epoch, as means over rows: of the cross-entropy for classes, and of
 * half the sum of squared errors, in the scaled targets, for a regression. */
typedef struct clml_mlp_record {
    float training_loss;
    float validation_loss; /* 0 without validation rows. */
} clml_mlp_record;

typedef struct clml_mlp_info {
    clml_task task;
    uint32_t layer_count;   /* Of weights. */
    const uint32_t *widths; /* layer_count + 1: the inputs, the hidden layers, the outputs. */
    uint32_t epochs;        /* That were run, each with a record. */
    uint32_t kept_epoch;    /* The weights are those after this many. */
    const clml_mlp_record *records;
    bool has_validation;
    bool is_checkpoint; /* Training can be resumed from it. */
} clml_mlp_info;

/* Valid as long as the model is. */
CLML_API const clml_mlp_info *clml_mlp_model_get_info(const clml_mlp_model *model);

CLML_END_DECLS

#endif
