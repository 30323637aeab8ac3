#include "mlp/scores.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

#include "common/ranks.h"
#include "mlp/describe.h"
#include "mlp/listing.h"

enum {
    MAX_PRINTED_CLASSES = 50, /* In a confusion matrix. */
};

/* Ask for every cell, row after row. `next` starts as 0. */
static uint64_t take_cell(const clml_mlp_scores *scores, size_t actual, size_t predicted,
                          size_t *next)
{
    const bool is_listed = *next < scores->cell_count && scores->cells[*next].actual == actual &&
                           scores->cells[*next].predicted == predicted;
    return is_listed ? scores->cells[(*next)++].rows : 0;
}

static json_t *json_fit(const clml_mlp_fit *fit)
{
    return json_pack("{so so}", "rmse", json_line_real(fit->rmse), "r_squared",
                     json_line_real(fit->r_squared));
}

static json_t *json_brief(const clml_mlp_scores *scores)
{
    json_t *line = json_pack("{sI}", "rows", (json_int_t)scores->row_count);
    json_object_update_new(line, scores->task == CLML_TASK_CLASSIFY
                                     ? json_pack("{sf sf}", "accuracy", scores->accuracy,
                                                 "majority_share", scores->majority_share)
                                     : json_fit(&scores->overall));
    return line;
}

static void write_json_matrix(const clml_mlp_scores *scores, text_file *file)
{
    g_autoptr(GString) row = g_string_new(NULL);
    for (size_t actual = 0, next = 0; actual < scores->output_count && !file->failure; actual++) {
        g_string_assign(row, actual ? ", [" : "[[");
        for (size_t predicted = 0; predicted < scores->output_count; predicted++) {
            const uint64_t rows = take_cell(scores, actual, predicted, &next);
            if (predicted > 0) {
                g_string_append_c(row, ',');
                g_string_append_c(row, ' ');
            }
            if (rows > 0) {
                g_string_append_printf(row, "%" PRIu64, rows);
            } else {
                g_string_append_c(row, '0');
            }
        }
        text_put(file, g_string_append_c(row, ']')->str);
    }
    text_put(file, "]");
}

/* The matrix is written a row at a time, since it may have a hundred million cells. */
static bool write_json_classes(const clml_mlp_model *model, const clml_mlp_scores *scores,
                               text_file *file, clml_error *error)
{
    json_t *labels = json_array();
    for (size_t i = 0; i < scores->output_count; i++) {
        json_array_append_new(labels, json_line_text(clml_mlp_model_label(model, i)));
    }
    json_t *line = json_brief(scores);
    json_object_set_new(line, "labels", labels);
    char *members = json_dumps(line, JSON_EMBED | JSON_REAL_PRECISION(DBL_DIG));
    json_decref(line);
    if (!members) {
        return FAIL(error, "out of memory for the scores");
    }
    text_printf(file, "{%s, \"confusion\": ", members);
    free(members);
    write_json_matrix(scores, file);
    text_printf(file, ", \"unknown_label_rows\": %zu}\n", scores->unknown_label_rows);
    return true;
}

static json_t *json_targets(const clml_mlp_model *model, const clml_mlp_scores *scores)
{
    json_t *targets = json_array();
    for (size_t i = 0; i < scores->output_count; i++) {
        json_t *target = json_fit(&scores->fits[i]);
        json_object_set_new(target, "name", json_line_text(clml_mlp_model_target_name(model, i)));
        json_array_append_new(targets, target);
    }
    return json_pack("{so}", "targets", targets);
}

static void write_fit(const clml_mlp_fit *fit, text_file *file)
{
    text_printf(file, "RMSE %.5g, R\u00b2 %.4f", fit->rmse, fit->r_squared);
}

static void write_brief(const clml_mlp_scores *scores, const char *kind, text_file *file)
{
    if (scores->task == CLML_TASK_CLASSIFY) {
        text_printf(file, "accuracy %.2f%%", scores->accuracy * 100);
    } else {
        write_fit(&scores->overall, file);
    }
    text_printf(file, " on %zu %srow%s", scores->row_count, kind,
                scores->row_count == 1 ? "" : "s");
    if (2 * scores->majority_share > 1) {
        text_printf(file, ", of which the majority class has %.2f%%", scores->majority_share * 100);
    }
    text_put(file, "\n");
}

/* Accuracy hides a rare class that is always missed. */
static void warn_of_missed_classes(const clml_mlp_model *model, const clml_mlp_scores *scores,
                                   const char *kind)
{
    listing missed = {0};
    for (size_t i = 0; scores->task == CLML_TASK_CLASSIFY && i < scores->output_count; i++) {
        if (scores->actual_rows[i] > 0 && scores->predicted_rows[i] == 0) {
            listing_add(&missed, clml_mlp_model_label(model, i));
        }
    }
    g_autofree char *names = listing_finish(&missed);
    if (names) {
        message_warning("classes that are never predicted for the %srows: %s; training with "
                        "--class-weights balanced may help",
                        kind, names);
    }
}

