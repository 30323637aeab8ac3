/* Each exchange between ranks fails in turn. The sanitizers' run of this finds what then leaks. */
#include "support/ranks.h"
#include "support/support.h"

TestSuite(rank_faults, .timeout = 600);

enum {
    RANKS = 2,
    ROUNDS = 2,
};

typedef clml_status rank_job(clml_context *context, const clml_ranks *ranks, clml_error *error);

typedef struct trial {
    rank_job *job;
    size_t failing_rank;
    size_t failing_exchange; /* From 1. */
    size_t exchanges;
    const clml_ranks *sound; /* The failing rank's. */
    clml_error errors[RANKS];
} trial;

static bool sum(void *values, size_t count, clml_number_type type, void *user)
{
    trial *t = user;
    return ++t->exchanges != t->failing_exchange &&
           t->sound->sum(values, count, type, t->sound->user);
}

static bool gather(const void *own, const uint64_t *bytes, void *joined, bool is_for_all,
                   void *user)
{
    trial *t = user;
    return ++t->exchanges != t->failing_exchange &&
           t->sound->gather(own, bytes, joined, is_for_all, t->sound->user);
}

static void run_rank(const clml_ranks *sound, void *user)
{
    trial *t = user;
    clml_ranks ranks = *sound;
    if (ranks.rank == t->failing_rank) {
        t->sound = sound;
        ranks.sum = sum;
        ranks.gather = gather;
        ranks.user = t;
    }
    clml_error *error = &t->errors[ranks.rank];
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = ranks.rank == 0 ? "ref" : test_device();
    options.ranks = &ranks;
    clml_context *context;
    if (clml_context_create(&options, &context, error) == CLML_OK) {
        error->status = t->job(context, &ranks, error);
    }
    clml_context_destroy(context);
}

/* False if the job has fewer exchanges. */
static bool try_failing(rank_job *job, size_t rank, size_t exchange)
{
    trial t = {.job = job, .failing_rank = rank, .failing_exchange = exchange};
    test_run_ranks(RANKS, run_rank, &t);
    const bool has_failed = t.exchanges >= exchange;
    cr_assert_leq(t.exchanges, exchange, "rank %zu went on after exchange %zu", rank, exchange);
    for (size_t each = 0; each < RANKS; each++) {
        cr_assert_eq(t.errors[each].status, has_failed ? CLML_ERROR_RANKS : CLML_OK,
                     "exchange %zu: %s", exchange, t.errors[each].message);
    }
    return has_failed;
}

static void fail_each_exchange(rank_job *job)
{
    for (size_t rank = 0; rank < RANKS; rank++) {
        size_t exchange = 1;
        while (try_failing(job, rank, exchange)) {
            exchange++;
        }
        cr_assert_gt(exchange, ROUNDS);
    }
}

static clml_status train_topics(clml_context *context, const clml_ranks *ranks, clml_error *error)
{
    static const char TEXT[] = "id,text\na,cat dog cat\nb,owl dog\nc,emu owl\nd,fox cat emu\n";
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.ranks = ranks;
    clml_corpus *corpus = NULL;
    clml_lda_trainer *trainer = NULL;
    clml_lda_trainer *resumed = NULL;
    clml_lda_model *model = NULL;
    const bool has_failed = clml_corpus_decode(TEXT, sizeof TEXT - 1, &options, &corpus, error) ||
                            clml_lda_trainer_create(context, corpus, 2, NULL, &trainer, error) ||
                            clml_lda_trainer_run(trainer, ROUNDS, NULL, NULL, error) ||
                            clml_lda_trainer_get_model(trainer, &model, error) ||
                            clml_lda_trainer_resume(context, corpus, model, &resumed, error);
    clml_lda_trainer_destroy(resumed);
    clml_lda_model_destroy(model);
    clml_lda_trainer_destroy(trainer);
    clml_corpus_destroy(corpus);
    return has_failed ? error->status : CLML_OK;
}

static clml_status train_network(clml_context *context, const clml_ranks *ranks, clml_error *error)
{
    static const char TABLE[] = "x,label\n1,a\n2,b\n3,a\n4,b\n5,a\n6,b\n";
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.ranks = ranks;
    clml_dataset *rows = NULL;
    clml_mlp_trainer *trainer = NULL;
    clml_mlp_trainer *resumed = NULL;
    clml_mlp_model *model = NULL;
    clml_mlp_scores *scores = NULL;
    const bool has_failed = clml_dataset_decode(TABLE, sizeof TABLE - 1, &options, &rows, error) ||
                            clml_mlp_trainer_create(context, rows, NULL, &trainer, error) ||
                            clml_mlp_trainer_run(trainer, ROUNDS, NULL, NULL, error) ||
                            clml_mlp_trainer_get_model(trainer, &model, error) ||
                            clml_mlp_trainer_resume(context, rows, model, &resumed, error) ||
                            clml_mlp_model_score_shares(model, rows, 0, 1, ranks, &scores, error);
    clml_mlp_scores_free(scores);
    clml_mlp_trainer_destroy(resumed);
    clml_mlp_model_destroy(model);
    clml_mlp_trainer_destroy(trainer);
    clml_dataset_destroy(rows);
    return has_failed ? error->status : CLML_OK;
}

Test(rank_faults, topic_models)
{
    fail_each_exchange(train_topics);
}

Test(rank_faults, networks)
{
    fail_each_exchange(train_network);
}
