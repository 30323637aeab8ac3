#include "mlp/options.h"

#include <string.h>

#include "common/commands.h"
#include "common/extension.h"
#include "common/mpi_job.h"
#include "common/outputs.h"
#include "common/path.h"

static const char SUMMARY[] =
    "Trains neural networks on tables by RPROP, to predict a class or numbers.\n"
    "'-' is standard input or output. A MODEL may also be a FANN network.\n"
    "\n"
    "Commands:\n"
    "  train DATA -o MODEL     Learn to predict a column from the others\n"
    "  train DATA --folds N    Measure how well it would do on new rows\n"
    "  predict MODEL DATA      Write a prediction for each row\n"
    "  eval MODEL DATA         Measure accuracy, or RMSE and R squared, and more\n"
    "  explain MODEL DATA      Rank the columns by how much the model relies on them\n"
    "  export MODEL -o FILE    Write the network as ONNX, FANN or C\n"
    "  info MODEL              List a model's shape, columns and classes";

static const char EXAMPLES[] =
    "Examples:\n"
    "  mlp train penguins.csv --target species -o m.mlp --curve curve.svg\n"
    "  mlp train houses.csv --target price --ignore street --hidden 64,32 -o houses.mlp\n"
    "  mlp train visits.csv --target outcome --folds 5 --group patient\n"
    "  mlp predict m.mlp new.csv --keep id -o predictions.csv\n"
    "  mlp eval m.mlp test.csv\n"
    "  mlp explain m.mlp test.csv --chart importance.svg\n"
    "  mlp export m.mlp --format onnx -o m.onnx\n"
    "\n"
    "'mlp COMMAND --help' lists a command's options. See 'man mlp' for more.";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"train", "DATA -o MODEL", 1},
    {"predict", "MODEL DATA", 2},
    {"eval", "MODEL DATA", 2},
    {"explain", "MODEL DATA", 2},
    {"export", "MODEL --format onnx|fann|c -o FILE", 1},
    {"info", "MODEL", 1},
};

enum {
    TRAIN = 1 << COMMAND_TRAIN,
    PREDICT = 1 << COMMAND_PREDICT,
    EVAL = 1 << COMMAND_EVAL,
    EXPLAIN = 1 << COMMAND_EXPLAIN,
    EXPORT = 1 << COMMAND_EXPORT,
    INFO = 1 << COMMAND_INFO,
    READ = TRAIN | PREDICT | EVAL | EXPLAIN,
};