static int label_width(const char *label)
{
    int width = 0;
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

static void write_label(const char *label, int width, text_file *file)
{
    text_printf(file, "%*s", width - label_width(label), "");
    text_put_line(file, label);
}

static void write_confusion(const clml_mlp_model *model, const clml_mlp_scores *scores,
                            text_file *file)
{
    const size_t classes = scores->output_count;
    if (classes > MAX_PRINTED_CLASSES) {
        message_note("--json gives the confusion matrix of all %zu classes", classes);
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const int count_width = g_snprintf(digits, sizeof digits, "%zu", scores->row_count);
    int widths[MAX_PRINTED_CLASSES];
    int margin = 0;
    for (size_t i = 0; i < classes; i++) {
        const int width = label_width(clml_mlp_model_label(model, i));
        widths[i] = MAX(width, count_width) + 2;
        margin = MAX(margin, width);
    }
    text_printf(file, "\nTrue classes down, predicted across:\n%*s", margin, "");
    for (size_t i = 0; i < classes; i++) {
        write_label(clml_mlp_model_label(model, i), widths[i], file);
    }
    text_put(file, "\n");
    for (size_t actual = 0, next = 0; actual < classes; actual++) {
        write_label(clml_mlp_model_label(model, actual), margin, file);
        for (size_t i = 0; i < classes; i++) {
            text_printf(file, "%*" PRIu64, widths[i], take_cell(scores, actual, i, &next));
        }
        text_put(file, "\n");
    }
}

static void write_fits(const clml_mlp_model *model, const clml_mlp_scores *scores, text_file *file)
{
    for (size_t i = 0; scores->output_count > 1 && i < scores->output_count; i++) {
        text_put(file, "  ");
        text_put_line(file, clml_mlp_model_target_name(model, i));
        text_put(file, ": ");
        write_fit(&scores->fits[i], file);
        text_put(file, "\n");
    }
}

bool scores_write(const job *work, text_file *file, clml_error *error)
{
    const size_t rows = clml_dataset_get_info(work->dataset)->row_count;
    clml_mlp_scores *scores = NULL;
    if (clml_mlp_model_score_sparse(work->model, work->dataset, 0, rows, NULL, &scores, error) !=
        CLML_OK) {
        return false;
    }
    if (scores->unknown_label_rows > 0) {
        message_warning("rows of a class that the model lacks, counted as wrong: %zu",
                        scores->unknown_label_rows);
    }
    const bool has_classes = scores->task == CLML_TASK_CLASSIFY;
    warn_of_missed_classes(work->model, scores, "");
    bool is_written = true;
    if (work->given->typed.common.json && has_classes) {
        is_written = write_json_classes(work->model, scores, file, error);
    } else if (work->given->typed.common.json) {
        json_t *line = json_brief(scores);
        json_object_update_new(line, json_targets(work->model, scores));
        json_line_write(file->output, line);
    } else {
        write_brief(scores, "", file);
        (has_classes ? write_confusion : write_fits)(work->model, scores, file);
    }
    clml_mlp_scores_free(scores);
    return is_written;
}

bool scores_write_training(const job *work, text_file *file, clml_error *error)
{
    const clml_dataset_info *data = clml_dataset_get_info(work->dataset);
    const size_t split = data->row_count - data->validation_rows;
    const clml_ranks *ranks = ranks_current();
    clml_mlp_scores *training = NULL;
    clml_mlp_scores *validation = NULL;
    const bool is_scored =
        clml_mlp_model_score_sparse(work->model, work->dataset, 0, split, ranks, &training,
                                    error) == CLML_OK &&
        (data->total_validation_rows == 0 ||
         clml_mlp_model_score_sparse(work->model, work->dataset, split, data->validation_rows,
                                     ranks, &validation, error) == CLML_OK);
    if (is_scored) {
        warn_of_missed_classes(work->model, training, "training ");
    }
    if (validation) {
        warn_of_missed_classes(work->model, validation, "validation ");
    }
    if (is_scored && work->given->typed.common.json) {
        json_t *line = describe_network(clml_mlp_model_get_info(work->model));
        json_object_set_new(line, "training", json_brief(training));
        json_object_set_new(line, "validation", validation ? json_brief(validation) : json_null());
        json_line_write(file->output, line);
    } else if (is_scored) {
        write_brief(training, "training ", file);
        if (validation) {
            write_brief(validation, "validation ", file);
        }
    }
    clml_mlp_scores_free(training);
    clml_mlp_scores_free(validation);
    return is_scored;
}
