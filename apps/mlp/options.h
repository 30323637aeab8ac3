/* The commands of mlp and their options. */
#ifndef MLP_OPTIONS_H
#define MLP_OPTIONS_H

#include <clml/mlp_evaluation.h>

#include "common/checkpoint.h"
#include "common/cli.h"

typedef enum command {
    COMMAND_TRAIN,
    COMMAND_PREDICT,
    COMMAND_EVAL,
    COMMAND_EXPLAIN,
    COMMAND_EXPORT,
    COMMAND_INFO,
    COMMAND_COUNT,
} command;

/* The options as typed. What was not given is NULL or FALSE. */
typedef struct typed_options {
    command command;
    cli_options common; /* Its first operand is the command. */

    char *output, *curve, *export_format, *name;
    char *hidden, *epochs, *seed, *activation, *rule, *first_step, *min_step, *max_step;
    char *weight_decay, *class_weights, *validation, *patience, *checkpoint_every, *precision;
    gboolean resume, compact, no_scaling, keep_case, no_formula_guard, mpi;

    char *folds, *group, *time, *metric, *repeats, *chart;
    gboolean in_order;

    char *task, *format, *encoding, *max_bytes, *labels, *delimiter, *header, *decimal_comma;
    char *threads, *date_order;
    char **targets, **features, **ignore, **numeric, **categorical, **dates, **keep, **missing;
} typed_options;

/* The options once they are checked. Strings and lists are valid until cli_finish. */
typedef struct settings {
    typed_options typed;
    const char *model_path;   /* The model to load; train has one only with --resume. */
    const char *data_path;    /* NULL if the command reads no data. */
    const char *output;       /* "-" if not given. */
    const char *summary_path; /* For train's scores and info's text; NULL if "-" is taken. */
    clml_dataset_options reading;
    clml_mlp_options training; /* Without the class weights, which depend on the data. */
    float *class_weights;      /* NULL unless --class-weights is a list. */
    size_t class_weight_count;
    char **weighted_classes; /* Their names; NULL if the list has none. */
    uint32_t epochs;         /* Unless typed, it is 0 until the data is read. */
    checkpoint checkpoint;   /* Only for train. */
    clml_mlp_format export_format;
    clml_mlp_importance_options importance;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);

#endif
