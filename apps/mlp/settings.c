#include "mlp/settings.h"

#include <string.h>

#include "common/ending.h"
#include "common/ranks.h"
#include "common/stream.h"
#include "mlp/class_weights.h"

/* Each in the order of its enum. */
static const char *const EXPORT_FORMATS[] = {"onnx", "fann", "c", NULL};
static const char *const EXPORT_ENDINGS[] = {".onnx", ".net", ".c", NULL};
static const char *const DATA_FORMATS[] = {"auto", "csv", "fann", "libsvm", "idx", NULL};
static const char *const TASKS[] = {"auto", "classify", "regress", NULL};
static const char *const ANSWERS[] = {"auto", "yes", "no", NULL};
static const char *const ACTIVATIONS[] = {"tanh", "logistic", "relu", "linear", NULL};
static const char *const RULES[] = {"irprop-", "irprop+", "rprop-", "rprop+", NULL};
static const char *const PRECISIONS[] = {"float32", "tf32", NULL};

static const double DEFAULT_VALIDATION = 0.15;
static const double MAX_VALIDATION = 0.99;
static const double MAX_STEP = 1e6;
static const double MIN_STEP = 1e-30;
static const double MAX_WEIGHT_DECAY = 1e6;

enum {
    DEFAULT_EPOCHS = 1000
};

static clml_dataset_options read_data_options(typed_options *typed)
{
    clml_dataset_options out = CLML_DATASET_OPTIONS_INIT;
    out.encoding = typed->encoding;
    out.max_bytes = stream_max_bytes(typed->max_bytes);
    out.labels_path = typed->labels ? stream_path(typed->labels) : NULL;
    out.target_columns = cli_split_at_commas(&typed->targets);
    out.feature_columns = cli_split_at_commas(&typed->features);
    out.ignore_columns = cli_split_at_commas(&typed->ignore);
    out.keep_columns = cli_split_at_commas(&typed->keep);
    out.numeric_columns = cli_split_at_commas(&typed->numeric);
    out.categorical_columns = cli_split_at_commas(&typed->categorical);
    out.missing_cells = cli_split_at_commas(&typed->missing);
    if (typed->missing && out.missing_cells.count == 0) {
        static const char *const ONLY_EMPTY[] = {""};
        out.missing_cells = (clml_names){ONLY_EMPTY, 1};
    }
    out.format = cli_choice("--format", typed->format, DATA_FORMATS);
    out.task = cli_choice("--task", typed->task, TASKS);
    out.header = cli_choice("--header", typed->header, ANSWERS);
    out.decimal_comma = cli_choice("--decimal-comma", typed->decimal_comma, ANSWERS);
    out.delimiter = cli_delimiter(typed->delimiter);
    out.ranks = ranks_current();
    out.flags = (typed->no_scaling ? CLML_DATASET_UNSCALED : 0) |
                (typed->keep_case ? CLML_DATASET_KEEP_CASE : 0);
    return out;
}

static void read_hidden(const char *text, settings *out)
{
    out->training.hidden = out->hidden;
    if (strcmp(text, "none") == 0) {
        return;
    }
    g_auto(GStrv) widths = g_strsplit(text, ",", -1);
    const guint count = g_strv_length(widths);
    if (count == 0 || count >= CLML_MLP_MAX_LAYERS) {
        cli_refuse("--hidden takes 1 to %d widths, or 'none'", CLML_MLP_MAX_LAYERS - 1);
    }
    for (guint i = 0; i < count; i++) {
        out->hidden[i] = cli_integer("--hidden", g_strstrip(widths[i]), 1, CLML_MLP_MAX_WEIGHTS, 0);
    }
    out->training.hidden_count = count;
}

static float read_step(const char *option, const char *text, float fallback)
{
    return (float)cli_real_within(option, text, MIN_STEP, MAX_STEP, fallback);
}

