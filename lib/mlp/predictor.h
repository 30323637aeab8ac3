/* What predicts a dataset's rows. The calls that take no context use one with only a model. */
#ifndef MLP_PREDICTOR_H
#define MLP_PREDICTOR_H

#include <clml/mlp_predictor.h>

#include "core/arena.h"
#include "mlp/model/dataset.h"

struct clml_mlp_predictor {
    const clml_mlp_model *model;
    clml_context *context;
    size_t thread_limit;
    struct mlp_device_predictor *device; /* NULL on the reference. */
};

/* The predictions for some of a dataset's rows, a batch at a time. Rows that fit one batch are
 * predicted once, however many passes read them. */
typedef struct mlp_predictions {
    clml_mlp_predictor *predictor;
    const clml_dataset *dataset;
    mlp_span rows;
    /* The rest is set by the calls below. */
    size_t batch_rows;
    mlp_span batch;
    double *outputs; /* NULL if only the labels are wanted. */
    uint32_t *labels;
} mlp_predictions;

/* Checks the rows and their targets, and makes room for a batch. */
clml_status mlp_predictions_start(mlp_predictions *predictions, bool needs_outputs, arena *memory,
                                  clml_error *error);
/* Predicts the batch that starts after `done` rows, unless it is the current one. */
clml_status mlp_predictions_seek(mlp_predictions *predictions, size_t done, clml_error *error);

/* Collective. As clml_mlp_score. */
clml_status mlp_score(mlp_predictions *predictions, const clml_ranks *ranks, clml_mlp_scores **out,
                      clml_error *error);

#endif
