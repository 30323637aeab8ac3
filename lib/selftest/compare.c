#include "selftest/compare.h"

#include <math.h>
#include <stdlib.h>

#include "runtime/runtime.h"

enum {
    MAX_RUNS_PER_ROUND = 32
};

static const double MARGIN = 1.03;
/* A GPU needs about this long to settle after a change of context. */
static const double ROUND_SECONDS = 0.01;

static int order_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double sort_for_median(double values[COMPARE_ROUNDS])
{
    qsort(values, COMPARE_ROUNDS, sizeof *values, order_doubles);
    return values[COMPARE_ROUNDS / 2];
}

clml_trial_result compare_ratios(double ratios[COMPARE_ROUNDS])
{
    if (sort_for_median(ratios) > MARGIN) {
        return CLML_TRIAL_SLOWER;
    }
    return ratios[COMPARE_ROUNDS - 2] < 1 / MARGIN ? CLML_TRIAL_FASTER : CLML_TRIAL_SAME;
}

static clml_status time_fastest(workload_handles *handles, size_t runs, double *seconds,
                                clml_error *error)
{
    *seconds = INFINITY;
    for (size_t i = 0; i < runs; i++) {
        const double start = rt_clock();
        TRY(handles->input->work->ops->run(handles, NULL, error));
        *seconds = fmin(*seconds, rt_clock() - start);
    }
    return CLML_OK;
}

/* Both sides get as many runs, because a trainer's speed changes as it goes. Round 0 only finds out
 * how many fill a round. */
static clml_trial_result time_rounds(workload_handles sides[2], double medians[2],
                                     clml_error *problem)
{
    double seconds[2][1 + COMPARE_ROUNDS];
    double ratios[1 + COMPARE_ROUNDS];
    size_t runs = 1;
    for (int round = 0; round <= COMPARE_ROUNDS; round++) {
        for (int turn = 0; turn < 2; turn++) {
            const int side = (round + turn) % 2;
            if (time_fastest(&sides[side], runs, &seconds[side][round], problem) != CLML_OK) {
                return side == BASELINE ? CLML_TRIAL_FAILED : CLML_TRIAL_WRONG;
            }
        }
        ratios[round] = seconds[CANDIDATE][round] / seconds[BASELINE][round];
        runs = (size_t)fmin(ceil(ROUND_SECONDS / seconds[BASELINE][0]), MAX_RUNS_PER_ROUND);
    }
    medians[BASELINE] = sort_for_median(seconds[BASELINE] + 1);
    medians[CANDIDATE] = sort_for_median(seconds[CANDIDATE] + 1);
    return medians[CANDIDATE] > MARGIN * medians[BASELINE] ? CLML_TRIAL_SLOWER
                                                           : compare_ratios(ratios + 1);
}

clml_trial_result compare_contexts(const workload_input *input, clml_context *const contexts[2],
                                   double medians[2], clml_error *problem)
{
    workload_handles sides[2] = {{.input = input}, {.input = input}};
    g_autoptr(GByteArray) expected = g_byte_array_new();
    g_autoptr(GByteArray) got = g_byte_array_new();
    clml_trial_result result = CLML_TRIAL_FAILED;
    if (workload_start(&sides[BASELINE], contexts[BASELINE], expected, problem) == CLML_OK) {
        const bool is_right =
            workload_start(&sides[CANDIDATE], contexts[CANDIDATE], got, problem) == CLML_OK &&
            input->work->ops->compare(got, expected, problem) == CLML_OK;
        result = is_right ? time_rounds(sides, medians, problem) : CLML_TRIAL_WRONG;
    }
    workload_clear_handles(&sides[BASELINE]);
    workload_clear_handles(&sides[CANDIDATE]);
    return result;
}
