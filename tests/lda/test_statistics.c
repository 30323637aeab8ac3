/* That the sampler draws from the right distribution. */
#include <math.h>

#include "lda/backend.h"
#include "lda/model/model.h"
#include "lda/training.h"

static clml_context *reference;

static void set_up(void)
{
    reference = test_context("ref", NULL);
}

static void tear_down(void)
{
    clml_context_destroy(reference);
}

TestSuite(lda_statistics, .timeout = 300, .init = set_up, .fini = tear_down);

Test(lda_statistics, philox_gives_its_authors_known_answers)
{
    const sched_random zeros = sched_random_at(0, 0, 0, 0);
    const sched_random ones = sched_random_at(UINT64_MAX, UINT64_MAX, UINT32_MAX, UINT32_MAX);
    cr_assert(zeros.first == 0xe169c58d6627e8d5 && zeros.second == 0x9b00dbd8bc57ac4c);
    cr_assert(ones.first == 0x41c83b0e408f276d && ones.second == 0x6d5451fda20bc7c6);
}

Test(lda_statistics, tiny_alphas_keep_their_weight_and_no_draw_leaves_the_table)
{
    enum {
        TOPICS = 10000
    };
    const uint64_t offsets[] = {0, 200000};
    lda_chain chain;
    ASSERT_OK(lda_chain_make(&(clml_corpus_info){.document_count = 1, 100000, offsets[1], offsets},
                             NULL, TOPICS, 1, &chain, &test_error));
    static double alpha[TOPICS];
    for (size_t k = 0; k < TOPICS; k++) {
        alpha[k] = 1e-5;
    }
    const lda_scales scales = lda_chain_scales(&chain, alpha, 0.01);
    /* The least likely topic there can be: it has a billion tokens, but none of the word or
     * document. */
    const lda_topic topic = lda_topic_of(scales, 1e-5F, 1000000000);
    const int64_t weight = lda_smoothing_weight(scales, topic);
    cr_assert_float_eq((double)weight / scales.smoothing_scale / (1e-7 / (1e9 + 1000)), 1, 1e-6);

    /* Against the heaviest document bucket, some of the 2^64 random values still pick it. */
    const float heavy = 200000;
    size_t picks = 0;
    for (uint64_t i = 0; i < 1000; i++) {
        picks += lda_pick_bucket(scales, heavy, 0, weight, 1e-21F, UINT64_MAX - i) == LDA_SMOOTHING;
    }
    cr_assert_gt(picks, 0);
    cr_assert_eq(sched_random_below(UINT64_MAX, weight), (uint64_t)weight - 1);
    cr_assert_eq(lda_pick_bucket(scales, 0, 0, 0, 1e-30F, 0), LDA_STAY);
    cr_assert_eq(lda_pick_bucket(scales, heavy, INT64_MAX / 2, INT64_MAX / 2, 1e-30F, UINT64_MAX),
                 LDA_STAY);
}

Test(lda_statistics, no_random_number_picks_an_empty_way_or_a_point_past_its_end)
{
    const float sizes[] = {1e-24F, 1, 0x1.000002p0F, 0x1.fffffep0F, 4e9F};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const float sums[LDA_WAYS] = {0, 0, sizes[i], 0, sizes[i], 0, 0, 0};
        const lda_way_point first = lda_pick_way(sums, 0);
        const lda_way_point last = lda_pick_way(sums, UINT64_MAX);
        cr_assert(first.way == 2 && first.point == 0);
        cr_assert(last.way == 4 && last.point < sizes[i]);
    }
}

/* With every token in a step of its own the chain is an exact Gibbs sampler, so it must visit each
 * state as often as the likelihood says. */
