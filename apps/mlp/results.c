/* mlp explain, and the cross-validation of train --folds. */
#include <math.h>

#include "mlp/commands.h"

json_t *results_json(const clml_mlp_results *results, bool is_baseline)
{
    json_t *object = json_object();
    for (size_t i = 0; i < results->count; i++) {
        const clml_mlp_result *item = clml_mlp_results_get(results, i);
        json_object_set_new(object, item->name,
                            json_line_real(is_baseline ? item->baseline : item->mean));
    }
    return object;
}

static json_t *json_spread(const clml_mlp_results *results, const clml_mlp_result *item)
{
    json_t *samples = json_array();
    for (size_t s = 0; s < results->sample_count; s++) {
        json_array_append_new(samples, json_line_real(item->samples[s]));
    }
    return json_pack("{so so so}", "mean", json_line_real(item->mean), "deviation",
                     json_line_real(item->deviation), "samples", samples);
}

static bool show_progress(const clml_progress *progress, void *start)
{
    progress_show_timed(start, progress->done, progress->total, "");
    return true;
}

static const char *split_name(const typed_options *typed)
{
    return typed->group ? "group" : typed->time ? "time" : typed->in_order ? "order" : "random";
}

json_t *folds_json(const job *work)
{
    const clml_mlp_results *results = work->results;
    json_t *object =
        json_pack("{sI ss sI}", "folds", (json_int_t)results->sample_count, "split",
                  split_name(&work->given->typed), "rows", (json_int_t)results->row_count);
    for (size_t i = 0; i < results->count; i++) {
        const clml_mlp_result *item = clml_mlp_results_get(results, i);
        json_object_set_new(object, item->name, json_spread(results, item));
    }
    json_object_set_new(object, "baseline", results_json(results, true));
    return object;
}

clml_status folds_write(const job *work, clml_output *output, clml_error *error)
{
    const typed_options *typed = &work->given->typed;
    if (typed->common.json) {
        json_line_write(output, json_pack("{so}", "cross_validation", folds_json(work)));
        return CLML_OK;
    }
    const bool has_classes = clml_dataset_get_info(work->dataset)->task == CLML_TASK_CLASSIFY;
    clml_output_printf(output, "The mean of %zu folds, %s, with %zu test rows in all:\n",
                       work->results->sample_count,
                       typed->group                     ? "by group"
                       : typed->time || typed->in_order ? "in time order"
                       : has_classes                    ? "stratified"
                                                        : "at random",
                       work->results->row_count);
    return clml_mlp_results_write(work->results, output, error);
}

static void warn_of_gaps(const job *work)
{
    size_t unseen = 0;
    for (size_t f = 0; f < work->results->sample_count; f++) {
        unseen += clml_dataset_get_info(clml_dataset_fold_test(work->dataset, f))->unseen_labels;
    }
    if (unseen > 0) {
        message_warning("test rows of a class that their fold's training rows lack, counted as "
                        "wrong: %zu",
                        unseen);
    }
    for (size_t i = 0; i < work->results->count; i++) {
        const clml_mlp_result *item = clml_mlp_results_get(work->results, i);
        size_t undefined = 0;
        for (size_t f = 0; f < work->results->sample_count; f++) {
            undefined += isnan(item->samples[f]) != 0;
        }
        if (undefined > 0) {
            message_warning("%s leaves out the folds whose test rows are all alike: %zu",
                            item->name, undefined);
        }
    }
}

bool folds_run(job *work, const clml_mlp_options *options, clml_error *error)
{
    const settings *given = work->given;
    const bool balances = given->typed.class_weights && !given->class_weights;
    message_note("cross-validating on %zu folds", given->reading.folds);
    progress_start start = {0, g_get_monotonic_time()};
    if (clml_mlp_cross_validate(work->context, work->dataset, options, given->epochs,
                                balances ? CLML_MLP_BALANCE_FOLDS : 0, show_progress, &start,
                                &work->results, error) != CLML_OK) {
        return false;
    }
    warn_of_gaps(work);
    return true;
}

static clml_status write_chart(const job *work, clml_output *output, clml_error *error)
{
    return clml_mlp_results_write_chart(work->results, output, error);
}

static clml_status write_importances(const job *work, clml_output *output, clml_error *error)
{
    const clml_mlp_results *results = work->results;
    if (!work->given->typed.common.json) {
        return clml_mlp_results_write(results, output, error);
    }
    json_t *columns = json_array();
    for (size_t i = 0; i < results->count; i++) {
        const clml_mlp_result *item = clml_mlp_results_get(results, i);
        json_t *column = json_pack("{so}", "name", json_line_text(item->name));
        json_object_update_new(column, json_spread(results, item));
        json_array_append_new(columns, column);
    }
    json_line_write(output, json_pack("{sI ss so so}", "rows", (json_int_t)results->row_count,
                                      "metric", results->metric, "score",
                                      json_line_real(clml_mlp_results_get(results, 0)->baseline),
                                      "columns", columns));
    return CLML_OK;
}

bool explain_run(job *work, clml_error *error)
{
    const settings *given = work->given;
    clml_mlp_importance_options options = given->importance;
    options.progress = show_progress;
    options.progress_user = &(progress_start){0, g_get_monotonic_time()};
    clml_mlp_predictor *predictor = NULL;
    const bool is_done =
        clml_mlp_predictor_create(work->context, work->model, &predictor, error) == CLML_OK &&
        clml_mlp_importance(predictor, work->dataset, &options, &work->results, error) == CLML_OK;
    clml_mlp_predictor_destroy(predictor);
    return is_done && job_write(work, given->typed.chart, write_chart, error) &&
           job_write(work, given->summary_path, write_importances, error);
}
