/* A run of a dataset's rows to predict, and the reference that predicts it. */
#ifndef MLP_MODEL_ROWS_H
#define MLP_MODEL_ROWS_H

#include "mlp/model/model.h"

typedef struct mlp_row_job {
    const clml_mlp_model *model;
    const clml_dataset *dataset;
    size_t first;
    size_t count;
    double *outputs; /* These two are as for the public calls. */
    uint32_t *labels;
    size_t thread_limit;
    bool is_rescaled; /* The dataset was made without the model, and has a scaling of its own. */
} mlp_row_job;

/* Fails if the dataset lacks these rows, or has other columns than the model. */
clml_status mlp_check_rows(const clml_mlp_model *model, const clml_dataset *dataset, size_t first,
                           size_t count, clml_error *error);

/* Fails if it lacks the model's classes or targets. */
clml_status mlp_check_targets(const clml_mlp_model *model, const clml_dataset *dataset,
                              clml_error *error);

/* Checks the rows, and sets is_rescaled. */
clml_status mlp_row_job_start(mlp_row_job *job, clml_error *error);

/* The calls below count rows from the job's first. */

/* A row's inputs in the model's scaling. */
void mlp_load_row(const mlp_row_job *job, size_t row, double *inputs);
/* Sets a row's outputs and label from the last layer's values. */
void mlp_store_row(const mlp_row_job *job, size_t row, const double *last);
/* Predicts some rows on the calling thread, with mlp_forward_doubles of scratch memory. */
void mlp_reference_predict_block(const mlp_row_job *job, size_t first, size_t count,
                                 double *scratch);
/* Predicts all the rows, on several threads. */
clml_status mlp_reference_predict(const mlp_row_job *job, clml_error *error);

#endif
