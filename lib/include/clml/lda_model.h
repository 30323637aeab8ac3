/* A trained topic model: reading it, storing it, and applying it to other documents. */
#ifndef CLML_LDA_MODEL_H
#define CLML_LDA_MODEL_H

#include <clml/corpus.h>

CLML_BEGIN_DECLS

/* Read-only: any number of threads may share one. Topics are numbered from 0 everywhere. */
typedef struct clml_lda_model clml_lda_model;

CLML_API void clml_lda_model_destroy(clml_lda_model *model);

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
    const uint16_t *assignments; /* Each token's topic, in the corpus's order; NULL if not kept. */
    uint64_t seed;
    uint32_t optimize_interval;
    uint32_t burn_in;
} clml_lda_info;

/* Valid as long as the model is. */
CLML_API const clml_lda_info *clml_lda_model_get_info(const clml_lda_model *model);

CLML_END_DECLS

#endif
