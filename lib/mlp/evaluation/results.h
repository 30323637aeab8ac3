/* Lists of metrics or importances, with their samples. */
#ifndef MLP_EVALUATION_RESULTS_H
#define MLP_EVALUATION_RESULTS_H

#include "core/arena.h"
#include "mlp/evaluation/metrics.h"

typedef struct mlp_metric_kind {
    const char *name;
    const char *title;
    bool is_loss; /* Lower is better. */
} mlp_metric_kind;

extern const mlp_metric_kind MLP_METRIC_KINDS[MLP_METRICS];

static inline mlp_span mlp_metrics_of(clml_task task)
{
    return task == CLML_TASK_CLASSIFY ? (mlp_span){0, MLP_RMSE}
                                      : (mlp_span){MLP_RMSE, MLP_METRICS - MLP_RMSE};
}

typedef struct mlp_results {
    clml_mlp_results info; /* First, since callers get a pointer to it. */
    clml_mlp_result *items;
    double *samples;   /* Those of each item in turn. */
    mlp_metric metric; /* The first item's, or that of the importances. */
    string_list names; /* Of the columns. */
} mlp_results;

void mlp_results_free(mlp_results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mlp_results, mlp_results_free)

/* The caller frees `*out`, even on failure. */
clml_status mlp_results_create(size_t count, size_t sample_count, mlp_results **out,
                               clml_error *error);
/* Sets the mean and the deviation from the samples. */
void mlp_result_summarize(clml_mlp_result *result, size_t sample_count);
/* The task's metrics, with a sample from each of the measures. */
clml_status mlp_results_of_measures(clml_task task, const mlp_measures *measures, size_t count,
                                    clml_mlp_results **out, clml_error *error);

#endif
