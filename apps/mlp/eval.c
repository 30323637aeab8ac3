/* mlp eval, and the scores that train ends with. */
#include <clml/estimate.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/mpi_job.h"
#include "mlp/commands.h"

enum {
    MAX_PRINTED_CLASSES = 50, /* In a confusion matrix. */
    MAX_LISTED_CLASSES = 12,  /* In a warning. */
};

/* Some rows' scores, and perhaps their further metrics, which then own them. Start it as {0}. */
typedef struct scored_rows {
    clml_mlp_scores *scores;
    clml_mlp_results *metrics;
} scored_rows;

static void scored_rows_free(scored_rows *part)
{
    clml_mlp_scores_free(part->metrics ? NULL : part->scores);
    clml_mlp_results_free(part->metrics);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scored_rows, scored_rows_free)

static clml_status score_rows(const job *work, clml_mlp_predictor *predictor, size_t first,
                              size_t count, const clml_ranks *ranks, scored_rows *out,
                              clml_error *error)
{
    const clml_status status =
        clml_mlp_measure(predictor, work->dataset, first, count, ranks, &out->metrics, error);
    out->scores = status == CLML_OK ? (clml_mlp_scores *)out->metrics->scores : NULL;
    return status;
}

static json_t *json_fit(const clml_mlp_fit *fit)
{
    return json_pack("{so so}", "rmse", json_line_real(fit->rmse), "r_squared",
                     json_line_real(fit->r_squared));
}

static json_t *json_brief(const scored_rows *part)
{
    const clml_mlp_scores *scores = part->scores;
    json_t *line = json_pack("{sI}", "rows", (json_int_t)scores->row_count);
    json_object_update_new(line, scores->task == CLML_TASK_CLASSIFY
                                     ? json_pack("{sf sf}", "accuracy", scores->accuracy,
                                                 "majority_share", scores->majority_share)
                                     : json_fit(&scores->overall));
    if (part->metrics) {
        json_object_update_missing_new(line, results_json(part->metrics, false));
        json_object_set_new(line, "baseline", results_json(part->metrics, true));
    }
    return line;
}

/* The confusion matrix may have 100 million cells, too many to build with Jansson. */
static void write_json_matrix(const clml_mlp_scores *scores, clml_output *output)
{
    g_autoptr(GString) zeros = g_string_new(NULL);
    for (size_t i = 1; i < scores->output_count; i++) {
        g_string_append(zeros, "0, ");
    }
    const size_t zero_bytes = strlen("0, ");
    for (size_t actual = 0, next = 0; actual < scores->output_count; actual++) {
        clml_output_put(output, actual > 0 ? ", [" : "[[");
        for (size_t done = 0; done < scores->output_count;) {
            /* Zeros up to the next listed cell, or else up to the row's last cell. */
            const clml_mlp_cell cell =
                next < scores->cell_count && scores->cells[next].actual == actual
                    ? scores->cells[next++]
                    : (clml_mlp_cell){.predicted = scores->output_count - 1};
            clml_output_write_text(output, zeros->str, (cell.predicted - done) * zero_bytes);
            done = cell.predicted + 1;
            clml_output_printf(output, "%" PRIu64 "%s", cell.rows,
                               done < scores->output_count ? ", " : "]");
        }
    }
    clml_output_put(output, "]");
}

static void write_json_classes(const clml_mlp_model *model, const scored_rows *part,
                               clml_output *output)
{
    const clml_mlp_scores *scores = part->scores;
    json_t *line = json_brief(part);
    json_object_set_new(line, "labels", info_json_names(model, clml_mlp_model_label));
    char *members = json_dumps(line, JSON_EMBED | JSON_REAL_PRECISION(DBL_DIG));
    json_decref(line);
    clml_output_put(output, "{");
    clml_output_put_escaped(output, members, CLML_ESCAPE_JSON); /* NULL fails the output. */
    free(members);
    clml_output_put(output, ", \"confusion\": ");
    write_json_matrix(scores, output);
    clml_output_printf(output, ", \"unknown_label_rows\": %zu}\n", scores->unknown_label_rows);
}

static void write_json_targets(const clml_mlp_model *model, const scored_rows *part,
                               clml_output *output)
{
    const clml_mlp_scores *scores = part->scores;
    json_t *targets = json_array();
    for (size_t i = 0; i < scores->output_count; i++) {
        json_t *target = json_fit(&scores->fits[i]);
        json_object_set_new(target, "name", json_line_text(clml_mlp_model_target_name(model, i)));
        json_array_append_new(targets, target);
    }
    json_t *line = json_brief(part);
    json_object_set_new(line, "targets", targets);
    json_line_write(output, line);
}

static void write_brief(const clml_mlp_scores *scores, const char *kind, clml_output *output)
{
    if (scores->task == CLML_TASK_CLASSIFY) {
        clml_output_printf(output, "accuracy %.2f%%", scores->accuracy * 100);
    } else {
        clml_output_printf(output, "RMSE %.5g, R\u00b2 %.4f", scores->overall.rmse,
                           scores->overall.r_squared);
    }
    clml_output_printf(output, " on %zu %srow%s", scores->row_count, kind,
                       scores->row_count == 1 ? "" : "s");
    if (2 * scores->majority_share > 1) {
        clml_output_printf(output, ", of which the majority class has %.2f%%",
                           scores->majority_share * 100);
    }
    clml_output_put(output, "\n");
}

