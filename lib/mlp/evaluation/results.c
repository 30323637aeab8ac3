#include "mlp/evaluation/results.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "mlp/model/model.h"
#include "mlp/predictor.h"
#include "text/chart.h"

enum {
    MOST_BARS = 30,
    NUMBER_WIDTH = 11,
    TITLE_WIDTH = 17,
};

const mlp_metric_kind MLP_METRIC_KINDS[MLP_METRICS] = {
    [MLP_ACCURACY] = {"accuracy", "accuracy", false},
    [MLP_BALANCED_ACCURACY] = {"balanced_accuracy", "balanced accuracy", false},
    [MLP_F1] = {"f1", "F1", false},
    [MLP_ROC_AUC] = {"roc_auc", "ROC AUC", false},
    [MLP_LOG_LOSS] = {"log_loss", "log loss", true},
    [MLP_RMSE] = {"rmse", "RMSE", true},
    [MLP_MAE] = {"mae", "MAE", true},
    [MLP_R_SQUARED] = {"r_squared", "R\u00b2", false},
};

static const mlp_results *whole(const clml_mlp_results *results)
{
    return (const mlp_results *)results;
}

void mlp_results_free(mlp_results *results)
{
    if (results) {
        clml_mlp_scores_free((clml_mlp_scores *)results->info.scores);
        free(results->items);
        free(results->samples);
        strings_free(&results->names);
        free(results);
    }
}

void clml_mlp_results_free(clml_mlp_results *results)
{
    mlp_results_free((mlp_results *)results);
}

const clml_mlp_result *clml_mlp_results_get(const clml_mlp_results *results, size_t index)
{
    return results && index < results->count ? &whole(results)->items[index] : NULL;
}

clml_status mlp_results_create(size_t count, size_t sample_count, mlp_results **out,
                               clml_error *error)
{
    mlp_results *results = *out = calloc(1, sizeof *results);
    if (results) {
        results->info = (clml_mlp_results){.count = count, .sample_count = sample_count};
        results->items = calloc(count, sizeof *results->items);
        results->samples = calloc(count, sample_count * sizeof *results->samples);
    }
    if (!results || !results->items || !results->samples) {
        return FAIL_MEMORY(error, "the results");
    }
    for (size_t i = 0; i < count; i++) {
        results->items[i].samples = results->samples + i * sample_count;
    }
    return CLML_OK;
}

void mlp_result_summarize(clml_mlp_result *result, size_t sample_count)
{
    double defined = 0;
    double mean = 0;
    double squares = 0;
    for (size_t s = 0; s < sample_count; s++) {
        if (!isnan(result->samples[s])) {
            const double shift = result->samples[s] - mean;
            mean += shift / ++defined;
            squares += shift * (result->samples[s] - mean);
        }
    }
    result->mean = defined > 0 ? mean : NAN;
    result->deviation = defined > 0 ? sqrt(squares / defined) : NAN;
}

clml_status mlp_results_of_measures(clml_task task, const mlp_measures *measures, size_t count,
                                    clml_mlp_results **out, clml_error *error)
{
    const mlp_span metrics = mlp_metrics_of(task);
    g_autoptr(mlp_results) results = NULL;
    TRY(mlp_results_create(metrics.count, count, &results, error));
    results->metric = (mlp_metric)metrics.first;
    for (size_t i = 0; i < metrics.count; i++) {
        clml_mlp_result *item = &results->items[i];
        item->name = MLP_METRIC_KINDS[metrics.first + i].name;
        for (size_t s = 0; s < count; s++) {
            results->samples[i * count + s] = measures[s].baseline[metrics.first + i];
        }
        mlp_result_summarize(item, count);
        item->baseline = item->mean;
        for (size_t s = 0; s < count; s++) {
            results->samples[i * count + s] = measures[s].network[metrics.first + i];
        }
        mlp_result_summarize(item, count);
    }
    for (size_t s = 0; s < count; s++) {
        results->info.row_count += measures[s].row_count;
    }
    *out = &g_steal_pointer(&results)->info;
    return CLML_OK;
}

