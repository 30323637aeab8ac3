/* The start of a run: its checked settings, its shape and its first weights. */
#ifndef MLP_START_H
#define MLP_START_H

#include <clml/mlp.h>

#include "mlp/model.h"

/* Fills the widths and the checkpoint of a zeroed model, which the caller destroys in any case. */
clml_status mlp_start(const clml_dataset_info *data, const clml_mlp_options *options,
                      clml_mlp_model *model, clml_error *error);

uint64_t mlp_data_hash(const clml_dataset_info *data);

#endif
