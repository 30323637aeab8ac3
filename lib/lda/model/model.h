/* A topic model in memory. */
#ifndef LDA_MODEL_MODEL_H
#define LDA_MODEL_MODEL_H

#include <clml/lda_model.h>

#include "lda/io/corpus.h"
#include "lda/model/counts.h"

/* The range of priors that the sampler's fixed-point sums can hold. */
#define LDA_MIN_ALPHA 1e-8
#define LDA_MIN_BETA 1e-6
#define LDA_MAX_PRIOR 1e4

struct clml_lda_model {
    clml_lda_info info; /* The model owns its arrays, which come from malloc. */
    string_list vocabulary;
    string_list ids;
    string_list tokenizer; /* As in the corpus. */
    lda_rows words;
    lda_rows documents;
    uint64_t corpus_hash; /* Of the training corpus's offsets and words, for resuming. */
    /* The assignments in the order of the sorted tokens; NULL if that is the order as read. */
    const uint16_t *sorted_assignments;
    /* Set only for a migrated model (migrate.h), and never saved: each word's number in the old
     * file, and the inverse map. Such a model's hash and assignments follow the order of the text,
     * and its inference is seeded with the old numbers. */
    uint32_t *old_numbers;
    uint32_t *new_numbers;
};

/* The tokens' topics as they are saved and resumed; NULL if the model has none. */
static inline const uint16_t *lda_stored_assignments(const clml_lda_model *model)
{
    return model->sorted_assignments ? model->sorted_assignments : model->info.assignments;
}

/* Builds a model from info->assignments, which are the topics of the tokens of corpus->info. It
 * takes ownership of the assignments, even if it fails, copies the other arrays of `info`, and
 * takes the sizes from the corpus. Collective: rank 0 gets the whole model, and the others NULL. */
clml_status lda_model_create(const clml_ranks *ranks, size_t thread_limit,
                             const clml_corpus *corpus, const clml_lda_info *info,
                             clml_lda_model **out, clml_error *error);

#endif
