#include "lda/model/model.h"
#include "lda/training.h"
#include "support/ranks.h"

TestSuite(lda_ranks, .timeout = 300);

enum {
    MOST_RANKS = 4
};

/* Rank r has the documents from cuts[r] up to cuts[r + 1]. */
typedef struct division {
    size_t ranks;
    size_t cuts[MOST_RANKS + 1];
} division;

typedef struct job {
    const clml_corpus *whole;
    division shares;
    uint32_t topics;
    const uint16_t *assignments;      /* To make a model of, without a trainer. */
    const clml_lda_model *checkpoint; /* Or NULL. */
    uint32_t sweeps;
    bool last_rank_cancels;
    clml_lda_model *models[MOST_RANKS];
    clml_error errors[MOST_RANKS];
} job;

/* Without ids, as a program would give it. */
static clml_corpus *make_share(const job *work, size_t rank)
{
    const clml_corpus_info *whole = &work->whole->info;
    const uint64_t *starts = whole->offsets + work->shares.cuts[rank];
    const size_t count = work->shares.cuts[rank + 1] - work->shares.cuts[rank];
    g_autofree uint64_t *offsets = g_new(uint64_t, count + 1);
    for (size_t d = 0; d <= count; d++) {
        offsets[d] = starts[d] - starts[0];
    }
    const clml_corpus_arrays arrays = {
        sizeof arrays, count, whole->word_count, offsets, whole->words + starts[0], NULL, NULL};
    clml_corpus *share = NULL;
    clml_corpus_create(&arrays, &share, NULL);
    return share;
}

static void count_share(const clml_ranks *ranks, void *user)
{
    job *work = user;
    clml_corpus *share = make_share(work, ranks->rank);
    const uint16_t *own =
        work->assignments + work->whole->info.offsets[work->shares.cuts[ranks->rank]];
    g_autofree double *alpha = g_new0(double, work->topics);
    const clml_lda_info info = {.topic_count = work->topics,
                                .alpha = alpha,
                                .assignments =
                                    duplicate_bytes(own, share->info.token_count * sizeof *own)};
    lda_model_create(ranks, 0, share, &info, &work->models[ranks->rank],
                     &work->errors[ranks->rank]);
    clml_corpus_destroy(share);
}

static clml_lda_model *run(job work, test_rank_fn *each, clml_status expected)
{
    test_run_ranks(work.shares.ranks, each, &work);
    for (size_t rank = 0; rank < work.shares.ranks; rank++) {
        cr_assert_eq(work.errors[rank].status, expected, "%s", work.errors[rank].message);
        cr_assert(rank == 0 || !work.models[rank]);
    }
    return work.models[0];
}

/* Destroys `got`. */
static void assert_same_file(clml_lda_model *got, const clml_lda_model *expected)
{
    clml_bytes *files[2];
    ASSERT_OK(clml_lda_model_encode(got, CLML_LDA_SAVE_ASSIGNMENTS, &files[0], &test_error));
    ASSERT_OK(clml_lda_model_encode(expected, CLML_LDA_SAVE_ASSIGNMENTS, &files[1], &test_error));
    cr_assert(files[0]->size == files[1]->size &&
              memcmp(files[0]->data, files[1]->data, files[0]->size) == 0);
    cr_assert_arr_eq(got->info.topic_tokens, expected->info.topic_tokens,
                     got->info.topic_count * sizeof(uint64_t));
    clml_bytes_free(files[0]);
    clml_bytes_free(files[1]);
    clml_lda_model_destroy(got);
}

static void assert_rows_are(const lda_rows *rows, const uint32_t *dense, size_t count,
                            uint32_t topics)
{
    const clml_lda_count *next = rows->entries;
    bool is_right = true;
    for (size_t row = 0; is_right && row < count; row++) {
        for (uint32_t k = 0; is_right && k < topics; k++) {
            if (dense[row * topics + k] > 0) {
                is_right = next->topic == k && next->count == dense[row * topics + k];
                next++;
            }
        }
        is_right &= next == rows->entries + rows->offsets[row + 1];
    }
    cr_assert(is_right);
}

