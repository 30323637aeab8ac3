/* The commands of mlp and their options, as typed. */
#ifndef MLP_OPTIONS_H
#define MLP_OPTIONS_H

#include "common/cli.h"

typedef enum command {
    COMMAND_TRAIN,
    COMMAND_PREDICT,
    COMMAND_EVAL,
    COMMAND_EXPORT,
    COMMAND_INFO,
    COMMAND_COUNT,
} command;

/* What was not given is NULL or FALSE. */
typedef struct typed_options {
    command command;
    cli_options common; /* Its first operand is the command. */

    char *output, *curve, *export_format, *name;
    char *hidden, *epochs, *seed, *activation, *rule, *first_step, *min_step, *max_step;
    char *weight_decay, *class_weights, *validation, *patience, *checkpoint_every, *precision;
    gboolean resume, compact, no_scaling, keep_case, no_formula_guard, mpi;

    char *task, *format, *encoding, *max_bytes, *labels, *delimiter, *header, *decimal_comma;
    char **targets, **features, **ignore, **numeric, **categorical, **keep, **missing;
} typed_options;

/* Exits on wrong usage. */
void options_parse(int argc, char **argv, typed_options *out);
void options_clear(typed_options *typed);

#endif
