/* How good a network is, and why: metrics beside a baseline, cross-validation, and the importance
 * of its columns. docs/mlp.md defines the metrics. */
#ifndef CLML_MLP_EVALUATION_H
#define CLML_MLP_EVALUATION_H

#include <clml/mlp.h>
#include <clml/mlp_predictor.h>

CLML_BEGIN_DECLS

/* A metric, or a column's importance. It is NaN where it is not defined, as ROC AUC is for rows of
 * one class; the mean and the deviation leave such samples out. */
typedef struct clml_mlp_result {
    const char *name;
    double mean;
    double deviation;      /* The samples' standard deviation, which divides by their number. */
    const double *samples; /* One for each fold or shuffle. */
    /* For a metric, the mean score of a constant prediction: the classes' shares, or the targets'
     * means. For a column, the metric's value before any shuffle. */
    double baseline;
} clml_mlp_result;

typedef struct clml_mlp_results {
    size_t count;
    size_t sample_count;
    size_t row_count;   /* That were scored, in all folds together. */
    const char *metric; /* That importances are measured in; otherwise NULL. */
    /* From clml_mlp_measure, what clml_mlp_score would give; otherwise NULL. */
    const clml_mlp_scores *scores;
} clml_mlp_results;

/* Valid as long as the results are; NULL past the last. */
CLML_API const clml_mlp_result *clml_mlp_results_get(const clml_mlp_results *results, size_t index);
CLML_API void clml_mlp_results_free(clml_mlp_results *results);

/* A text table with a line for each result. The caller commits the output. */
CLML_API clml_status clml_mlp_results_write(const clml_mlp_results *results, clml_output *output,
                                            clml_error *error);
/* Importances as SVG: a bar for each of the first 30 columns, with its deviation. */
CLML_API clml_status clml_mlp_results_write_chart(const clml_mlp_results *results,
                                                  clml_output *output, clml_error *error);

/* Gives "accuracy", "balanced_accuracy", "f1", "roc_auc" and "log_loss"; or "rmse", "mae" and
 * "r_squared". Each has one sample, and a baseline from these same rows. The arguments are as for
 * clml_mlp_score, so it is collective unless `ranks` is NULL. */
CLML_API clml_status clml_mlp_measure(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                                      size_t first, size_t count, const clml_ranks *ranks,
                                      clml_mlp_results **out, clml_error *error);

/* Each fold gets class weights from clml_mlp_balance_classes on its own training rows. */
#define CLML_MLP_BALANCE_FOLDS UINT64_C(1)

/* Trains a network for up to `epochs` on each fold of a dataset that was read with `folds`, as a
 * trainer with these options would, and measures it on the fold's test rows. The baseline comes
 * from the fold's training rows. As many folds train at once as fit the devices' memory. Class
 * weights are in the order of the whole dataset's classes. `flags` may have CLML_MLP_BALANCE_FOLDS.
 * `progress`, which may be NULL, counts the epochs of all folds. It does not work across ranks. */
CLML_API clml_status clml_mlp_cross_validate(clml_context *context, const clml_dataset *dataset,
                                             const clml_mlp_options *options, uint32_t epochs,
                                             uint64_t flags, clml_progress_fn progress,
                                             void *progress_user, clml_mlp_results **out,
                                             clml_error *error);

#define CLML_MLP_MAX_REPEATS 1000

typedef struct clml_mlp_importance_options {
    size_t size;
    const char *metric; /* A name from clml_mlp_measure. NULL is "log_loss" or "r_squared". */
    size_t repeats;     /* How often each column is shuffled. */
    uint64_t seed;
    clml_progress_fn progress; /* Counts the shuffles. It may be NULL. */
    void *progress_user;
} clml_mlp_importance_options;

#define CLML_MLP_IMPORTANCE_OPTIONS_INIT                             \
    {                                                                \
        sizeof(clml_mlp_importance_options), NULL, 10, 1, NULL, NULL \
    }
CLML_API void clml_mlp_importance_options_init(clml_mlp_importance_options *options, size_t size);

/* Permutation importance (Breiman, 2001): how much worse the metric gets when one column's values
 * are shuffled among the rows. All inputs that come from one column move together. It gives a
 * result for each of the model's columns, the most important first. */
CLML_API clml_status clml_mlp_importance(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                                         const clml_mlp_importance_options *options,
                                         clml_mlp_results **out, clml_error *error);

CLML_END_DECLS

#endif
