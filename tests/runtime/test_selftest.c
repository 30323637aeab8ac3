/* The self-test and the tuner notice wrong answers, and tell a win from noise. */
#include <string.h>

#include "sched/entries.h"
#include "selftest/compare.h"
#include "support/device.h"

TestSuite(selftest, .timeout = 120);

/* A driver that gets one of a workload's runs wrong. */
static const workload_ops *honest;
static void (*spoil)(GByteArray *answer);
static int runs_before_fault;

static clml_status run_with_fault(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    TRY(honest->run(handles, answer, error));
    if (answer && runs_before_fault-- == 0) {
        spoil(answer);
    }
    return CLML_OK;
}

static void flip_last_bit(GByteArray *answer)
{
    answer->data[answer->len - 1] ^= 1;
}

static void change_middle(GByteArray *answer)
{
    memset(answer->data + answer->len / 2, 'B', sizeof(double));
}

static void drop_all(GByteArray *answer)
{
    g_byte_array_set_size(answer, 0);
}

static void shift_some_descriptors(GByteArray *answer)
{
    const size_t feature_bytes = sizeof(clml_keypoint) + CLML_SIFT_DESCRIPTOR_BYTES;
    for (size_t i = sizeof(clml_keypoint); i < answer->len; i += 40 * feature_bytes) {
        answer->data[i] ^= 2;
    }
}

static void shorten_first_fall(GByteArray *answer)
{
    float *losses = (float *)answer->data;
    losses[1] += 0.03F * (losses[0] - losses[1]);
}

/* The module's first check, made smaller. Run 0 is the reference's, and 1 and 2 are the device's.
 */
static workload with_fault(const char *module, int run, void (*how)(GByteArray *))
{
    static workload_ops faulty;
    const workload *first = WORKLOAD_CHECKS;
    while (strcmp(first->ops->module, module) != 0) {
        first++;
    }
    honest = first->ops;
    spoil = how;
    runs_before_fault = run;
    faulty = *honest;
    faulty.run = run_with_fault;
    workload work = *first;
    work.ops = &faulty;
    work.size /= 2;
    return work;
}

Test(selftest, a_check_notices_each_kind_of_wrong_answer)
{
    static const struct {
        const char *module;
        int run;
        void (*how)(GByteArray *);
        const char *text;
    } faults[] = {
        {"face", 1, flip_last_bit, "neighbours and score"},
        {"sift", 1, shift_some_descriptors, "features differ"},
        {"sift", 1, drop_all, "keypoint count is 0"},
        {"match", 1, flip_last_bit, "at distances"},
        {"match", 1, drop_all, "match count is 0"},
        {"match", 0, drop_all, "nothing to compare"},
        {"lda", 1, flip_last_bit, "token 15000 of 15000 is in topic"},
        {"mlp", 1, shorten_first_fall, "loss of epoch 2"},
        {"tensor", 1, change_middle, "in a"},
        {"tensor", 1, drop_all, "take 0 bytes"},
        {"mlp", 2, flip_last_bit, "second run"},
    };
    clml_context *context = test_context("ref", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const workload work = with_fault(faults[i].module, faults[i].run, faults[i].how);
        ASSERT_FAILS(workload_check(&work, context, &test_error), CLML_ERROR_DEVICE,
                     faults[i].text);
    }
    clml_context_destroy(context);
}

static clml_trial_result compare_under(const workload_input *input, const char *baseline,
                                       const char *candidate)
{
    clml_context *contexts[] = {test_context(test_device(), baseline),
                                test_context(test_device(), candidate)};
    double medians[2];
    const clml_trial_result result = compare_contexts(input, contexts, medians, &test_error);
    clml_context_destroy(contexts[BASELINE]);
    clml_context_destroy(contexts[CANDIDATE]);
    return result;
}

Test(selftest, a_candidate_that_is_wrong_or_fails_cannot_win)
{
    const workload work = with_fault("match", 1, flip_last_bit);
    workload_input input = {.work = &work, .size = work.size};
    ASSERT_OK(work.ops->generate(&input, &test_error));
    cr_assert_eq(compare_under(&input, "", ""), CLML_TRIAL_WRONG);
    cr_assert_lt(compare_under(&input, "", ""), CLML_TRIAL_WRONG);
    cr_assert_eq(compare_under(&input, "", "x"), CLML_TRIAL_WRONG);
    cr_assert_eq(compare_under(&input, "x", ""), CLML_TRIAL_FAILED);
    workload_clear_input(&input);
}

