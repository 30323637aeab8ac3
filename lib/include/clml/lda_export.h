/* Writing a topic model as a report, as tables, or in the formats of other programs. No call here
 * needs a context, but the options for inference may name one. The manual page lda(1) describes
 * each format. */
#ifndef CLML_LDA_EXPORT_H
#define CLML_LDA_EXPORT_H

#include <clml/dataset.h>
#include <clml/lda_apply.h>
#include <clml/output.h>

CLML_BEGIN_DECLS

typedef enum clml_lda_export_format {
    /* MALLET 2.0.8's files. White space in ids and words is percent-encoded. */
    CLML_LDA_MALLET_TOPIC_KEYS = 0,
    CLML_LDA_MALLET_DOC_TOPICS = 1,
    CLML_LDA_MALLET_WORD_TOPIC_COUNTS = 2,
    CLML_LDA_MALLET_STATE = 3, /* Needs the model's assignments, and its training corpus. */

    CLML_LDA_PYLDAVIS = 4, /* The arguments of pyLDAvis.prepare as JSON. It ignores the corpus. */
    CLML_LDA_TOPIC_WORDS_CSV = 5,
    /* A row for each document: its id, the corpus's kept columns, and its topic proportions. */
    CLML_LDA_DOCUMENTS_CSV = 6,
    CLML_LDA_DOCUMENTS_JSONL = 7,
    /* One page, with no scripts and nothing to fetch. A corpus adds coherence, excerpts of its kept
     * texts, and the mean proportions for each value of its first kept column. More than 100 such
     * values are CLML_ERROR_LIMIT. Dates are grouped by period, and give each topic a timeline. */
    CLML_LDA_REPORT_HTML = 8,
} clml_lda_export_format;

/* Infers the proportions even of the training corpus. */
#define CLML_LDA_EXPORT_ALWAYS_INFER UINT64_C(1)
/* Names the training documents by the corpus's ids instead of the model's. */
#define CLML_LDA_EXPORT_CORPUS_IDS UINT64_C(2)

typedef struct clml_lda_export_options {
    size_t size;
    /* The documents to write, read with the model. Without a corpus, or with the training corpus,
     * their proportions are the model's own. Those of any other corpus are inferred. */
    const clml_corpus *corpus;
    const clml_lda_infer_options *inference; /* NULL takes the defaults. */
    /* Makes the call collective. Each rank passes its part of the training corpus, and only rank 0
     * a model and an output. A report cannot be written in this way. */
    const clml_ranks *ranks;
    uint64_t flags;   /* CLML_LDA_EXPORT_... bits. */
    size_t top_words; /* For each topic. 0 takes 10 in a report, and 20 elsewhere. */

    const char *title; /* These three are for a report. NULL is "Topics". */
    size_t top_documents;
    size_t coherence_words;

    clml_progress_fn progress; /* Counts documents, and starts again for a report's coherence. */
    void *progress_user;
    /* The most threads. If only this or `inference` sets a limit, it holds for both. If neither
     * does, there is one for each processor. */
    size_t threads;
    uint64_t date_order; /* A clml_date_order, for a report's column of dates. */
} clml_lda_export_options;

#define CLML_LDA_EXPORT_OPTIONS_INIT                                                           \
    {                                                                                          \
        sizeof(clml_lda_export_options), NULL, NULL, NULL, 0, 0, NULL, 3, 10, NULL, NULL, 0, 0 \
    }
CLML_API void clml_lda_export_options_init(clml_lda_export_options *options, size_t size);

/* Appends to `output`, which the caller commits. Documents are written a block at a time, so the
 * memory taken does not grow with their number. */
CLML_API clml_status clml_lda_export(const clml_lda_model *model, clml_lda_export_format format,
                                     const clml_lda_export_options *options, clml_output *output,
                                     clml_error *error);

CLML_END_DECLS

#endif
