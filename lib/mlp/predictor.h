/* What predicts a dataset's rows. The calls that take no context use one with only a model. */
#ifndef MLP_PREDICTOR_H
#define MLP_PREDICTOR_H

#include <clml/mlp_predictor.h>

struct clml_mlp_predictor {
    const clml_mlp_model *model;
    clml_context *context;
    size_t thread_limit;
    struct mlp_device_predictor *device; /* NULL on the reference. */
};

#endif