static void check_visits(bool is_dense)
{
    enum {
        TOKENS = 4,
        TOPICS = 3,
        STATES = 81,
        SWEEPS = 60000
    };
    const clml_corpus_arrays arrays = {
        sizeof arrays, 2, 3, (uint64_t[]){0, 1, 4}, (uint32_t[]){0, 0, 1, 0}, NULL, NULL};
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_create(&arrays, &corpus, &test_error));
    double expected[STATES];
    double total = 0;
    for (int state = 0; state < STATES; state++) {
        const uint16_t topics[] = {state % 3, state / 3 % 3, state / 9 % 3, state / 27};
        clml_lda_model *model = lda_test_model_of(reference, corpus, TOPICS, 0.7, 0.4, topics);
        total += expected[state] = exp(TOKENS * model->info.log_likelihood);
        clml_lda_model_destroy(model);
    }

    lda_chain chain;
    lda_backend *backend;
    uint16_t topics[TOKENS] = {0};
    double seen[STATES] = {0};
    ASSERT_OK(lda_chain_make(&corpus->info, NULL, TOPICS, 1, &chain, &test_error));
    chain.is_dense = is_dense;
    ASSERT_OK(lda_backend_create(reference, &chain, topics, &backend, &test_error));
    ASSERT_OK(backend->set_priors(backend, (double[]){0.7, 0.7, 0.7}, 0.4, &test_error));
    for (uint32_t sweep = 0; sweep < 4 * SWEEPS; sweep++) {
        backend->sweep(backend, sweep, NULL);
        backend->read_assignments(backend, topics, NULL);
        seen[topics[0] + 3 * topics[1] + 9 * topics[2] + 27 * topics[3]] += sweep % 4 == 3;
    }
    double chi_square = 0;
    for (int state = 0; state < STATES; state++) {
        const double visits = SWEEPS * expected[state] / total;
        chi_square += (seen[state] - visits) * (seen[state] - visits) / visits;
    }
    cr_assert_lt(chi_square, 140, "%g",
                 chi_square); /* 80 degrees of freedom: 1 in 25,000 is above. */
    backend->destroy(backend);
    clml_corpus_destroy(corpus);
}

Test(lda_statistics, a_tiny_chain_visits_states_as_the_posterior_says)
{
    check_visits(true);
    check_visits(false);
}

enum {
    ORACLE_TOPICS = 8,
    ORACLE_WORDS = 400,
    ORACLE_DOCUMENTS = 200
};

/* The textbook sampler: dense, sequential and in double. Gives its last likelihood for each token.
 */
static double run_oracle(const clml_corpus *corpus, double alpha, double beta, int sweeps)
{
    const clml_corpus_info *c = &corpus->info;
    uint16_t *topics = g_new0(uint16_t, c->token_count);
    int by_document[ORACLE_DOCUMENTS][ORACLE_TOPICS] = {{0}};
    int by_word[ORACLE_WORDS][ORACLE_TOPICS] = {{0}};
    int totals[ORACLE_TOPICS] = {0};
    for (int sweep = 0; sweep <= sweeps; sweep++) {
        for (size_t d = 0; d < c->document_count; d++) {
            for (size_t i = c->offsets[d]; i < c->offsets[d + 1]; i++) {
                int *word = by_word[c->words[i]];
                by_document[d][topics[i]] -= sweep > 0;
                word[topics[i]] -= sweep > 0;
                totals[topics[i]] -= sweep > 0;
                double ends[ORACLE_TOPICS];
                double sum = 0;
                for (int k = 0; k < ORACLE_TOPICS; k++) {
                    ends[k] = sum += sweep == 0 ? 1
                                                : (by_document[d][k] + alpha) * (word[k] + beta) /
                                                      (totals[k] + ORACLE_WORDS * beta);
                }
                const double point = g_rand_double(test_random()) * sum;
                for (topics[i] = 0; topics[i] + 1 < ORACLE_TOPICS && ends[topics[i]] <= point;) {
                    topics[i]++;
                }
                by_document[d][topics[i]]++;
                word[topics[i]]++;
                totals[topics[i]]++;
            }
        }
    }
    clml_lda_model *model =
        lda_test_model_of(reference, corpus, ORACLE_TOPICS, alpha, beta, topics);
    const double likelihood = model->info.log_likelihood;
    clml_lda_model_destroy(model);
    g_free(topics);
    return likelihood;
}

