/* The command line of lda, checked. */
#ifndef LDA_SETTINGS_H
#define LDA_SETTINGS_H

#include <clml/lda.h>
#include <clml/lda_apply.h>

#include "common/cli.h"
#include "lda/options.h"

typedef enum export_format {
    EXPORT_TOPIC_KEYS,
    EXPORT_DOC_TOPICS,
    EXPORT_WORD_TOPIC_COUNTS,
    EXPORT_PYLDAVIS,
    EXPORT_DOCUMENTS,
    EXPORT_TOPIC_WORDS,
} export_format;

/* Strings and lists point into `typed`. Paths that were not given are NULL. */
typedef struct settings {
    typed_options typed;
    const char *model_path; /* To read; train has it only when it resumes. */
    const char *corpus_path;
    const char *output; /* "-" if not given. */
    clml_corpus_options reading;
    clml_lda_options training;
    clml_lda_infer_options inference;
    clml_lda_coherence_options coherence;
    GArray *topic_counts; /* Of uint32_t. Empty if -k was not given. */
    uint32_t sweeps;
    uint32_t checkpoint_every; /* 0: never. */
    uint32_t seed_count;
    double held_out_share;
    size_t top_words;
    size_t top_documents;
    export_format export_format;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);
void settings_clear(settings *given);

#endif