clml_status clml_mlp_measure(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                             size_t first, size_t count, const clml_ranks *ranks,
                             clml_mlp_results **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(predictor, error);
    REQUIRE(dataset, error);
    mlp_measures measures;
    clml_mlp_scores *scores = NULL;
    const mlp_measuring job = {predictor, dataset, {first, count}, ranks, .scores = &scores};
    clml_status status = mlp_measure(job, &measures, error);
    if (status == CLML_OK) {
        status = mlp_results_of_measures(predictor->model->info.task, &measures, 1, out, error);
    }
    if (*out) {
        (*out)->scores = scores;
    } else {
        clml_mlp_scores_free(scores);
    }
    return status;
}

/* Errors are in the targets' units, so they may have any size. */
static void put_number(clml_output *output, int width, mlp_metric metric, double value)
{
    if (isnan(value)) {
        clml_output_printf(output, " %*s", width, "-");
    } else if (metric == MLP_RMSE || metric == MLP_MAE) {
        clml_output_printf(output, " %*.5g", width, value);
    } else {
        clml_output_printf(output, " %*.4f", width, value);
    }
}

static void write_metrics(const mlp_results *results, clml_output *output)
{
    const bool has_spread = results->info.sample_count > 1;
    clml_output_printf(output, "%*s %*s", TITLE_WIDTH, "", NUMBER_WIDTH, "network");
    if (has_spread) {
        clml_output_printf(output, " %*s", NUMBER_WIDTH, "deviation");
    }
    clml_output_printf(output, " %*s\n", NUMBER_WIDTH, "baseline");
    for (size_t i = 0; i < results->info.count; i++) {
        const mlp_metric metric = (mlp_metric)(results->metric + i);
        const char *title = MLP_METRIC_KINDS[metric].title;
        clml_output_printf(output, "%s%*s", title, TITLE_WIDTH - (int)g_utf8_strlen(title, -1), "");
        put_number(output, NUMBER_WIDTH, metric, results->items[i].mean);
        if (has_spread) {
            put_number(output, NUMBER_WIDTH, metric, results->items[i].deviation);
        }
        put_number(output, NUMBER_WIDTH, metric, results->items[i].baseline);
        clml_output_put(output, "\n");
    }
}

static void write_importances(const mlp_results *results, clml_output *output)
{
    const mlp_metric_kind *kind = &MLP_METRIC_KINDS[results->metric];
    clml_output_printf(output, "On %zu rows, shuffling a column %s the %s of",
                       results->info.row_count, kind->is_loss ? "raises" : "lowers", kind->title);
    put_number(output, 0, results->metric, results->items->baseline);
    clml_output_printf(output, " by:\n %*s %*s  column\n", NUMBER_WIDTH, "mean", NUMBER_WIDTH,
                       "deviation");
    for (size_t i = 0; i < results->info.count; i++) {
        put_number(output, NUMBER_WIDTH, results->metric, results->items[i].mean);
        put_number(output, NUMBER_WIDTH, results->metric, results->items[i].deviation);
        clml_output_put(output, "  ");
        clml_output_put_escaped(output, results->items[i].name, CLML_ESCAPE_LINE);
        clml_output_put(output, "\n");
    }
}

clml_status clml_mlp_results_write(const clml_mlp_results *results, clml_output *output,
                                   clml_error *error)
{
    REQUIRE(results, error);
    (results->metric ? write_importances : write_metrics)(whole(results), output);
    return clml_output_status(output, error);
}

clml_status clml_mlp_results_write_chart(const clml_mlp_results *results, clml_output *output,
                                         clml_error *error)
{
    REQUIRE(results, error);
    if (!results->metric) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "only importances have a chart");
    }
    chart_bar bars[MOST_BARS];
    const size_t count = size_min(results->count, MOST_BARS);
    for (size_t i = 0; i < count; i++) {
        const clml_mlp_result *item = &whole(results)->items[i];
        bars[i] = (chart_bar){item->name, item->mean, item->deviation};
    }
    const mlp_metric_kind *kind = &MLP_METRIC_KINDS[whole(results)->metric];
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%s in %s when shuffled", kind->is_loss ? "rise" : "fall", kind->title);
    if (count < results->count) {
        g_string_append_printf(label, " (%zu of %zu columns)", count, results->count);
    }
    chart_write_bars(output, "Permutation importance", label->str, bars, count);
    return clml_output_status(output, error);
}
