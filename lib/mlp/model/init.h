/* The untrained network: checked options, layer widths and initial weights. */
#ifndef MLP_MODEL_INIT_H
#define MLP_MODEL_INIT_H

#include "mlp/model/dataset.h"
#include "mlp/model/model.h"

/* The rows of all ranks together. */
typedef struct mlp_global_rows {
    size_t training_rows;
    size_t validation_rows;
    /* A checksum of the ranks' training rows in order, then of their validation rows. It does not
     * depend on the number of ranks. */
    uint64_t data_hash;
} mlp_global_rows;

/* Checks the options, and gives the model its layers' widths. */
clml_status mlp_choose_widths(const clml_dataset_info *data, const clml_mlp_options *options,
                              clml_mlp_model *model, clml_error *error);

/* Makes a zeroed model a checkpoint at epoch 0. The caller destroys it, even on failure. */
clml_status mlp_model_init(const clml_dataset_info *data, const mlp_global_rows *global,
                           const clml_mlp_options *options, clml_mlp_model *model,
                           clml_error *error);

#endif
