/* Applying a topic model to documents: their topic proportions, which the names here call shares,
 * and the topics' perplexity and coherence.
 *
 * The corpus must have the model's vocabulary, word for word, or the call is CLML_ERROR_ARGUMENT.
 * None of these calls needs a context, but inference and perplexity use the devices of one that is
 * in their options. Their progress is in documents. */
#ifndef CLML_LDA_APPLY_H
#define CLML_LDA_APPLY_H

#include <clml/context.h>
#include <clml/lda_model.h>

CLML_BEGIN_DECLS

/* The topics' words are held fixed while a document's tokens are sampled, and its shares are
 * averaged over the sweeps after the burn-in. They depend on the model, these options and the
 * document's own words: never on their order, the other documents, the threads or the device. A
 * word that had no token in training is unseen, and is skipped. */
typedef struct clml_lda_infer_options {
    size_t size;
    uint64_t seed;
    uint32_t sweeps; /* The total; more than the burn-in. */
    uint32_t burn_in;
    uint32_t threads; /* 0: the context's limit, or else one for each processor. */
    uint32_t flags;   /* None yet; must be 0. */
    clml_progress_fn progress;
    void *progress_user;
    /* Its devices do the sampling; NULL leaves that to the C reference. Each call sends them the
     * model, so pass many documents at once. Such a call is not collective. */
    clml_context *context;
} clml_lda_infer_options;

#define CLML_LDA_INFER_OPTIONS_INIT                                        \
    {                                                                      \
        sizeof(clml_lda_infer_options), 1, 100, 20, 0, 0, NULL, NULL, NULL \
    }
CLML_API void clml_lda_infer_options_init(clml_lda_infer_options *options, size_t size);

/* Fills a row of topic_count shares for each of the `count` documents from `first` on. A document
 * that is empty, or has only unseen words, gets alpha / A. */
CLML_API clml_status clml_lda_infer(const clml_lda_model *model, const clml_corpus *corpus,
                                    size_t first, size_t count,
                                    const clml_lda_infer_options *options, double *shares,
                                    clml_error *error);

typedef struct clml_lda_perplexity {
    double perplexity;     /* exp(-log_likelihood). Lower is better. */
    double log_likelihood; /* For each token scored. */
    uint64_t tokens_observed;
    uint64_t tokens_scored;
    uint64_t tokens_dropped; /* Unseen words. Not those left out when the corpus was read. */
} clml_lda_perplexity;

/* Held-out perplexity by document completion (Wallach et al., 2009): each document is shuffled, its
 * shares are inferred from one half, and the other half is scored. An odd token is observed. A
 * corpus that leaves nothing to score is CLML_ERROR_ARGUMENT. */
CLML_API clml_status clml_lda_measure_perplexity(const clml_lda_model *model,
                                                 const clml_corpus *corpus,
                                                 const clml_lda_infer_options *options,
                                                 clml_lda_perplexity **out, clml_error *error);
CLML_API void clml_lda_perplexity_free(clml_lda_perplexity *perplexity);

/* Higher is better. Both count whole documents, not sliding windows: D(w) is the number that hold
 * w, and p(w) their fraction of the corpus. Both are NaN for a topic with fewer than two words.
 * Fixed. */
typedef struct clml_lda_coherence {
    /* The mean over pairs of ln(p(v, w) / (p(v) p(w))) / -ln p(v, w): from -1, for a pair that is
     * never together, to 1. */
    double npmi;
    /* The sum over pairs of ln((D(v, w) + 1) / D(v)), where v is the higher word (Mimno et al.,
     * 2011). A pair whose v is not in the corpus adds nothing. */
    double umass;
} clml_lda_coherence;

#define CLML_LDA_MAX_COHERENCE_WORDS 100

typedef struct clml_lda_coherence_options {
    size_t size;
    size_t top_words; /* Of each topic: from 2 to CLML_LDA_MAX_COHERENCE_WORDS. */
    clml_progress_fn progress;
    void *progress_user;
    size_t threads; /* 0: one for each processor. */
} clml_lda_coherence_options;

#define CLML_LDA_COHERENCE_OPTIONS_INIT                       \
    {                                                         \
        sizeof(clml_lda_coherence_options), 10, NULL, NULL, 0 \
    }
CLML_API void clml_lda_coherence_options_init(clml_lda_coherence_options *options, size_t size);

/* Fills topic_count scores. */
CLML_API clml_status clml_lda_measure_coherence(const clml_lda_model *model,
                                                const clml_corpus *corpus,
                                                const clml_lda_coherence_options *options,
                                                clml_lda_coherence *scores, clml_error *error);

/* The means over the topics that have a score; NaN if none has. */
CLML_API clml_lda_coherence clml_lda_mean_coherence(const clml_lda_coherence *scores, size_t count);

CLML_END_DECLS

#endif
