/* Made-up datasets, and training on them. */
#ifndef TESTS_MLP_TRAINING_H
#define TESTS_MLP_TRAINING_H

#include "mlp/model/model.h"
#include "support/device.h"

typedef struct mlp_recipe {
    size_t rows;
    size_t validation_rows;
    size_t inputs;
    size_t outputs;
    bool is_regression;
} mlp_recipe;

/* Targets that depend on the inputs, with noise. */
clml_dataset *mlp_test_dataset(mlp_recipe recipe);

/* Under Rprop-, a checkpoint remembers the last epoch's gradient whole. */
clml_mlp_options mlp_test_options(const uint32_t *hidden, size_t hidden_count);

clml_mlp_model *mlp_test_train(clml_context *context, const clml_dataset *dataset,
                               const clml_mlp_options *options, uint32_t epochs);
clml_mlp_model *mlp_test_resume(clml_context *context, const clml_dataset *dataset,
                                const clml_mlp_model *model, uint32_t epochs);

size_t mlp_test_weight_count(const clml_mlp_model *model);

/* The losses and the gradient of the last epoch are within the stated tolerances. */
void mlp_assert_same_epoch(const clml_mlp_model *got, const clml_mlp_model *expected,
                           const char *what);

/* For each epoch of a reference run, the device's losses and gradient from the same weights. */
void mlp_assert_agreement(const char *schedule, const clml_dataset *dataset,
                          const clml_mlp_options *options, uint32_t epochs);

#endif
