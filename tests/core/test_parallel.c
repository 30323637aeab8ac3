#include <criterion/criterion.h>

#include "core/parallel.h"
#include "core/sizes.h"

TestSuite(parallel, .timeout = 60);

static void count_run(size_t task, size_t thread, void *shared)
{
    (void)thread;
    ((unsigned *)shared)[task]++;
}

Test(parallel, every_task_runs_once_and_no_other)
{
    enum {
        MOST = 1000
    };
    const size_t counts[] = {0, 1, 2, MOST};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        unsigned runs[MOST + 1] = {0};
        parallel_for(counts[i], 0, count_run, runs);
        for (size_t task = 0; task < COUNT_OF(runs); task++) {
            cr_assert_eq(runs[task], task < counts[i], "task %zu of %zu", task, counts[i]);
        }
    }
}