static const command_option OPTIONS[] = {
    TEXT(TRAIN, "output", 'o', output, "MODEL", "Where to save the model"),
    TEXT(~TRAIN, "output", 'o', output, "FILE", "Write to FILE instead of standard output"),
    TEXT(EXPORT, "format", 0, export_format, "NAME", "onnx, fann or c (from FILE's extension)"),
    TEXT(EXPORT, "name", 0, name, "NAME", "The ONNX graph's name, or the C prefix (model)"),
    LIST(PREDICT, "keep", 0, keep, "COLUMNS", "Copy these columns beside the predictions"),
    SWITCH(PREDICT, "no-formula-guard", no_formula_guard,
           "Do not put an apostrophe before text that looks like a formula"),
    TEXT(EXPLAIN, "chart", 0, chart, "FILE.svg", "Draw the 30 most important columns"),
    TEXT(EXPLAIN, "metric", 0, metric, "NAME",
         "A score of eval --json, such as accuracy (log_loss or r_squared)"),
    TEXT(EXPLAIN, "repeats", 0, repeats, "N", "How often each column is shuffled (10)"),
    TEXT(EXPLAIN, "seed", 0, seed, "N", "Seed for the shuffles (1)"),
    LIST(EVAL | EXPLAIN, "target", 0, targets, "COLUMNS",
         "The true values, if their columns were renamed"),
    LIST(TRAIN, "target", 0, targets, "COLUMNS", "The columns to predict (inferred)"),
    TEXT(TRAIN, "task", 0, task, "classify|regress", "Predict a class, or numbers (inferred)"),
    LIST(TRAIN, "features", 0, features, "COLUMNS", "Use only these columns as inputs"),
    LIST(TRAIN, "ignore", 0, ignore, "COLUMNS", "Leave out these columns"),
    LIST(TRAIN, "numeric", 0, numeric, "COLUMNS", "Read these columns as numbers"),
    LIST(TRAIN, "categorical", 0, categorical, "COLUMNS", "Read these columns as categories"),
    LIST(TRAIN, "dates", 0, dates, "COLUMNS", "Read these columns as dates or times"),
    SWITCH(TRAIN, "no-scaling", no_scaling, "Do not standardise numbers"),

    TEXT(TRAIN, "folds", 0, folds, "N",
         "Cross-validate on N folds; with -o, then train on all rows"),
    TEXT(TRAIN, "group", 0, group, "COLUMN", "Keep rows with the same value here in one fold"),
    TEXT(TRAIN, "time", 0, time, "COLUMN", "Test each fold on later rows, by this date or number"),
    SWITCH(TRAIN, "in-order", in_order, "Test each fold on later rows, in the file's order"),

    TEXT(TRAIN, "hidden", 0, hidden, "N,N,...",
         "Hidden layer widths, or 'none' (one layer, sized from the data)"),
    TEXT(TRAIN, "activation", 0, activation, "NAME",
         "tanh, logistic, relu or linear (tanh; small table: relu)"),
    TEXT(TRAIN, "epochs", 0, epochs, "N",
         "Maximum epochs, with those before --resume (1000; small table: 300)"),
    TEXT(TRAIN, "validation", 0, validation, "FRACTION",
         "Rows to hold back for early stopping (0.15; none of a small table, under 2000 rows)"),
    TEXT(TRAIN, "patience", 0, patience, "N",
         "Stop N epochs after the lowest validation loss; 0: never (100)"),
    TEXT(TRAIN, "class-weights", 0, class_weights, "LIST",
         "'balanced', or weights such as 1,5 or spam=5 (all 1)"),
    TEXT(TRAIN, "weight-decay", 0, weight_decay, "RATE",
         "L2 penalty on the weights (0.05 / rows; small table: more)"),
    TEXT(TRAIN, "rule", 0, rule, "NAME", "irprop-, irprop+, rprop- or rprop+ (irprop-)"),
    TEXT(TRAIN, "first-step", 0, first_step, "SIZE", "RPROP's initial step size (0.01)"),
    TEXT(TRAIN, "min-step", 0, min_step, "SIZE", "RPROP's smallest step size (1e-6)"),
    TEXT(TRAIN, "max-step", 0, max_step, "SIZE", "RPROP's largest step size (1)"),
    TEXT(TRAIN, "precision", 0, precision, "NAME",
         "float32, or tf32: faster for wide networks on NVIDIA GPUs (float32)"),
    TEXT(TRAIN, "seed", 0, seed, "N", "Seed for the initial weights and the validation split (1)"),
    TEXT(TRAIN | INFO, "curve", 0, curve, "FILE.svg", "Draw the learning curve"),
    TEXT(TRAIN, "checkpoint-every", 0, checkpoint_every, "N", "Save the model every N epochs"),
    SWITCH(TRAIN, "resume", resume, "Resume training the model that -o names"),
    SWITCH(TRAIN, "compact", compact, "Save a smaller model, which cannot be resumed"),
    SWITCH(TRAIN, "mpi", mpi, MPI_JOB_HELP),

    TEXT(READ, "format", 0, format, "NAME", "csv, arff, jsonl, fann, libsvm or idx (inferred)"),
    TEXT(READ, "labels", 0, labels, "FILE", "The file of labels for idx images"),
    TEXT(READ, "encoding", 0, encoding, "NAME", "The text encoding, such as windows-1252 (UTF-8)"),
    TEXT(READ, "max-bytes", 0, max_bytes, "SIZE", "The most that a file may unpack to, such as 2G"),
    TEXT(READ, "delimiter", 0, delimiter, "CHAR",
         "The character between cells, or 'tab' (inferred)"),
    TEXT(READ, "header", 0, header, "yes|no", "Whether the table has a header row (inferred)"),
    TEXT(READ, "decimal-comma", 0, decimal_comma, "yes|no",
         "Whether 1,5 is one and a half (inferred)"),
    TEXT(READ, "date-order", 0, date_order, "dmy|mdy|ymd",
         "How to read a date such as 01/02/03 (inferred)"),
    LIST(READ, "missing", 0, missing, "CELLS",
         "The values that mean a missing cell (NA, ? and the like)"),
    SWITCH(READ, "keep-case", keep_case, "Make categories and classes case-sensitive"),
    TEXT(READ, "threads", 0, threads, "N",
         "The most threads for work on the CPU (one for each core)"),
};

