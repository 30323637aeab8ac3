#include "mlp/options.h"

#include "common/commands.h"
#include "common/ranks.h"

static const char SUMMARY[] =
    "Trains neural networks on tables by RPROP, to predict a class or numbers.\n"
    "'-' is standard input or output. A MODEL may also be a FANN network.\n"
    "\n"
    "Commands:\n"
    "  train DATA -o MODEL     Learn to predict a column from the others\n"
    "  predict MODEL DATA      Write a prediction for each row\n"
    "  eval MODEL DATA         Measure accuracy, or RMSE and R squared\n"
    "  export MODEL -o FILE    Write the network as ONNX, FANN or C\n"
    "  info MODEL              List its shape, columns and classes";

static const char EXAMPLES[] =
    "Examples:\n"
    "  mlp train penguins.csv --target species -o m.mlp --curve curve.svg\n"
    "  mlp train houses.csv --target price --ignore street --hidden 64,32 -o houses.mlp\n"
    "  mlp predict m.mlp new.csv --keep id -o predictions.csv\n"
    "  mlp eval m.mlp test.csv\n"
    "  mlp export m.mlp --format onnx -o m.onnx\n"
    "\n"
    "'mlp COMMAND --help' lists a command's options. See 'man mlp' for more.";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"train", "DATA -o MODEL", 1}, {"predict", "MODEL DATA", 2},
    {"eval", "MODEL DATA", 2},     {"export", "MODEL --format onnx|fann|c -o FILE", 1},
    {"info", "MODEL", 1},
};

enum {
    TRAIN = 1 << COMMAND_TRAIN,
    PREDICT = 1 << COMMAND_PREDICT,
    EVAL = 1 << COMMAND_EVAL,
    EXPORT = 1 << COMMAND_EXPORT,
    INFO = 1 << COMMAND_INFO,
    READ = TRAIN | PREDICT | EVAL,
};

static const command_option OPTIONS[] = {
    TEXT(TRAIN, "output", 'o', output, "MODEL", "Where to save the model"),
    TEXT(~TRAIN, "output", 'o', output, "FILE", "Write to FILE instead of standard output"),
    TEXT(EXPORT, "format", 0, export_format, "NAME", "onnx, fann or c (from FILE's ending)"),
    TEXT(EXPORT, "name", 0, name, "NAME", "Of the ONNX graph, and the C prefix (model)"),
    LIST(PREDICT, "keep", 0, keep, "COLUMNS", "Copy these columns beside the predictions"),
    SWITCH(PREDICT, "no-formula-guard", no_formula_guard,
           "Put no apostrophe before text that a spreadsheet would run"),
    LIST(EVAL, "target", 0, targets, "COLUMNS", "The answers, if named otherwise than in training"),
    LIST(TRAIN, "target", 0, targets, "COLUMNS", "What to predict (inferred)"),
    TEXT(TRAIN, "task", 0, task, "classify|regress",
         "Whether that is a class or a number (inferred)"),
    LIST(TRAIN, "features", 0, features, "COLUMNS", "Use exactly these as inputs"),
    LIST(TRAIN, "ignore", 0, ignore, "COLUMNS", "Do not use these"),
    LIST(TRAIN, "numeric", 0, numeric, "COLUMNS", "Use these as numbers"),
    LIST(TRAIN, "categorical", 0, categorical, "COLUMNS", "Use these as categories"),
    SWITCH(TRAIN, "no-scaling", no_scaling, "Do not standardise numbers"),

    TEXT(TRAIN, "hidden", 0, hidden, "N,N,...", "The hidden layers' widths, or 'none' (one layer)"),
    TEXT(TRAIN, "activation", 0, activation, "NAME", "tanh, logistic, relu or linear (tanh)"),
    TEXT(TRAIN, "epochs", 0, epochs, "N", "The most passes over the rows, in all (1000)"),
    TEXT(TRAIN, "validation", 0, validation, "FRACTION",
         "The rows held back to choose the best epoch (0.15 from 100 rows on)"),
    TEXT(TRAIN, "patience", 0, patience, "N", "Stop N epochs after the best; 0 never does (100)"),
    TEXT(TRAIN, "class-weights", 0, class_weights, "LIST",
         "'balanced', or such as 1,5 or spam=5 (all 1)"),
    TEXT(TRAIN, "weight-decay", 0, weight_decay, "RATE",
         "Pulls weights towards zero (0.05 / rows)"),
    TEXT(TRAIN, "rule", 0, rule, "NAME", "irprop-, irprop+, rprop- or rprop+ (irprop-)"),
    TEXT(TRAIN, "first-step", 0, first_step, "SIZE", "A weight's first step (0.01)"),
    TEXT(TRAIN, "min-step", 0, min_step, "SIZE", "Its smallest (1e-6)"),
    TEXT(TRAIN, "max-step", 0, max_step, "SIZE", "Its largest (1)"),
    TEXT(TRAIN, "precision", 0, precision, "NAME",
         "float32, or tf32: faster for wide networks on NVIDIA GPUs (float32)"),
    TEXT(TRAIN, "seed", 0, seed, "N", "Of the first weights and the validation rows (1)"),
    TEXT(TRAIN | INFO, "curve", 0, curve, "FILE.svg", "Draw the losses by epoch"),
    TEXT(TRAIN, "checkpoint-every", 0, checkpoint_every, "N", "Save the model every N epochs"),
    SWITCH(TRAIN, "resume", resume, "Go on from the model that -o names"),
    SWITCH(TRAIN, "compact", compact, "Save a smaller model, which cannot be resumed"),
    SWITCH(TRAIN, "mpi", mpi, RANKS_HELP),

    TEXT(READ, "format", 0, format, "NAME", "csv, fann, libsvm or idx (inferred)"),
    TEXT(READ, "labels", 0, labels, "FILE", "The labels of idx images"),
    TEXT(READ, "encoding", 0, encoding, "NAME", "Such as windows-1252 (UTF-8)"),
    TEXT(READ, "max-bytes", 0, max_bytes, "SIZE", "The most that a file may unpack to, such as 2G"),
    TEXT(READ, "delimiter", 0, delimiter, "CHAR", "Between cells; 'tab' is a tab (inferred)"),
    TEXT(READ, "header", 0, header, "yes|no", "Whether a row names the columns (inferred)"),
    TEXT(READ, "decimal-comma", 0, decimal_comma, "yes|no",
         "Whether 1,5 is one and a half (inferred)"),
    LIST(READ, "missing", 0, missing, "CELLS",
         "The spellings of a missing cell (NA, ? and the like)"),
    SWITCH(READ, "keep-case", keep_case, "Take 'a' and 'A' for different categories or classes"),
};

static const command_set TOOL = {
    "mlp", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

void options_parse(int argc, char **argv, typed_options *out)
{
    *out = (typed_options){0};
    out->command = (command)commands_parse(&TOOL, argc, argv, out, &out->common);
}

void options_clear(typed_options *typed)
{
    commands_clear(&TOOL, typed);
    cli_options_clear(&typed->common);
}
