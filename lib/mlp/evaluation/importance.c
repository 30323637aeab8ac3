/* Permutation importance. */
#include <math.h>
#include <stdlib.h>

#include "common/random.h"
#include "core/options.h"
#include "core/progress.h"
#include "mlp/evaluation/results.h"
#include "mlp/model/model.h"
#include "mlp/predictor.h"

OPTIONS_DEFINE(clml_mlp_importance_options, CLML_MLP_IMPORTANCE_OPTIONS_INIT, progress_user);

static clml_status find_metric(clml_task task, const char *name, mlp_metric *out, clml_error *error)
{
    *out = task == CLML_TASK_CLASSIFY ? MLP_LOG_LOSS : MLP_R_SQUARED;
    if (!name) {
        return CLML_OK;
    }
    const mlp_span metrics = mlp_metrics_of(task);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = metrics.first; i < metrics.first + metrics.count; i++) {
        if (strcmp(name, MLP_METRIC_KINDS[i].name) == 0) {
            *out = (mlp_metric)i;
            return CLML_OK;
        }
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", MLP_METRIC_KINDS[i].name);
    }
    return FAIL(error, CLML_ERROR_ARGUMENT, "this model's metrics are %s, and not '%.60s'",
                names->str, name);
}

/* Fisher and Yates's shuffle of some inputs. A repeat moves every column's rows in the same way. */
static void shuffle(const clml_dataset_info *data, mlp_span inputs, uint64_t seed, uint32_t repeat)
{
    float *values = (float *)data->inputs + inputs.first;
    for (size_t r = 1; r < data->row_count; r++) {
        const size_t other = sched_random_below(sched_random_at(seed, r, repeat, 0).first, r + 1);
        for (size_t i = 0; i < inputs.count; i++) {
            const float value = values[r * data->input_count + i];
            values[r * data->input_count + i] = values[other * data->input_count + i];
            values[other * data->input_count + i] = value;
        }
    }
}

static void restore(const clml_dataset_info *data, const float *original, mlp_span inputs)
{
    for (size_t r = 0; r < data->row_count; r++) {
        const size_t at = r * data->input_count + inputs.first;
        memcpy((float *)data->inputs + at, original + at, inputs.count * sizeof *original);
    }
}

static clml_status shuffle_columns(mlp_measuring job, const clml_mlp_importance_options *options,
                                   double score, mlp_results *results, clml_error *error)
{
    const clml_dataset_info *data = &job.dataset->info;
    g_autofree float *copy =
        duplicate_bytes(data->inputs, data->row_count * data->input_count * sizeof *copy);
    if (!copy) {
        return FAIL_MEMORY(error, "the shuffled rows");
    }
    clml_dataset shuffled = *job.dataset;
    shuffled.info.inputs = copy;
    job.dataset = &shuffled;
    const bool is_loss = MLP_METRIC_KINDS[results->metric].is_loss;
    clml_progress progress = {0, results->info.count * options->repeats};
    mlp_span inputs = {0};
    for (size_t c = 0; c < results->info.count; c++, inputs.first += inputs.count) {
        inputs.count = column_width(column_at(&job.predictor->model->encoding.columns, c));
        for (uint32_t repeat = 0; repeat < options->repeats; repeat++) {
            shuffle(&shuffled.info, inputs, options->seed, repeat);
            mlp_measures measures;
            TRY(mlp_measure(job, &measures, error));
            restore(&shuffled.info, data->inputs, inputs);
            const double now = measures.network[results->metric];
            results->samples[progress.done++] = is_loss ? now - score : score - now;
            TRY(progress_report(options->progress, options->progress_user, progress, error));
        }
        results->items[c].name = strings_get(&results->names, c);
        results->items[c].baseline = score;
        mlp_result_summarize(&results->items[c], options->repeats);
    }
    return CLML_OK;
}

/* Equals keep the columns' order, which is that of their samples. */
static int compare_results(const void *a, const void *b)
{
    const clml_mlp_result *left = a;
    const clml_mlp_result *right = b;
    const int order = (left->mean < right->mean) - (left->mean > right->mean);
    return order ? order : (left->samples > right->samples) - (left->samples < right->samples);
}

clml_status clml_mlp_importance(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                                const clml_mlp_importance_options *options, clml_mlp_results **out,
                                clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(predictor, error);
    REQUIRE(dataset, error);
    clml_mlp_importance_options given = CLML_MLP_IMPORTANCE_OPTIONS_INIT;
    TRY(options_read(&given, options, "clml_mlp_importance_options", error));
    if (given.repeats < 1 || given.repeats > CLML_MLP_MAX_REPEATS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "repeats is %zu; it must be 1 to %d", given.repeats,
                    CLML_MLP_MAX_REPEATS);
    }
    const clml_mlp_model *model = predictor->model;
    g_autoptr(mlp_results) results = NULL;
    TRY(mlp_results_create(model->encoding.columns.count, given.repeats, &results, error));
    TRY(strings_copy(&results->names, &model->encoding.column_names, error));
    TRY(find_metric(model->info.task, given.metric, &results->metric, error));
    const mlp_measuring job = {.predictor = predictor,
                               .dataset = dataset,
                               .rows = {0, dataset->info.row_count},
                               .skips_roc_auc = results->metric != MLP_ROC_AUC};
    mlp_measures before;
    TRY(mlp_measure(job, &before, error));
    if (before.row_count < 2 || isnan(before.network[results->metric])) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s",
                    before.row_count < 2 ? "one row cannot be shuffled"
                                         : "ROC AUC needs rows of two classes");
    }
    results->info.row_count = before.row_count;
    results->info.metric = MLP_METRIC_KINDS[results->metric].name;
    TRY(shuffle_columns(job, &given, before.network[results->metric], results, error));
    qsort(results->items, results->info.count, sizeof *results->items, compare_results);
    *out = &g_steal_pointer(&results)->info;
    return CLML_OK;
}