static const command_set TOOL = {
    "mlp", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

/* Each in the order of its enum. */
static const char *const EXPORT_FORMATS[] = {"onnx", "fann", "c", NULL};
static const char *const EXPORT_EXTENSIONS[] = {".onnx", ".net", ".c", NULL};
static const char *const DATA_FORMATS[] = {"auto", "csv",  "fann",  "libsvm",
                                           "idx",  "arff", "jsonl", NULL};
static const char *const TASKS[] = {"auto", "classify", "regress", NULL};
static const char *const ANSWERS[] = {"auto", "yes", "no", NULL};
static const char *const ACTIVATIONS[] = {"tanh", "logistic", "relu", "linear", NULL};
static const char *const RULES[] = {"irprop-", "irprop+", "rprop-", "rprop+", NULL};
static const char *const PRECISIONS[] = {"float32", "tf32", NULL};

static const char *const METRICS[] = {
    "accuracy", "balanced_accuracy", "f1", "roc_auc", "log_loss", "rmse", "mae", "r_squared", NULL};

static const double MAX_VALIDATION = 0.99;
static const double MAX_STEP = 1e6;
static const double MIN_STEP = 1e-30;
static const double MAX_WEIGHT_DECAY = 1e6;
static const double MAX_CLASS_WEIGHT = 1e9;

enum {
    MAX_THREADS = 256,
};

static clml_dataset_options read_data_options(typed_options *typed)
{
    clml_dataset_options out = CLML_DATASET_OPTIONS_INIT;
    out.encoding = typed->encoding;
    out.max_bytes = cli_size("--max-bytes", typed->max_bytes);
    out.labels_path = path_for_library(typed->labels);
    out.target_columns = cli_split_at_commas(&typed->targets);
    out.feature_columns = cli_split_at_commas(&typed->features);
    out.ignore_columns = cli_split_at_commas(&typed->ignore);
    out.keep_columns = cli_split_at_commas(&typed->keep);
    out.numeric_columns = cli_split_at_commas(&typed->numeric);
    out.categorical_columns = cli_split_at_commas(&typed->categorical);
    out.date_columns = cli_split_at_commas(&typed->dates);
    out.date_order = cli_date_order(typed->date_order);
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
    out.threads = typed->common.thread_limit =
        cli_integer("--threads", typed->threads, 1, MAX_THREADS, 0);
    out.folds = cli_integer("--folds", typed->folds, 2, CLML_DATASET_MAX_FOLDS, 0);
    out.group_column = typed->group;
    out.time_column = typed->time;
    out.ranks = mpi_job_ranks();
    out.flags = (typed->in_order ? CLML_DATASET_IN_ORDER : 0) |
                (typed->no_scaling ? CLML_DATASET_UNSCALED : 0) |
                (typed->keep_case ? CLML_DATASET_KEEP_CASE : 0);
    return out;
}

static void read_hidden(const char *text, clml_mlp_options *to)
{
    const bool is_none = strcmp(text, "none") == 0;
    const cli_counts widths =
        cli_count_list("--hidden", is_none ? NULL : text, CLML_MLP_MAX_WEIGHTS);
    if (!*text || widths.count >= CLML_MLP_MAX_LAYERS) {
        cli_refuse("--hidden takes 1 to %d widths, or 'none'", CLML_MLP_MAX_LAYERS - 1);
    }
    to->hidden = widths.items;
    to->hidden_count = widths.count;
}

static void read_class_weights(const char *text, settings *out)
{
    const bool are_named = strchr(text, '=');
    char **items = cli_own_list(g_strsplit(text, ",", -1));
    out->class_weights = cli_own(g_new(float, g_strv_length(items) + 1));
    for (char **item = items; *item; item++) {
        char *sign = strrchr(*item, '=');
        if (are_named && !sign) {
            cli_refuse("--class-weights takes a name with every weight, or with none");
        }
        out->class_weights[out->class_weight_count++] =
            (float)cli_real_within("--class-weights", g_strstrip(sign ? sign + 1 : *item),
                                   1 / MAX_CLASS_WEIGHT, MAX_CLASS_WEIGHT, 1);
        if (sign) {
            *sign = '\0';
            g_strstrip(*item);
        }
    }
    out->weighted_classes = are_named ? items : NULL;
}

static float read_step(const char *option, const char *text, float fallback)
{
    return (float)cli_real_within(option, text, MIN_STEP, MAX_STEP, fallback);
}

static void read_training(const typed_options *typed, settings *out)
{
    clml_mlp_options *to = &out->training;
    if (typed->hidden) {
        read_hidden(typed->hidden, to);
    }
    if (typed->class_weights && strcmp(typed->class_weights, "balanced") != 0) {
        read_class_weights(typed->class_weights, out);
    }
    to->seed = out->reading.seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, to->seed);
    if (typed->activation) {
        to->activation = cli_choice("--activation", typed->activation, ACTIVATIONS);
    }
    to->rule = cli_choice("--rule", typed->rule, RULES);
    to->precision = cli_choice("--precision", typed->precision, PRECISIONS);
    to->min_step = read_step("--min-step", typed->min_step, to->min_step);
    to->max_step = read_step("--max-step", typed->max_step, to->max_step);
    to->first_step = read_step("--first-step", typed->first_step,
                               CLAMP(to->first_step, to->min_step, to->max_step));
    to->weight_decay = (float)cli_real_within("--weight-decay", typed->weight_decay, 0,
                                              MAX_WEIGHT_DECAY, to->weight_decay);
    to->patience = cli_integer("--patience", typed->patience, 0, UINT32_MAX, to->patience);
    /* --patience asks for early stopping, which needs validation rows even of a small table. */
    const bool stops_early = typed->patience && to->patience > 0;
    out->reading.validation_fraction =
        cli_real_within("--validation", typed->validation, 0, MAX_VALIDATION,
                        stops_early ? CLML_DATASET_VALIDATION : CLML_DATASET_AUTO_VALIDATION);
    out->epochs = cli_integer("--epochs", typed->epochs, 1, UINT32_MAX, 0);
}