static void read_training(const typed_options *typed, settings *out)
{
    clml_mlp_options *to = &out->training;
    if (typed->hidden) {
        read_hidden(typed->hidden, out);
    }
    if (typed->class_weights) {
        class_weights_check(typed->class_weights);
    }
    to->seed = out->reading.seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, to->seed);
    to->activation = cli_choice("--activation", typed->activation, ACTIVATIONS);
    to->rule = cli_choice("--rule", typed->rule, RULES);
    to->precision = cli_choice("--precision", typed->precision, PRECISIONS);
    to->min_step = read_step("--min-step", typed->min_step, to->min_step);
    to->max_step = read_step("--max-step", typed->max_step, to->max_step);
    to->first_step = read_step("--first-step", typed->first_step,
                               CLAMP(to->first_step, to->min_step, to->max_step));
    to->weight_decay = (float)cli_real_within("--weight-decay", typed->weight_decay, 0,
                                              MAX_WEIGHT_DECAY, to->weight_decay);
    to->patience = cli_integer("--patience", typed->patience, 0, UINT32_MAX, to->patience);
    out->reading.validation_fraction =
        cli_real_within("--validation", typed->validation, 0, MAX_VALIDATION, DEFAULT_VALIDATION);
    out->epochs = cli_integer("--epochs", typed->epochs, 1, UINT32_MAX, DEFAULT_EPOCHS);
    out->checkpoint_every =
        cli_integer("--checkpoint-every", typed->checkpoint_every, 0, UINT32_MAX, 0);
}

static void read_export_format(settings *out)
{
    char **name = &out->typed.export_format;
    for (size_t i = 0; !*name && EXPORT_ENDINGS[i]; i++) {
        if (g_ascii_strcasecmp(ending_find(out->output), EXPORT_ENDINGS[i]) == 0) {
            *name = g_strdup(EXPORT_FORMATS[i]);
        }
    }
    if (!*name) {
        cli_refuse("export needs --format, or -o with a name that ends in .onnx, .net or .c");
    }
    out->export_format = cli_choice("--format", *name, EXPORT_FORMATS);
}

static bool is_piped(const char *path)
{
    return path && stream_is_standard(path);
}

static void check_combinations(const settings *given)
{
    const typed_options *typed = &given->typed;
    const clml_mlp_options *training = &given->training;
    const cli_rule rules[] = {
        {typed->command == COMMAND_TRAIN && !typed->output,
         "say where to save the model, such as -o m.mlp"},
        {(typed->resume || given->checkpoint_every) && given->output &&
             clml_output_is_stream(given->output),
         "--resume and --checkpoint-every need -o to be a file"},
        {training->min_step > training->first_step || training->first_step > training->max_step,
         "--min-step, --first-step and --max-step must be in that order of size"},
        {typed->patience && training->patience > 0 && given->reading.validation_fraction == 0,
         "--patience needs validation rows, but --validation is 0"},
        {is_piped(given->model_path) + is_piped(given->data_path) + is_piped(typed->labels) > 1,
         "only one input can be standard input"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

void settings_parse(int argc, char **argv, settings *out)
{
    *out = (settings){.training = CLML_MLP_OPTIONS_INIT};
    typed_options *typed = &out->typed;
    options_parse(argc, argv, typed);
    if (typed->command == COMMAND_TRAIN) {
        ranks_start(typed->mpi);
    }
    char **operands = typed->common.operands + 1;
    cli_output("-o", &typed->output);
    cli_output("--curve", &typed->curve);
    out->output = typed->output ? typed->output : "-";
    out->reading = read_data_options(typed);
    if (typed->command == COMMAND_TRAIN) {
        out->data_path = operands[0];
        out->model_path = typed->resume ? out->output : NULL;
        out->summary_path = is_piped(out->output) ? NULL : "-";
        read_training(typed, out);
    } else {
        out->model_path = operands[0];
        out->data_path = operands[1];
        out->summary_path = out->output;
    }
    if (is_piped(typed->curve) && is_piped(out->summary_path)) {
        out->summary_path = NULL;
    }
    if (typed->command == COMMAND_EXPORT) {
        read_export_format(out);
    }
    check_combinations(out);
}

void settings_clear(settings *given)
{
    options_clear(&given->typed);
}