/* There are tokens enough for several of the tasks that count them. */
Test(lda_ranks, the_joined_model_has_the_counts_of_all_tokens)
{
    const lda_recipe recipe = {.documents = 3000, .longest = 1500, .topics = 5, .words = 9000};
    const uint32_t topics = 130;
    clml_corpus *corpus = lda_test_corpus(recipe);
    const clml_corpus_info *info = &corpus->info;
    g_autofree uint16_t *assignments = g_new(uint16_t, info->token_count);
    g_autofree uint32_t *by_word = g_new0(uint32_t, (size_t)recipe.words * topics);
    g_autofree uint32_t *by_document = g_new0(uint32_t, recipe.documents * topics);
    GRand *random = test_random();
    for (size_t d = 0; d < recipe.documents; d++) {
        for (uint64_t i = info->offsets[d]; i < info->offsets[d + 1]; i++) {
            assignments[i] = g_rand_int(random) % topics;
            by_word[info->words[i] * topics + assignments[i]]++;
            by_document[d * topics + assignments[i]]++;
        }
    }
    job work = {
        .whole = corpus, .shares = {1, {0, 3000}}, .topics = topics, .assignments = assignments};
    clml_lda_model *alone = run(work, count_share, CLML_OK);
    assert_rows_are(&alone->words, by_word, recipe.words, topics);
    assert_rows_are(&alone->documents, by_document, recipe.documents, topics);
    work.shares = (division){4, {0, 0, 1100, 1101, 3000}};
    assert_same_file(run(work, count_share, CLML_OK), alone);
    clml_lda_model_destroy(alone);
    clml_corpus_destroy(corpus);
}

static const clml_lda_options FITTING = {sizeof FITTING, 7, 0.2, 0.05, 4, 3};

static bool stop_after_five(const clml_progress *progress, void *user)
{
    (void)user;
    return progress->done < 5;
}

static void train_share(const clml_ranks *ranks, void *user)
{
    job *work = user;
    clml_error *error = &work->errors[ranks->rank];
    clml_corpus *share = make_share(work, ranks->rank);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    options.ranks = ranks;
    clml_context *context = NULL;
    clml_lda_trainer *trainer = NULL;
    clml_context_create(&options, &context, error);
    if (work->checkpoint) {
        clml_lda_trainer_resume(context, share, ranks->rank == 0 ? work->checkpoint : NULL,
                                &trainer, error);
    } else {
        clml_lda_trainer_create(context, share, work->topics, &FITTING, &trainer, error);
    }
    if (trainer) {
        const bool cancels = work->last_rank_cancels && ranks->rank + 1 == ranks->count;
        clml_lda_trainer_run(trainer, work->sweeps, cancels ? stop_after_five : NULL, NULL, error);
        clml_lda_trainer_get_model(trainer, &work->models[ranks->rank], NULL);
    }
    clml_lda_trainer_destroy(trainer);
    clml_context_destroy(context);
    clml_corpus_destroy(share);
}

static const lda_recipe SMALL = {.documents = 60, .longest = 50, .topics = 4, .words = 200};

Test(lda_ranks, a_cancelled_run_resumes_on_any_number_of_ranks)
{
    clml_corpus *corpus = lda_test_corpus(SMALL);
    clml_context *context = test_context("ref", NULL);
    static const uint32_t TOPICS[] = {6, 150}; /* Dense counts, and sparse. */
    /* Document 0 is empty. */
    static const division LATER[] = {{1, {0, 60}}, {2, {0, 33, 60}}, {4, {0, 1, 1, 60, 60}}};
    for (size_t t = 0; t < COUNT_OF(TOPICS); t++) {
        clml_lda_model *unbroken = lda_test_train(context, corpus, TOPICS[t], &FITTING, 13);
        clml_lda_model *checkpoint = run((job){.whole = corpus,
                                               .shares = {3, {0, 0, 25, 60}},
                                               .topics = TOPICS[t],
                                               .sweeps = 13,
                                               .last_rank_cancels = true},
                                         train_share, CLML_CANCELLED);
        cr_assert_eq(checkpoint->info.sweeps, 5);
        for (size_t i = 0; i < COUNT_OF(LATER); i++) {
            const job rest = {
                .whole = corpus, .shares = LATER[i], .checkpoint = checkpoint, .sweeps = 8};
            assert_same_file(run(rest, train_share, CLML_OK), unbroken);
        }
        clml_lda_model_destroy(checkpoint);
        clml_lda_model_destroy(unbroken);
    }
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}

Test(lda_ranks, one_other_word_on_one_rank_is_another_corpus_for_all)
{
    clml_corpus *corpus = lda_test_corpus(SMALL);
    job work = {.whole = corpus, .shares = {1, {0, 60}}, .topics = 3};
    clml_lda_model *checkpoint = run(work, train_share, CLML_OK);
    ((uint32_t *)corpus->info.words)[corpus->info.token_count - 1] ^= 1;
    work.shares = (division){3, {0, 20, 40, 60}};
    work.checkpoint = checkpoint;
    cr_assert_null(run(work, train_share, CLML_ERROR_ARGUMENT));
    clml_lda_model_destroy(checkpoint);
    clml_corpus_destroy(corpus);
}