/* Accuracy hides a rare class that is always missed. `scores` may be NULL. */
static void warn_of_missed_classes(const clml_mlp_model *model, const clml_mlp_scores *scores,
                                   const char *kind)
{
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; scores && scores->actual_rows && i < scores->output_count; i++) {
        if (scores->actual_rows[i] > 0 && scores->predicted_rows[i] == 0 &&
            count++ < MAX_LISTED_CLASSES) {
            g_string_append_printf(names, "%s'%s'", count > 1 ? ", " : "",
                                   clml_mlp_model_label(model, i));
        }
    }
    if (count > 0) {
        message_warning("%zu class%s never predicted for the %srows: %s%s; training with "
                        "--class-weights balanced may help",
                        count, count == 1 ? " is" : "es are", kind, names->str,
                        count > MAX_LISTED_CLASSES ? "..." : "");
    }
}

clml_status eval_write(const job *work, clml_output *output, clml_error *error)
{
    const size_t rows = clml_dataset_get_info(work->dataset)->row_count;
    g_auto(scored_rows) all = {0};
    clml_mlp_predictor *predictor = NULL;
    clml_status status = clml_mlp_predictor_create(work->context, work->model, &predictor, error);
    if (status == CLML_OK) {
        status = score_rows(work, predictor, 0, rows, NULL, &all, error);
    }
    clml_mlp_predictor_destroy(predictor);
    if (status != CLML_OK) {
        return status;
    }
    const clml_mlp_scores *scores = all.scores;
    if (scores->unknown_label_rows > 0) {
        message_warning("rows of a class that the model lacks, counted as wrong: %zu",
                        scores->unknown_label_rows);
    }
    warn_of_missed_classes(work->model, scores, "");
    const bool has_classes = scores->task == CLML_TASK_CLASSIFY;
    if (work->given->typed.common.json) {
        (has_classes ? write_json_classes : write_json_targets)(work->model, &all, output);
    } else {
        write_brief(scores, "", output);
        if (has_classes && scores->output_count > MAX_PRINTED_CLASSES) {
            message_note("--json gives the confusion matrix of all %zu classes",
                         scores->output_count);
        } else if (has_classes || scores->output_count > 1) {
            clml_output_put(output, has_classes ? "\n" : "");
            status = clml_mlp_model_write_scores(work->model, scores, output, error);
        }
        clml_output_put(output, "\n");
        status = status == CLML_OK ? clml_mlp_results_write(all.metrics, output, error) : status;
    }
    return status;
}

/* Sets `*out` to a context of the reference if the rows are too few to be worth compiling the
 * kernels that predict. */
static clml_status open_reference_if_short(const job *work, clml_context **out, clml_error *error)
{
    const size_t rows = clml_dataset_get_info(work->dataset)->total_rows / mpi_job_ranks()->count;
    clml_job scoring = {0};
    clml_mlp_predict_estimate(&scoring, work->model, rows, NULL);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    options.threads = work->given->typed.common.thread_limit;
    return scoring.seconds < CLML_SHORT_JOB_SECONDS ? clml_context_create(&options, out, error)
                                                    : CLML_OK;
}

static clml_status score_parts(const job *work, scored_rows *training, scored_rows *validation,
                               clml_error *error)
{
    const clml_dataset_info *data = clml_dataset_get_info(work->dataset);
    const size_t split = data->row_count - data->validation_rows;
    clml_context *reference = NULL;
    clml_mlp_predictor *predictor = NULL;
    clml_status status = open_reference_if_short(work, &reference, error);
    if (status == CLML_OK) {
        status = clml_mlp_predictor_create(reference ? reference : work->context, work->model,
                                           &predictor, error);
    }
    /* Where there are validation rows, the further metrics are of those alone: on many training
     * rows they can take longer than the training. */
    if (status == CLML_OK) {
        status = data->total_validation_rows > 0
                     ? clml_mlp_score(predictor, work->dataset, 0, split, mpi_job_ranks(),
                                      &training->scores, error)
                     : score_rows(work, predictor, 0, split, mpi_job_ranks(), training, error);
    }
    if (status == CLML_OK && data->total_validation_rows > 0) {
        status = score_rows(work, predictor, split, data->validation_rows, mpi_job_ranks(),
                            validation, error);
    }
    clml_mlp_predictor_destroy(predictor);
    clml_context_destroy(reference);
    return status;
}

clml_status eval_write_training(const job *work, clml_output *output, clml_error *error)
{
    g_auto(scored_rows) training = {0};
    g_auto(scored_rows) validation = {0};
    const clml_status status = score_parts(work, &training, &validation, error);
    if (status != CLML_OK) {
        return status;
    }
    warn_of_missed_classes(work->model, training.scores, "training ");
    warn_of_missed_classes(work->model, validation.scores, "validation ");
    if (work->given->typed.common.json) {
        json_t *line = info_json_network(clml_mlp_model_get_info(work->model));
        json_object_set_new(line, "training", json_brief(&training));
        json_object_set_new(line, "validation",
                            validation.scores ? json_brief(&validation) : json_null());
        if (work->results) {
            json_object_set_new(line, "cross_validation", folds_json(work));
        }
        json_line_write(output, line);
        return CLML_OK;
    }
    write_brief(training.scores, "training ", output);
    if (validation.scores) {
        write_brief(validation.scores, "validation ", output);
    }
    clml_output_put(output, "\n");
    if (work->results) {
        return folds_write(work, output, error);
    }
    clml_output_put(output,
                    validation.scores
                        ? "On the validation rows:\n"
                        : "On the training rows (--folds tells how it does on new ones):\n");
    return clml_mlp_results_write(validation.scores ? validation.metrics : training.metrics, output,
                                  error);
}
