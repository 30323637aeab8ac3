/* Dividing tasks between devices. */
#include <math.h>

#include "core/error.h"
#include "sched/multi/partition.h"
#include "support/device.h"

TestSuite(partition, .timeout = 60);

Test(partition, shares_end_as_soon_as_any_division_does)
{
    GRand *random = test_random();
    for (size_t tasks = 0; tasks < 40; tasks++) {
        double speeds[3];
        for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
            speeds[i] = exp(g_rand_double_range(random, -3, 3));
        }
        double best = INFINITY;
        for (size_t a = 0; a <= tasks; a++) {
            for (size_t b = 0; a + b <= tasks; b++) {
                best = fmin(best, fmax(fmax((double)a / speeds[0], (double)b / speeds[1]),
                                       (double)(tasks - a - b) / speeds[2]));
            }
        }
        size_t shares[3];
        cr_assert_float_eq(sched_apportion(speeds, 3, tasks, shares), best, 1e-9);
        cr_assert_eq(shares[0] + shares[1] + shares[2], tasks);
    }
}

enum {
    TASKS = 11
};

typedef struct visits {
    int counts[TASKS][2];
    size_t failing;
} visits;

static clml_status visit(const sched_worker *worker, size_t task, void *user, clml_error *error)
{
    visits *seen = user;
    seen->counts[task][worker->index]++;
    return task == seen->failing ? FAIL(error, CLML_ERROR_LIMIT, "task %zu", task) : CLML_OK;
}

Test(partition, each_task_runs_once_a_round_as_shares_shift_and_a_failure_is_reported)
{
    clml_context *context = test_context(test_two_devices(), "split=shifting");
    sched_partition partition;
    ASSERT_OK(sched_partition_start(&partition, context, NULL, (sched_round_cost){0}, &test_error));
    sched_partition_divide(&partition, TASKS);
    visits seen = {.failing = TASKS};
    for (int round = 0; round < 6; round++) {
        ASSERT_OK(sched_partition_round(&partition, true, visit, &seen, &test_error));
    }
    for (size_t task = 0; task < TASKS; task++) {
        cr_assert_eq(seen.counts[task][0] + seen.counts[task][1], 6);
    }
    cr_assert(seen.counts[TASKS / 2][0] > 0 && seen.counts[TASKS / 2][1] > 0);
    seen.failing = TASKS - 1;
    ASSERT_FAILS(sched_partition_round(&partition, false, visit, &seen, &test_error),
                 CLML_ERROR_LIMIT, "task 10");
    sched_partition_end(&partition);
    clml_context_destroy(context);
}

Test(partition, a_second_device_is_left_out_when_the_exchange_outweighs_the_work)
{
    clml_context *context = test_context(test_two_devices(), "");
    sched_partition partition;
    const sched_round_cost round = {.work = {.bytes = 1e6}, .exchanged_bytes = 1e9};
    ASSERT_OK(sched_partition_start(&partition, context, NULL, round, &test_error));
    cr_assert_eq(partition.count, 1);
    sched_partition_end(&partition);
    clml_context_destroy(context);
}
