/* The command line of lda. */
#ifndef LDA_OPTIONS_H
#define LDA_OPTIONS_H

#include <clml/lda_compare.h>
#include <clml/lda_export.h>

#include "common/checkpoint.h"
#include "common/cli.h"

typedef enum command {
    COMMAND_TRAIN,
    COMMAND_TOPICS,
    COMMAND_INFER,
    COMMAND_EVAL,
    COMMAND_EXPORT,
    COMMAND_REPORT,
    COMMAND_SIMILAR,
    COMMAND_SWEEP,
    COMMAND_CLASSIFY,
    COMMAND_COUNT,
} command;

/* The options as typed. What was not given is NULL or FALSE. */
typedef struct typed_options {
    command command;
    cli_options common; /* Its first operand is the command. */

    char *output, *documents, *doc_topics, *state, *export_format, *top_words;
    char *topics, *iterations, *alpha, *beta, *optimize_interval, *burn_in, *seed;
    char *checkpoint_every, *threads, *coherence_words, *seeds, *held_out;
    char *corpus, *by, *title, *top_documents, *to, *count, *date_order;
    gboolean resume, compact, mpi, no_formula_guard, explain;

    char *format, *encoding, *vocab, *id_column, *label, *delimiter, *header, *matrix_documents;
    char *max_bytes, **text_columns, **keep;

    char *drop_numbers, *english_stop_words, *min_length, *min_documents, *max_share, *max_words;
    char *language, **stop_lists, **stop_words;
    gboolean split_on_whitespace, keep_case, stem, phrases;
} typed_options;

/* The options, checked and converted. Strings and lists point into `typed`. */
typedef struct settings {
    typed_options typed;
    const char *model_path;  /* The model to read, or NULL. Train has one only when it resumes. */
    const char *corpus_path; /* Or NULL. */
    const char *output;      /* "-" if not given. */
    clml_corpus_options reading;
    clml_lda_options training;
    clml_lda_infer_options inference;
    clml_lda_export_options exporting;
    clml_lda_compare_options comparing;
    clml_lda_export_format export_format; /* What export, infer or report writes to `output`. */
    cli_counts topic_counts;              /* Empty if -k was not given. */
    uint32_t sweeps;
    size_t neighbor_count;
    checkpoint checkpoint; /* Only for train. */
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);

#endif
