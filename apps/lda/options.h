/* The commands of lda and their options, as typed. */
#ifndef LDA_OPTIONS_H
#define LDA_OPTIONS_H

#include "common/cli.h"

typedef enum command {
    COMMAND_TRAIN,
    COMMAND_TOPICS,
    COMMAND_INFER,
    COMMAND_EVAL,
    COMMAND_EXPORT,
    COMMAND_REPORT,
    COMMAND_SWEEP,
    COMMAND_COUNT,
} command;

/* What was not given is NULL or FALSE. */
typedef struct typed_options {
    command command;
    cli_options common; /* Its first operand is the command. */

    char *output, *documents, *doc_topics, *state, *export_format, *top_words;
    char *topics, *iterations, *alpha, *beta, *optimize_interval, *burn_in, *seed;
    char *checkpoint_every, *threads, *coherence_words, *seeds, *held_out;
    char *corpus, *by, *title, *top_documents;
    gboolean resume, compact, mpi, no_formula_guard;

    char *format, *encoding, *vocab, *id_column, *delimiter, *header, *matrix_documents;
    char *max_bytes, **text_columns, **keep;

    char *drop_numbers, *english_stop_words, *min_length, *min_documents, *max_share, *max_words;
    char **stop_lists, **stop_words;
    gboolean split_on_whitespace, keep_case;
} typed_options;

/* Each command takes only the options that mean something to it. Exits on wrong usage. */
void options_parse(int argc, char **argv, typed_options *out);
void options_clear(typed_options *typed);

#endif
