/* Training latent Dirichlet allocation by collapsed Gibbs sampling. A sweep is one Gibbs iteration
 * over all tokens. A corpus, options and a seed give the same topic for every token on every
 * device. */
#ifndef CLML_LDA_H
#define CLML_LDA_H

#include <clml/context.h>
#include <clml/corpus.h>
#include <clml/lda_model.h>

CLML_BEGIN_DECLS

#define CLML_LDA_MAX_TOPICS 32768

typedef struct clml_lda_options {
    size_t size;
    uint64_t seed;
    double alpha; /* For each topic, 1e-8 to 1e4; MALLET's is their sum. 0 takes 5 / topics. */
    double beta;  /* 1e-6 to 1e4. */
    /* After the burn-in, each topic's alpha and the one beta are fitted again at every multiple of
     * this many sweeps. 0 keeps them fixed. */
    uint32_t optimize_interval;
    uint32_t burn_in;
} clml_lda_options;

#define CLML_LDA_OPTIONS_INIT                         \
    {                                                 \
        sizeof(clml_lda_options), 1, 0, 0.01, 10, 100 \
    }
CLML_API void clml_lda_options_init(clml_lda_options *options, size_t size);

/* One Markov chain over one corpus, which must outlive it. One thread at a time.
 *
 * On a context with ranks, creating, running and resuming it are collective. Each rank passes a
 * contiguous range of the documents, in order of rank and perhaps empty, with the whole
 * vocabulary. */
typedef struct clml_lda_trainer clml_lda_trainer;

/* Starts from random topics. The corpus has from 1 to 2^32 - 1 tokens. */
CLML_API clml_status clml_lda_trainer_create(clml_context *context, const clml_corpus *corpus,
                                             uint32_t topics, const clml_lda_options *options,
                                             clml_lda_trainer **out, clml_error *error);

/* Continues from a model that has its assignments, on the corpus that it was trained on, and ends
 * exactly as an unbroken run would. With ranks, only rank 0 passes the model, which any number of
 * ranks may have trained. */
CLML_API clml_status clml_lda_trainer_resume(clml_context *context, const clml_corpus *corpus,
                                             const clml_lda_model *model, clml_lda_trainer **out,
                                             clml_error *error);
CLML_API void clml_lda_trainer_destroy(clml_lda_trainer *trainer);

/* Runs `sweeps` more; how they are split between calls changes nothing. `progress`, which may be
 * NULL, counts them. A cancelled trainer stands at the end of a sweep, and can be saved or run on.
 */
CLML_API clml_status clml_lda_trainer_run(clml_lda_trainer *trainer, uint32_t sweeps,
                                          clml_progress_fn progress, void *progress_user,
                                          clml_error *error);

/* The total number of sweeps, including those before a resume. */
CLML_API uint32_t clml_lda_trainer_sweeps(const clml_lda_trainer *trainer);

/* The likelihood as last recorded, which happens at the start and every tenth sweep. It costs
 * nothing, and the progress callback may ask for it. */
CLML_API clml_lda_record clml_lda_trainer_last_record(const clml_lda_trainer *trainer);

/* The model as it stands, with its tokens' topics. It does not depend on the trainer or the corpus.
 * With ranks this is collective: rank 0 gets the model of the whole corpus, and the others NULL. */
CLML_API clml_status clml_lda_trainer_get_model(clml_lda_trainer *trainer, clml_lda_model **out,
                                                clml_error *error);

CLML_END_DECLS

#endif