Test(selftest, a_win_must_be_steady_and_beyond_the_margin)
{
    struct {
        double ratios[COMPARE_ROUNDS];
        clml_trial_result result;
    } cases[] = {
        {{0.9, 0.95, 3, 0.9, 0.96, 0.8, 0.9}, CLML_TRIAL_FASTER},
        {{0.5, 1.1, 0.5, 0.6, 1, 0.5, 0.7}, CLML_TRIAL_SAME},
        {{0.98, 0.98, 0.98, 0.98, 0.98, 0.98, 0.98}, CLML_TRIAL_SAME},
        {{1.05, 1.05, 1.04, 1.2, 1.04, 1.1, 1.1}, CLML_TRIAL_SLOWER},
        {{1.2, 0.5, 1.2, 0.5, 1.2, 0.5, 1.2}, CLML_TRIAL_SLOWER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_assert_eq(compare_ratios(cases[i].ratios), cases[i].result, "case %zu", i);
    }
}

Test(selftest, a_program_runs_a_check_by_name_and_gets_advice)
{
    size_t count = 0;
    while (clml_selftest_name(count)) {
        count++;
    }
    cr_assert(count == 19 && !clml_selftest_name(SIZE_MAX));
    clml_context *working = test_context(test_device(), "");
    clml_context *broken = test_context(test_device(), "x");
    ASSERT_OK(clml_selftest_run(working, "match/both-ways", &test_error));
    ASSERT_FAILS(clml_selftest_run(working, "match", &test_error), CLML_ERROR_ARGUMENT, "no check");
    cr_assert_neq(clml_selftest_run(broken, "match/both-ways", NULL), CLML_OK);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.schedule = "x";
    clml_bytes *advice;
    ASSERT_OK(clml_selftest_advise(clml_context_device(broken, 0), "match/both-ways", &options,
                                   &advice, &test_error));
    cr_assert_not_null(strstr((const char *)advice->data, "the scheduler's own choices"));
    clml_bytes_free(advice);
    clml_context_destroy(broken);
    clml_context_destroy(working);
}

static bool cancel(G_GNUC_UNUSED const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    return false;
}

Test(selftest, a_program_searches_for_a_tuning)
{
    clml_context *context = test_context(test_device(), "");
    const clml_device_info *device = clml_context_device(context, 0);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.tuning_dir = test_temp_path("tunings");
    ASSERT_OK(clml_tuning_save(device, options.tuning_dir,
                               "lda:waves=50,match:gflops=1,match:waves=75", &test_error));
    const clml_names match = {(const char *[]){"match"}, 1};
    clml_tuning_report *report;
    ASSERT_OK(clml_tuning_search(device, match, 0, &options, NULL, NULL, &report, &test_error));
    const clml_module_tuning *module = report->modules[0];
    cr_assert(report->module_count == 1 && module->time_count == 1 && !*module->winners);
    cr_assert_neq(module->trials[0].result, CLML_TRIAL_UNTRIED);
    cr_assert_str_eq(module->trials[1].entries, "waves=75", "the last winners come next");
    cr_assert_eq(module->trials[1].result, CLML_TRIAL_UNTRIED);
    cr_assert(g_str_has_suffix(report->schedule, "lda:waves=50") &&
              !strstr(report->schedule, "waves=75"));
    clml_tuning_report_free(report);

    ASSERT_FAILS(
        clml_tuning_search(device, match, 60, &options, cancel, NULL, &report, &test_error),
        CLML_CANCELLED, "cancelled");
    const clml_names unknown = {(const char *[]){"faces"}, 1};
    ASSERT_FAILS(clml_tuning_search(device, unknown, 0, NULL, NULL, NULL, &report, &test_error),
                 CLML_ERROR_ARGUMENT, "face|sift");
    clml_context_destroy(context);
}

Test(selftest, a_winner_replaces_the_entry_with_its_key)
{
    g_autofree char *merged = sched_entries_merge("waves=50,group=64,gflops=7", "group=128");
    g_autofree char *scoped = sched_entries_scope("lda", merged);
    g_autofree char *own = sched_entries_of(
        "lda", test_format("bundle=2,%s,lda:launch=5,mlp:fuse=off", scoped), "launch=9");
    cr_assert_str_eq(scoped, "lda:waves=50,lda:gflops=7,lda:group=128");
    cr_assert_str_eq(own, merged);
}
