/* A topic model in memory. */
#ifndef LDA_MODEL_MODEL_H
#define LDA_MODEL_MODEL_H

#include <clml/lda_model.h>

#include "lda/io/corpus.h"
#include "lda/model/counts.h"

/* What the sampler's fixed point can hold. */
#define LDA_MIN_ALPHA 1e-8
#define LDA_MIN_BETA 1e-6
#define LDA_MAX_PRIOR 1e4

struct clml_lda_model {
    clml_lda_info info; /* It owns the arrays, which are malloc's. */
    string_list vocabulary;
    string_list ids;
    string_list tokenizer; /* As in the corpus. */
    lda_rows words;
    lda_rows documents;
    uint64_t corpus_hash; /* Of the training corpus's offsets and words, for resuming. */
    /* The tokens' topics in the order of the corpus's `info`, if info.assignments have another. */
    const uint16_t *sorted_assignments;
    /* Only for a migrated model (migrate.h), and never saved: each word's number in its file, and
     * the reverse. Its hash and its assignments follow the text, and its inferences these numbers.
     */
    uint32_t *old_numbers;
    uint32_t *new_numbers;
};

/* The tokens' topics as they are saved and resumed; NULL if the model has none. */
static inline const uint16_t *lda_stored_assignments(const clml_lda_model *model)
{
    return model->sorted_assignments ? model->sorted_assignments : model->info.assignments;
}

/* The model that these topics of the tokens of corpus->info make. It copies the arrays of `info`,
 * but takes over its assignments, even if it fails; the counts of words, documents and tokens are
 * its own. It is collective: rank 0 gets the model of all the corpora, and the others NULL. */
clml_status lda_model_create(const clml_ranks *ranks, size_t thread_limit,
                             const clml_corpus *corpus, const clml_lda_info *info,
                             clml_lda_model **out, clml_error *error);

#endif
