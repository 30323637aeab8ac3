/* The metrics of a network's predictions, as scikit-learn defines them. */
#ifndef MLP_EVALUATION_METRICS_H
#define MLP_EVALUATION_METRICS_H

#include <clml/mlp_evaluation.h>

#include "mlp/model/dataset.h"

typedef enum mlp_metric {
    MLP_ACCURACY,
    MLP_BALANCED_ACCURACY,
    MLP_F1,
    MLP_ROC_AUC,
    MLP_LOG_LOSS,
    MLP_RMSE, /* From here on, those of a regression. */
    MLP_MAE,
    MLP_R_SQUARED,
    MLP_METRICS,
} mlp_metric;

typedef struct mlp_measuring {
    clml_mlp_predictor *predictor;
    const clml_dataset *dataset;
    mlp_span rows;
    const clml_ranks *ranks;
    /* Its classes' shares or targets' means are the baseline's prediction. NULL: those of `rows`.
     */
    const clml_dataset *training;
    bool skips_roc_auc;       /* Which takes longest. */
    clml_mlp_scores **scores; /* Unless NULL, it gets those too, even on failure. */
} mlp_measuring;

typedef struct mlp_measures {
    size_t row_count;
    double network[MLP_METRICS];
    double baseline[MLP_METRICS];
} mlp_measures;

clml_status mlp_measure(mlp_measuring job, mlp_measures *out, clml_error *error);

#endif
