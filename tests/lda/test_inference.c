/* Inference on devices: the reference's very results, whatever the schedule, the memory or the
 * batch. model/test_apply.c checks the reference itself. */
#include <stdlib.h>
#include <string.h>

#include "lda/model/small_models.h"
#include "lda/training.h"

static const char TEAMS[] = "granularity=team,group=16,cache=on";

/* A model, a corpus for it, and the reference's proportions. */
typedef struct subject {
    clml_corpus *corpus;
    clml_lda_model *model;
    clml_lda_infer_options options;
    double *expected;
} subject;

typedef struct priors {
    uint32_t topics;
    double alpha; /* The topics have from one to three times this. */
    double beta;
} priors;

static double *infer(const subject *s, clml_context *context)
{
    const size_t count = s->corpus->info.document_count;
    clml_lda_infer_options options = s->options;
    options.context = context;
    double *shares = g_new(double, count * s->model->info.topic_count);
    ASSERT_OK(clml_lda_infer(s->model, s->corpus, 0, count, &options, shares, &test_error));
    return shares;
}

/* Half of a word's tokens have a topic of its own, and the others any but the last. So frequent
 * words have long rows, and one topic is empty. The corpus has words that the model has not seen.
 */
static subject make_subject(lda_recipe recipe, priors given, uint32_t sweeps)
{
    clml_corpus *training = lda_test_corpus((lda_recipe){100, 200, recipe.topics, recipe.words});
    g_autofree uint16_t *topics = g_new(uint16_t, training->info.token_count);
    for (size_t i = 0; i < training->info.token_count; i++) {
        const uint32_t any = i % 2 ? training->info.words[i] : g_rand_int(test_random());
        topics[i] = (uint16_t)(any % MAX(given.topics - 1, 1));
    }
    g_autofree double *alpha = g_new(double, given.topics);
    for (size_t k = 0; k < given.topics; k++) {
        alpha[k] = given.alpha * g_rand_double_range(test_random(), 1, 3);
    }
    subject s = {lda_test_corpus(recipe),
                 model_of(training, topics, given.topics, alpha, given.beta),
                 CLML_LDA_INFER_OPTIONS_INIT, NULL};
    clml_corpus_destroy(training);
    s.options.sweeps = sweeps;
    s.options.burn_in = sweeps / 3;
    s.expected = infer(&s, NULL);
    return s;
}

static void end_subject(subject *s)
{
    clml_corpus_destroy(s->corpus);
    clml_lda_model_destroy(s->model);
    g_free(s->expected);
}

typedef struct outcome {
    uint64_t launches;
    uint64_t peak_bytes;
    size_t left_to_host; /* Documents. */
} outcome;

static void note_left_to_host(clml_log_level level, const char *text, void *user)
{
    if (level == CLML_LOG_NOTICE && strstr(text, "inferred on the CPU")) {
        ((outcome *)user)->left_to_host = strtoul(strrchr(text, ' '), NULL, 10);
    }
}

static outcome assert_agreement(const subject *s, const char *device, const char *schedule,
                                uint64_t memory_limit)
{
    outcome seen = {0};
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = device;
    options.schedule = schedule;
    options.memory_limit = memory_limit;
    options.flags = CLML_CONTEXT_PROFILE;
    options.log = note_left_to_host;
    options.log_user = &seen;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    g_autofree double *got = infer(s, context);
    const size_t topics = s->model->info.topic_count;
    cr_assert_arr_eq(got, s->expected, s->corpus->info.document_count * topics * sizeof *got,
                     "%zu topics on %s under '%s'", topics, device, schedule);
    seen.launches = test_stage_calls(context, "lda.infer");
    seen.peak_bytes = test_stats(context).peak_device_bytes;
    clml_context_destroy(context);
    return seen;
}

static void assert_all_on_device(const subject *s, const char *schedule)
{
    const outcome seen = assert_agreement(s, test_device(), schedule, 0);
    cr_assert(seen.launches > 0 && seen.left_to_host == 0);
}

TestSuite(kernels_lda_inference, .timeout = 900);

/* With such priors, many draws fall outside the word's row. */
Test(kernels_lda_inference, the_schedules_of_a_gpu_and_a_cpu_make_the_references_draws)
{
    subject s = make_subject((lda_recipe){7, 20, 2, 400}, (priors){50, 0.1, 5}, 2);
    assert_all_on_device(&s, TEAMS);
    assert_all_on_device(&s, "group=1,cache=off");
    end_subject(&s);
}

TestSuite(lda_inference, .timeout = 600);

Test(lda_inference, every_granularity_makes_the_references_draws)
{
    subject s = make_subject((lda_recipe){61, 150, 3, 3000}, (priors){250, 0.02, 0.05}, 12);
    assert_all_on_device(&s, "");
    assert_all_on_device(&s, TEAMS);
    assert_all_on_device(&s, "granularity=item,group=4,cache=off,vendor=off");
    end_subject(&s);
}

