/* Reports on a model for people to read: its summary, its learning curve and its scores. */
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "core/error.h"
#include "mlp/model/model.h"
#include "text/chart.h"

enum {
    MAX_CURVE_POINTS = 1000,
    COLUMN_GAP = 2,
};

/* Writes a line of `count` names from `first` on, if there are any. */
static void put_names(clml_output *output, const char *title, const string_list *names,
                      size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        clml_output_put(output, i > 0 ? ", " : title);
        clml_output_put_escaped(output, strings_get(names, first + i), CLML_ESCAPE_LINE);
    }
    clml_output_put(output, count > 0 ? "\n" : "");
}

clml_status clml_mlp_model_write_summary(const clml_mlp_model *model, clml_output *output,
                                         clml_error *error)
{
    REQUIRE(model, error);
    const clml_mlp_info *info = &model->info;
    const mlp_encoding *encoding = &model->encoding;
    clml_output_printf(output,
                       "task: %s\nnetwork: ", model_classifies(model) ? "classify" : "regress");
    for (uint32_t l = 0; l <= info->layer_count; l++) {
        clml_output_printf(output, "%s%" PRIu32, l > 0 ? "-" : "", info->widths[l]);
    }
    if (info->is_imported) {
        clml_output_put(output, ", from FANN\n");
    } else {
        clml_output_printf(output,
                           "\nepochs: %" PRIu32 "\nkept epoch: %" PRIu32 "\nresumable: %s\n",
                           info->epochs, info->kept_epoch, info->is_checkpoint ? "yes" : "no");
    }
    put_names(output, "targets: ", &encoding->target_names, 0,
              strings_count(&encoding->target_names));
    put_names(output, "labels: ", &encoding->labels, 0, strings_count(&encoding->labels));
    clml_output_put(output, "columns:\n");
    for (size_t c = 0, first = 0; c < encoding->columns.count; c++) {
        const size_t categories = column_at(&encoding->columns, c)->category_count;
        clml_output_put(output, "  ");
        clml_output_put_escaped(output, strings_get(&encoding->column_names, c), CLML_ESCAPE_LINE);
        const mlp_date *date = &column_at(&encoding->columns, c)->date;
        g_autofree char *meaning = date->kind ? mlp_describe_date(date) : NULL;
        if (categories == 0) {
            clml_output_printf(output, ": %s\n", meaning ? meaning : "a number");
        }
        put_names(output, ": one of ", &encoding->categories, first, categories);
        first += categories;
    }
    return clml_output_status(output, error);
}

clml_status clml_mlp_model_write_curve(const clml_mlp_model *model, clml_output *output,
                                       clml_error *error)
{
    REQUIRE(model, error);
    const clml_mlp_info *info = &model->info;
    if (info->epochs == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "there is no learning curve: the model records no epochs");
    }
    double epochs[MAX_CURVE_POINTS];
    double training[MAX_CURVE_POINTS];
    double validation[MAX_CURVE_POINTS];
    const size_t count = size_min(info->epochs, MAX_CURVE_POINTS);
    for (size_t i = 0; i < count; i++) {
        const uint64_t epoch = i * (uint64_t)(info->epochs - 1) / size_max(count - 1, 1);
        epochs[i] = (double)epoch;
        training[i] = info->records[epoch].training_loss;
        validation[i] = info->records[epoch].validation_loss;
    }
    const double kept = info->kept_epoch;
    const double kept_loss =
        kept < info->epochs ? info->records[info->kept_epoch].validation_loss : NAN;
    char kept_name[sizeof "kept: epoch 4294967295"];
    snprintf(kept_name, sizeof kept_name, "kept: epoch %" PRIu32, info->kept_epoch);
    const chart_series series[] = {
        {"training rows", count, epochs, training},
        {"validation rows", count, epochs, validation},
        {kept_name, 1, &kept, &kept_loss},
    };
    const char *loss = model_classifies(model) ? "cross-entropy" : "half squared error, scaled";
    chart_write(output, &(chart){"Learning curve", "epoch", loss,
                                 info->has_validation ? COUNT_OF(series) : 1, series});
    return clml_output_status(output, error);
}

/* The columns that a class's name takes on a terminal. */
static int label_width(const clml_mlp_model *model, size_t label)
{
    int width = 0;
    for (const char *at = clml_mlp_model_label(model, label); *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

static void put_label(clml_output *output, const clml_mlp_model *model, size_t label, int width)
{
    clml_output_printf(output, "%*s", width - label_width(model, label), "");
    clml_output_put_escaped(output, clml_mlp_model_label(model, label), CLML_ESCAPE_LINE);
}

static void put_confusion(clml_output *output, const clml_mlp_model *model,
                          const clml_mlp_scores *scores)
{
    const int digits = snprintf(NULL, 0, "%zu", scores->row_count);
    int margin = 0;
    for (size_t i = 0; i < scores->output_count; i++) {
        margin = MAX(margin, label_width(model, i));
    }
    clml_output_printf(output, "True classes down, predicted across:\n%*s", margin, "");
    for (size_t i = 0; i < scores->output_count; i++) {
        put_label(output, model, i, MAX(label_width(model, i), digits) + COLUMN_GAP);
    }
    for (size_t actual = 0, next = 0; actual < scores->output_count; actual++) {
        clml_output_put(output, "\n");
        put_label(output, model, actual, margin);
        for (size_t i = 0; i < scores->output_count; i++) {
            const bool has_rows = next < scores->cell_count &&
                                  scores->cells[next].actual == actual &&
                                  scores->cells[next].predicted == i;
            clml_output_printf(output, "%*" PRIu64, MAX(label_width(model, i), digits) + COLUMN_GAP,
                               has_rows ? scores->cells[next++].rows : 0);
        }
    }
    clml_output_put(output, "\n");
}

clml_status clml_mlp_model_write_scores(const clml_mlp_model *model, const clml_mlp_scores *scores,
                                        clml_output *output, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(scores, error);
    if (scores->task != model->info.task || scores->output_count != model_outputs(model)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the scores are those of another model");
    }
    if (model_classifies(model)) {
        put_confusion(output, model, scores);
    }
    for (size_t i = 0; scores->fits && i < scores->output_count; i++) {
        clml_output_put(output, "  ");
        clml_output_put_escaped(output, clml_mlp_model_target_name(model, i), CLML_ESCAPE_LINE);
        clml_output_printf(output, ": RMSE %.5g, R\u00b2 %.4f\n", scores->fits[i].rmse,
                           scores->fits[i].r_squared);
    }
    return clml_output_status(output, error);
}
