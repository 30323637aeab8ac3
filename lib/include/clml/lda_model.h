/* A trained topic model: reading it and storing it. No call here needs a context. With n for counts
 * of tokens, V words, and A for the sum of the alphas:
 *
 *   a word's probability in a topic     (n_wk + beta) / (n_k + V beta)
 *   a topic's proportion of a document  (n_dk + alpha_k) / (n_d + A)
 */
#ifndef CLML_LDA_MODEL_H
#define CLML_LDA_MODEL_H

#include <clml/corpus.h>

CLML_BEGIN_DECLS

/* Read-only: any number of threads may share one. Topics are numbered from 0 everywhere. */
typedef struct clml_lda_model clml_lda_model;

CLML_API void clml_lda_model_destroy(clml_lda_model *model);

/* Fixed. */
typedef struct clml_lda_record {
    uint64_t sweep;
    double log_likelihood; /* ln p(words, topics) for each token: MALLET's "LL/token". */
} clml_lda_record;

typedef struct clml_lda_info {
    uint32_t topic_count;
    uint32_t sweeps;
    size_t word_count; /* In the vocabulary. */
    size_t document_count;
    uint64_t token_count;
    const double *alpha;          /* For each topic. */
    const uint64_t *topic_tokens; /* For each topic. */
    double beta;
    double log_likelihood; /* For each token, after the last sweep. */
    size_t record_count;
    const clml_lda_record *records; /* The start and every tenth sweep. */
    /* Each token's topic, in the corpus's order; NULL if not kept. A file does not hold the order
     * of a text's words, so once saved and loaded, each document's are in the order of the words'
     * numbers. Resuming gives a model in the corpus's order again. */
    const uint16_t *assignments;
    uint64_t seed;
    uint32_t optimize_interval;
    uint32_t burn_in;
} clml_lda_info;

/* Valid as long as the model is. */
CLML_API const clml_lda_info *clml_lda_model_get_info(const clml_lda_model *model);

/* Valid as long as the model is. An index out of range gives NULL or 0. */
CLML_API const char *clml_lda_model_word(const clml_lda_model *model, size_t word);
CLML_API const char *clml_lda_model_id(const clml_lda_model *model, size_t document);
CLML_API uint64_t clml_lda_model_word_frequency(const clml_lda_model *model, size_t word);
CLML_API uint64_t clml_lda_model_document_length(const clml_lda_model *model, size_t document);

/* Whether `corpus` has the training documents, in their order and with the same words, so that the
 * model's documents are its own. Ids play no part. Read it with the model in its options, and on
 * one rank. */
CLML_API bool clml_lda_model_was_trained_on(const clml_lda_model *model, const clml_corpus *corpus);

/* Fills word_count probabilities. */
CLML_API clml_status clml_lda_model_topic_words(const clml_lda_model *model, uint32_t topic,
                                                double *probabilities, clml_error *error);

/* Fills the topic_count proportions of a training document. An empty one has alpha / A. */
CLML_API clml_status clml_lda_model_document_shares(const clml_lda_model *model, size_t document,
                                                    double *shares, clml_error *error);

/* Fixed. */
typedef struct clml_lda_count {
    uint32_t topic;
    uint32_t count;
} clml_lda_count;

/* Fills `counts`, which has room for topic_count, with the topics that the word's tokens have, and
 * sets `*used`. The largest count comes first, and of equal ones the higher topic, as in MALLET. */
CLML_API clml_status clml_lda_model_word_topics(const clml_lda_model *model, size_t word,
                                                clml_lda_count *counts, size_t *used,
                                                clml_error *error);

/* Fixed. */
typedef struct clml_lda_top_word {
    uint32_t word;
    uint32_t count;
    double probability;
} clml_lda_top_word;

/* Topic k has words[offsets[k]] up to words[offsets[k + 1]]. */
typedef struct clml_lda_top_words {
    size_t topic_count;
    const size_t *offsets;
    const clml_lda_top_word *words;
} clml_lda_top_words;

/* Up to `limit` words for every topic, out of those with a token in it. The largest count comes
 * first, and of equal ones the word later in the vocabulary, as in MALLET. */
CLML_API clml_status clml_lda_model_top_words(const clml_lda_model *model, size_t limit,
                                              clml_lda_top_words **out, clml_error *error);
CLML_API void clml_lda_top_words_free(clml_lda_top_words *words);

/* Keeps the tokens' topics, at two bytes each, so that training can be resumed from the file. The
 * model must have them. A checkpoint that 0.1.0 made from text must be resumed first. */
#define CLML_LDA_SAVE_ASSIGNMENTS UINT64_C(1)

/* `flags` are CLML_LDA_SAVE_... bits. The file appears whole or not at all. */
CLML_API clml_status clml_lda_model_save(const clml_lda_model *model, const char *path,
                                         uint64_t flags, clml_error *error);
CLML_API clml_status clml_lda_model_encode(const clml_lda_model *model, uint64_t flags,
                                           clml_bytes **out, clml_error *error);

/* A damaged model is CLML_ERROR_MALFORMED, and one in a newer format CLML_ERROR_UNSUPPORTED. The
 * memory taken is a small multiple of the input's size. */
CLML_API clml_status clml_lda_model_load(const char *path, clml_lda_model **out, clml_error *error);
CLML_API clml_status clml_lda_model_decode(const void *data, size_t size, clml_lda_model **out,
                                           clml_error *error);

typedef struct clml_lda_load_options {
    size_t size;
    /* The most threads that copy and check the model, or that later save it. 0: one for each core.
     * A trainer's model has the limit of its context. */
    size_t threads;
} clml_lda_load_options;

#define CLML_LDA_LOAD_OPTIONS_INIT       \
    {                                    \
        sizeof(clml_lda_load_options), 0 \
    }
CLML_API void clml_lda_load_options_init(clml_lda_load_options *options, size_t size);

/* The same two with options, which may be NULL. */
CLML_API clml_status clml_lda_model_load_with(const char *path,
                                              const clml_lda_load_options *options,
                                              clml_lda_model **out, clml_error *error);
CLML_API clml_status clml_lda_model_decode_with(const void *data, size_t size,
                                                const clml_lda_load_options *options,
                                                clml_lda_model **out, clml_error *error);

CLML_END_DECLS

#endif
