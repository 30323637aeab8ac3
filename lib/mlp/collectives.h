/* What the ranks exchange in training. Every call here is collective. */
#ifndef MLP_COLLECTIVES_H
#define MLP_COLLECTIVES_H

#include "mlp/backend.h"
#include "mlp/model/init.h"

clml_status mlp_count_global_rows(const clml_ranks *ranks, const clml_dataset_info *data,
                                  size_t thread_limit, mlp_global_rows *out, clml_error *error);

/* Fails unless the ranks encode their rows alike, and start from the same network and settings. */
clml_status mlp_check_ranks_agree(const clml_ranks *ranks, const clml_dataset *dataset,
                                  const clml_mlp_model *model, clml_error *error);

/* Sets the problem's training_scale and validation_scale. */
clml_status mlp_set_loss_scales(mlp_problem *problem, clml_error *error);

/* Replaces this rank's sums of an epoch by those of all ranks, records the two losses, and updates
 * the early stopping. Unless that has diverged, the caller then steps the weights with `flags`. */
clml_status mlp_end_epoch(const mlp_problem *problem, float *sums, mlp_early_stopping *stopping,
                          clml_mlp_record *record, mlp_step_flags *flags, clml_error *error);

#endif