static void read_importance(const typed_options *typed, clml_mlp_importance_options *to)
{
    to->metric = typed->metric ? METRICS[cli_choice("--metric", typed->metric, METRICS)] : NULL;
    to->repeats = cli_integer("--repeats", typed->repeats, 1, CLML_MLP_MAX_REPEATS, to->repeats);
    to->seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, to->seed);
}

static void read_export_format(settings *out)
{
    char **name = &out->typed.export_format;
    for (size_t i = 0; !*name && EXPORT_EXTENSIONS[i]; i++) {
        if (g_ascii_strcasecmp(extension_find(out->output), EXPORT_EXTENSIONS[i]) == 0) {
            *name = (char *)EXPORT_FORMATS[i];
        }
    }
    if (!*name) {
        cli_refuse("export needs --format, or -o with a name that ends in .onnx, .net or .c");
    }
    out->export_format = cli_choice("--format", *name, EXPORT_FORMATS);
}

static void check_combinations(const settings *given)
{
    const typed_options *typed = &given->typed;
    const clml_mlp_options *training = &given->training;
    char **operands = typed->common.operands;
    const int splits = !!typed->group + !!typed->time + !!typed->in_order;
    const cli_rule rules[] = {
        {typed->command == COMMAND_TRAIN && !typed->output && !typed->folds && !splits,
         "say where to save the model, such as -o m.mlp"},
        {splits > 0 && !typed->folds, "--group, --time and --in-order need --folds"},
        {splits > 1, "give only one of --group, --time and --in-order"},
        {typed->folds && (typed->resume || typed->mpi),
         "--folds goes with neither --resume nor --mpi"},
        {typed->folds && !typed->output &&
             (typed->curve || typed->checkpoint_every || typed->compact),
         "--curve, --checkpoint-every and --compact are for the model that -o saves"},
        {training->min_step > training->first_step || training->first_step > training->max_step,
         "--min-step, --first-step and --max-step must be in that order of size"},
        {typed->patience && training->patience > 0 && given->reading.validation_fraction == 0,
         "--patience needs validation rows, but --validation is 0"},
        {path_is_standard(operands[1]) + path_is_standard(operands[2]) +
                 path_is_standard(typed->labels) >
             1,
         "only one input can be standard input"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

void settings_parse(int argc, char **argv, settings *out)
{
    *out = (settings){.training = CLML_MLP_OPTIONS_INIT,
                      .importance = CLML_MLP_IMPORTANCE_OPTIONS_INIT};
    typed_options *typed = &out->typed;
    typed->command = (command)commands_parse(&TOOL, argc, argv, typed, &typed->common);
    if (typed->command == COMMAND_TRAIN) {
        mpi_job_start(typed->mpi);
    }
    char **operands = typed->common.operands + 1;
    cli_output("-o", &typed->output);
    cli_output("--curve", &typed->curve);
    cli_output("--chart", &typed->chart);
    out->output = typed->output ? typed->output : "-";
    out->reading = read_data_options(typed);
    if (typed->command == COMMAND_TRAIN) {
        out->data_path = operands[0];
        out->summary_path = path_is_standard(typed->output) ? NULL : "-";
        read_training(typed, out);
    } else {
        out->model_path = operands[0];
        out->data_path = operands[1];
        out->summary_path = out->output;
    }
    if ((path_is_standard(typed->curve) || path_is_standard(typed->chart)) &&
        path_is_standard(out->summary_path)) {
        out->summary_path = NULL;
    }
    if (typed->command == COMMAND_EXPORT) {
        read_export_format(out);
    }
    if (typed->command == COMMAND_EXPLAIN) {
        read_importance(typed, &out->importance);
    }
    check_combinations(out);
    outputs_check_name("--curve", typed->curve, OUTPUT_SVG);
    outputs_check_name("--chart", typed->chart, OUTPUT_SVG);
    if (typed->command == COMMAND_PREDICT) {
        outputs_check_name("-o", typed->output, typed->common.json ? OUTPUT_JSON : OUTPUT_CSV);
    }
    if (typed->command == COMMAND_TRAIN && typed->output) {
        out->checkpoint = checkpoint_find(out->output, typed->resume, typed->checkpoint_every);
        out->model_path = typed->resume ? out->checkpoint.path : NULL;
    }
}
