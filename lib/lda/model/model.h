/* A topic model in memory, and the internal calls on it. Those that take `ranks` are collective. */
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
    /* Set only for a migrated model (migrate.c), and never saved: each word's number in the old
     * file, and the inverse map. Such a model's hash and assignments follow the order of the text,
     * and its inference is seeded with the old numbers. */
    uint32_t *old_numbers;
    uint32_t *new_numbers;
    struct lda_classifier *classifier; /* Or NULL. */
    size_t thread_limit; /* For work on the model by calls that take no limit of their own. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_lda_model, clml_lda_model_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_lda_top_words, clml_lda_top_words_free)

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

/* The probability in the topic of a word that has `count` tokens there. */
static inline double lda_word_probability(const clml_lda_info *info, uint32_t topic, uint32_t count)
{
    return (count + info->beta) /
           ((double)info->topic_tokens[topic] + (double)info->word_count * info->beta);
}

double lda_alpha_sum(const double *alpha, uint32_t topics);

/* The model's arrays must have the lengths that its counts and last offsets state. This fills in
 * info.topic_tokens, which must be zeroed. */
clml_status lda_validate_model(clml_lda_model *model, clml_error *error);

clml_status lda_check_range(const clml_corpus *corpus, size_t first, size_t count,
                            clml_error *error);
clml_status lda_validate_vocabulary(const clml_lda_model *model, const clml_corpus *corpus,
                                    clml_error *error);

/* Sorts the vocabulary of a valid model of format version 1, and sets its `old_numbers`. It leaves
 * a model of arrays or of a bag of words as it is. */
clml_status lda_migrate_version_1(clml_lda_model *model, clml_error *error);

/* Hashes the concatenation of all ranks' corpora. With a migrated model's `old_numbers`, it hashes
 * the tokens as that model's release did: unsorted, and by their old numbers. */
clml_status lda_hash_across_ranks(const clml_ranks *ranks, size_t thread_limit,
                                  const clml_corpus *corpus, const uint32_t *old_numbers,
                                  uint64_t *hash, clml_error *error);

/* Each rank passes the ids, counts and assignments of its own documents. Afterwards rank 0 has the
 * whole model, and the other ranks may only destroy theirs. */
clml_status lda_gather_model(const clml_ranks *ranks, clml_lda_model *model, clml_error *error);

/* Gives each rank a copy of rank 0's model without its ids, counts and assignments; or NULL if rank
 * 0 has no model. Destroy `*metadata` even if this fails. */
clml_status lda_broadcast_metadata(const clml_ranks *ranks, const clml_lda_model *model,
                                   clml_lda_model **metadata, clml_error *error);

/* Fails on all ranks unless their concatenated corpora are the model's training corpus. */
clml_status lda_check_training_corpus(const clml_ranks *ranks, const clml_lda_model *metadata,
                                      const clml_corpus *corpus, clml_error *error);

/* Does both, and gives each rank its own tokens' assignments, which last as long as both models. */
clml_status lda_scatter_checkpoint(const clml_ranks *ranks, size_t thread_limit,
                                   const clml_lda_model *model, const clml_corpus *corpus,
                                   clml_lda_model **metadata, const uint16_t **assignments,
                                   clml_error *error);

#endif
