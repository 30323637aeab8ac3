/* That selftest and tune notice wrong answers, and tell a win from noise. */
#include <string.h>

#include "clml/duel.h"
#include "clml/entries.h"
#include "support/device.h"

TestSuite(clml_trials, .timeout = 120);

/* A driver that gets one of a workload's runs wrong. */
static const workload_steps *honest;
static void (*spoil)(GByteArray *answer);
static int runs_before_fault;

static bool run_with_fault(void *handle, GByteArray *answer, clml_error *error)
{
    const bool has_run = honest->run(handle, answer, error);
    if (answer && runs_before_fault-- == 0) {
        spoil(answer);
    }
    return has_run;
}

static void flip_last_bit(GByteArray *answer)
{
    answer->data[answer->len - 1] ^= 1;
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

/* The job's first check, made smaller. Run 0 is the reference's, and 1 and 2 are the device's. */
static workload with_fault(const char *job, int run, void (*how)(GByteArray *))
{
    static workload_steps faulty;
    const workload *first = WORKLOAD_CHECKS;
    while (strcmp(first->job, job) != 0) {
        first++;
    }
    honest = first->steps;
    spoil = how;
    runs_before_fault = run;
    faulty = *honest;
    faulty.run = run_with_fault;
    return (workload){job, "faulty", &faulty, first->settings, first->size / 2, 0};
}

Test(clml_trials, a_check_notices_each_kind_of_wrong_answer)
{
    static const struct {
        const char *job;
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
        {"mlp", 2, flip_last_bit, "second run"},
    };
    clml_context *context = test_context("ref", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const workload work = with_fault(faults[i].job, faults[i].run, faults[i].how);
        cr_assert_not(workload_check(&work, context, &test_error), "fault %zu", i);
        cr_assert_not_null(strstr(test_error.message, faults[i].text), "%s", test_error.message);
    }
    clml_context_destroy(context);
}

Test(clml_trials, a_challenger_that_is_wrong_or_fails_cannot_win)
{
    clml_context *context = test_context(test_device(), "");
    const workload work = with_fault("match", 1, flip_last_bit);
    const duel_ground ground = {clml_context_device(context, 0),
                                1,
                                {&work},
                                {honest->make(work.settings, work.size, &test_error)},
                                {work.size}};
    cr_assert_eq(duel_fight(&ground, (duel_terms){"", "", 3, true}).verdict, DUEL_WRONG);
    cr_assert_lt(duel_fight(&ground, (duel_terms){"", "", 3, true}).verdict, DUEL_WRONG);
    cr_assert_eq(duel_fight(&ground, (duel_terms){"", "x", 3, true}).verdict, DUEL_WRONG);
    cr_assert_eq(duel_fight(&ground, (duel_terms){"x", "", 3, true}).verdict, DUEL_BROKEN);
    honest->discard(ground.inputs[0]);
    clml_context_destroy(context);
}

Test(clml_trials, a_win_must_be_steady_and_beyond_the_margin)
{
    static const struct {
        double ratios[7];
        size_t rounds_needed;
        duel_verdict verdict;
    } duels[] = {
        {{0.9, 0.95, 3, 0.9, 0.96, 0.8, 0.9}, 7, DUEL_FASTER},
        {{0.5, 1.1, 0.5, 0.6, 1, 0.5, 0.7}, 5, DUEL_SAME},
        {{0.98, 0.98, 0.98, 0.98, 0.98, 0.98, 0.98}, 2, DUEL_SAME},
        {{1.05, 1.05, 1.04, 1.2, 1.04, 1.1, 1.1}, 6, DUEL_SLOWER},
        {{1.2, 2, 1.2, 1.2, 1.2, 1.2, 1.2}, 3, DUEL_SLOWER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(duels); i++) {
        duel_verdict verdict;
        size_t count = 1;
        while (!duel_judge(duels[i].ratios, count, 7, &verdict)) {
            count++;
        }
        cr_assert(count == duels[i].rounds_needed && verdict == duels[i].verdict, "duel %zu", i);
    }
}

Test(clml_trials, a_winner_replaces_the_entry_with_its_key)
{
    g_autofree char *merged = entries_merge("waves=50,group=64,gflops=7", "group=128");
    g_autofree char *scoped = entries_scope("lda", merged);
    g_autofree char *own = entries_of_job("lda", test_format("bundle=2,%s,mlp:fuse=off", scoped));
    cr_assert_str_eq(scoped, "lda:waves=50,lda:gflops=7,lda:group=128");
    cr_assert_str_eq(own, merged);
}