Test(lda_statistics, the_likelihood_reached_is_the_sequential_samplers)
{
    clml_corpus *corpus =
        lda_test_corpus((lda_recipe){ORACLE_DOCUMENTS, 100, ORACLE_TOPICS, ORACLE_WORDS});
    /* A run can be caught with two topics merged, so compare the best of a few. */
    double oracle = -INFINITY;
    double dense = -INFINITY;
    double sparse = -INFINITY;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        oracle = fmax(oracle, run_oracle(corpus, 0.2, 0.05, 150));
        const clml_lda_options options = lda_test_fixed_priors(0.2, 0.05, seed);
        dense =
            fmax(dense, lda_test_likelihood(reference, corpus, ORACLE_TOPICS, &options, 150, true));
        sparse = fmax(sparse,
                      lda_test_likelihood(reference, corpus, ORACLE_TOPICS, &options, 150, false));
    }
    cr_assert_float_eq(dense, oracle, 0.03, "%g for %g", dense, oracle);
    cr_assert_float_eq(sparse, oracle, 0.03, "%g for %g", sparse, oracle);
    clml_corpus_destroy(corpus);
}

Test(lda_statistics, planted_topics_are_recovered)
{
    enum {
        TOPICS = 5
    };
    clml_corpus *corpus = lda_test_corpus((lda_recipe){300, 100, TOPICS, 250});
    clml_context *context = test_context(test_device(), NULL);
    clml_lda_model *model = lda_test_train(context, corpus, TOPICS, NULL, 300);
    size_t overlap[TOPICS][TOPICS] = {{0}};
    for (size_t i = 0; i < corpus->info.token_count; i++) {
        overlap[corpus->info.words[i] % TOPICS][model->info.assignments[i]]++;
    }
    unsigned matched = 0;
    for (size_t planted = 0; planted < TOPICS; planted++) {
        for (size_t k = 0; k < TOPICS; k++) {
            matched |= (100 * overlap[planted][k] >= 97 * model->info.topic_tokens[k]) << planted;
        }
    }
    cr_assert_eq(matched, (1U << TOPICS) - 1);
    /* Documents have two topics of five, so the fitted alphas must have fallen from 1. */
    cr_assert(model->info.alpha[0] > 0.03 && model->info.alpha[0] < 0.3, "%g",
              model->info.alpha[0]);
    clml_lda_model_destroy(model);
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}

Test(lda_statistics, fitted_priors_are_a_maximum_of_the_likelihood)
{
    enum {
        TOPICS = 4,
        WORDS = 120
    };
    clml_corpus *corpus = lda_test_corpus((lda_recipe){400, 80, TOPICS - 1, WORDS});
    uint16_t *topics = g_new(uint16_t, corpus->info.token_count);
    for (size_t i = 0; i < corpus->info.token_count; i++) {
        topics[i] = corpus->info.words[i] % (TOPICS - 1); /* The last topic stays empty. */
    }
    lda_chain chain;
    lda_backend *backend;
    lda_histogram histogram;
    ASSERT_OK(lda_chain_make(&corpus->info, NULL, TOPICS, 1, &chain, &test_error));
    ASSERT_OK(lda_backend_create(reference, &chain, topics, &backend, &test_error));
    ASSERT_OK(lda_histogram_create(&corpus->info, NULL, TOPICS, &histogram, &test_error));
    ASSERT_OK(backend->fill_histogram(backend, &histogram, &test_error));
    ASSERT_OK(lda_histogram_finish(&histogram, &test_error));
    double priors[TOPICS + 1] = {1, 1, 1, 1, 1}; /* Beta is the last. */
    for (int i = 0; i < 40; i++) {
        lda_fit_priors(&histogram, WORDS, priors, &priors[TOPICS]);
    }
    cr_assert(priors[TOPICS - 1] >= LDA_MIN_ALPHA && priors[TOPICS - 1] < 1e-5);
    const double best = lda_log_likelihood(&histogram, WORDS, priors, priors[TOPICS]);
    const size_t varied[] = {0, 1, 2, TOPICS};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(varied); i++) {
        const double fitted = priors[varied[i / 2]];
        priors[varied[i / 2]] *= i % 2 ? 1.02 : 0.98;
        cr_assert_lt(lda_log_likelihood(&histogram, WORDS, priors, priors[TOPICS]), best);
        priors[varied[i / 2]] = fitted;
    }
    lda_histogram_free(&histogram);
    backend->destroy(backend);
    g_free(topics);
    clml_corpus_destroy(corpus);
}