/* Floats alone get a few draws in a million wrong. */
Test(lda_inference, draws_that_floats_leave_in_doubt_are_the_references)
{
    subject s = make_subject((lda_recipe){100, 200, 1, 2000}, (priors){1000, 0.01, 0.1}, 100);
    assert_all_on_device(&s, "");
    end_subject(&s);
}

Test(lda_inference, any_number_of_topics_and_any_priors_agree_with_the_reference)
{
    const priors cases[] = {{1, 1, 0.01},      {2, 3e3, 1e4},     {3, 1e-8, 1e-6},
                            {129, 1e-8, 1e-6}, {5000, 1e-5, 1e4}, {32768, 3e3, 1e-6}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        subject s = make_subject((lda_recipe){30, 90, 5, 4000}, cases[i], 6);
        assert_all_on_device(&s, "");
        end_subject(&s);
    }
}

Test(lda_inference, two_devices_agree_with_the_reference_however_they_share)
{
    const char *devices = test_two_devices();
    subject s = make_subject((lda_recipe){200, 60, 3, 900}, (priors){20, 0.1, 0.05}, 6);
    cr_assert_geq(assert_agreement(&s, devices, "split=even", 0).launches, 16);
    cr_assert_eq(assert_agreement(&s, devices, "split=shifting", 60000).left_to_host, 0);
    end_subject(&s);
}

/* First the documents stop fitting, then the model, and then the longer documents' own rows. */
Test(lda_inference, little_memory_gives_the_same_results)
{
    subject s = make_subject((lda_recipe){300, 200, 3, 3000}, (priors){40, 0.1, 0.05}, 3);
    const outcome whole = assert_agreement(&s, test_device(), "", 0);
    outcome seen = assert_agreement(&s, test_device(), "", whole.peak_bytes / 2);
    cr_assert(seen.launches > whole.launches && seen.left_to_host == 0);
    for (uint64_t limit = 60000; seen.left_to_host == 0; limit -= 4096) {
        seen = assert_agreement(&s, test_device(), "", limit);
        cr_assert(seen.peak_bytes <= limit && seen.launches > whole.launches);
    }
    end_subject(&s);
}

Test(lda_inference, a_watchdog_bounds_the_launches_and_leaves_long_documents_to_the_host)
{
    subject s = make_subject((lda_recipe){8, 300000, 3, 3000}, (priors){5, 0.1, 0.05}, 3);
    size_t long_documents = 0;
    for (size_t d = 0; d < s.corpus->info.document_count; d++) {
        long_documents += s.corpus->info.offsets[d + 1] - s.corpus->info.offsets[d] > 200000;
    }
    assert_all_on_device(&s, "watchdog=off");
    cr_assert_geq(assert_agreement(&s, test_device(), "watchdog=on", 0).left_to_host,
                  long_documents);
    end_subject(&s);

    s = make_subject((lda_recipe){2000, 6, 3, 900}, (priors){5, 0.1, 0.05}, 30);
    const outcome cut = assert_agreement(&s, test_device(), "watchdog=on,gflops=1,waves=1", 0);
    cr_assert(cut.launches > 1 && cut.left_to_host == 0);
    end_subject(&s);
}

static bool stop_at_once(const clml_progress *progress, void *user)
{
    (void)progress;
    (void)user;
    return false;
}

/* With so many topics, a batch has 128 documents on a device and 32 on the host. */
Test(lda_inference, batches_change_neither_proportions_nor_perplexity)
{
    subject s = make_subject((lda_recipe){300, 9, 3, 3000}, (priors){32768, 1e-4, 0.01}, 2);
    cr_assert_eq(assert_agreement(&s, test_device(), "", 0).launches, 3);
    clml_lda_perplexity *fits[2];
    ASSERT_OK(clml_lda_measure_perplexity(s.model, s.corpus, &s.options, &fits[0], &test_error));
    s.options.context = test_context(test_device(), "");
    ASSERT_OK(clml_lda_measure_perplexity(s.model, s.corpus, &s.options, &fits[1], &test_error));
    cr_assert_arr_eq(fits[0], fits[1], sizeof *fits[0]);
    clml_lda_perplexity_free(fits[0]);
    clml_lda_perplexity_free(fits[1]);

    g_autofree double *alone = g_new(double, 32768);
    ASSERT_OK(clml_lda_infer(s.model, s.corpus, 299, 1, &s.options, alone, &test_error));
    cr_assert_arr_eq(alone, s.expected + (size_t)299 * 32768, 32768 * sizeof *alone);
    s.options.progress = stop_at_once;
    ASSERT_FAILS(clml_lda_measure_perplexity(s.model, s.corpus, &s.options, &fits[0], &test_error),
                 CLML_CANCELLED, "cancelled");
    clml_context_destroy(s.options.context);
    end_subject(&s);
}
