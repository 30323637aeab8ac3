/* What a trainer needs to know of the rows on all ranks together. Each call is collective. */
#ifndef MLP_CENSUS_H
#define MLP_CENSUS_H

#include "mlp/backend.h"
#include "mlp/dataset.h"

typedef struct mlp_census {
    size_t training_rows;
    size_t validation_rows;
    /* Of the ranks' training rows in order, then their validation rows. So it is the same however
     * many ranks share them. */
    uint64_t data_hash;
} mlp_census;

clml_status mlp_census_take(const clml_ranks *ranks, const clml_dataset_info *data, mlp_census *out,
                            clml_error *error);

/* Fails unless the ranks encode their rows alike, and start from the same network and settings. */
clml_status mlp_census_check(const clml_ranks *ranks, const clml_dataset *dataset,
                             const clml_mlp_model *model, clml_error *error);

/* Sets the problem's two scales. */
clml_status mlp_census_weigh(mlp_problem *problem, clml_error *error);

#endif
