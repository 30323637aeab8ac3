/* Choosing the number of topics: trains with several seeds for each, and scores the models. */
#ifndef CLML_LDA_COMPARE_H
#define CLML_LDA_COMPARE_H

#include <clml/lda.h>
#include <clml/lda_apply.h>

CLML_BEGIN_DECLS

/* The scores of one number of topics, as means over the seeds. Fixed. */
typedef struct clml_lda_comparison {
    uint64_t topic_count;
    uint64_t held_out_documents;
    double perplexity;            /* Of the held-out documents, by document completion. */
    double perplexity_range;      /* The worst seed's minus the best seed's. */
    clml_lda_coherence coherence; /* On the whole corpus. */
    /* The fraction of a topic's top words that the closest topic from another seed also has. NaN
     * with one seed. */
    double stability;
} clml_lda_comparison;

typedef void (*clml_lda_comparison_fn)(const clml_lda_comparison *result, void *user);

typedef struct clml_lda_compare_options {
    size_t size;
    /* NULL takes the defaults. The training seed splits the corpus, and run r adds r to it.
     * Inference runs on the comparison's context, unless its options name another. */
    const clml_lda_options *training;
    const clml_lda_infer_options *inference;
    uint32_t sweeps;
    uint32_t seeds;            /* Runs for each number of topics; at least 1. */
    double held_out_fraction;  /* See clml_corpus_split. */
    size_t top_words;          /* For coherence and stability. */
    clml_progress_fn progress; /* Counts the sweeps of all runs. */
    /* Unless NULL, it gets each result as soon as that is complete. */
    clml_lda_comparison_fn on_result;
    void *user; /* For both callbacks. */
} clml_lda_compare_options;

#define CLML_LDA_COMPARE_OPTIONS_INIT                                                    \
    {                                                                                    \
        sizeof(clml_lda_compare_options), NULL, NULL, 1000, 3, 0.1, 10, NULL, NULL, NULL \
    }
CLML_API void clml_lda_compare_options_init(clml_lda_compare_options *options, size_t size);

/* Fills one of `results` for each of the `count` numbers in `topic_counts`. The context must have
 * one rank. */
CLML_API clml_status clml_lda_compare(clml_context *context, const clml_corpus *corpus,
                                      const uint32_t *topic_counts, size_t count,
                                      const clml_lda_compare_options *options,
                                      clml_lda_comparison *results, clml_error *error);

CLML_END_DECLS

#endif
