/* Dynamic dispatch, with workers that only count their tasks. */
#include <stdatomic.h>

#include "core/error.h"
#include "core/parallel.h"
#include "sched/multi/dispatch.h"
#include "support/device.h"

TestSuite(dispatch, .timeout = 60);

enum {
    TASKS = 200,
    THREADS = 6,
};

typedef struct counter {
    atomic_bool is_busy;
    size_t tasks;
    size_t overlaps;
} counter;

static clml_status open_counter(G_GNUC_UNUSED void *module, G_GNUC_UNUSED clml_context *context,
                                void **worker, G_GNUC_UNUSED clml_error *error)
{
    *worker = g_new0(counter, 1);
    return CLML_OK;
}

static clml_status count_task(void *worker, G_GNUC_UNUSED void *user,
                              G_GNUC_UNUSED clml_error *error)
{
    counter *own = worker;
    own->overlaps += atomic_exchange(&own->is_busy, true);
    g_thread_yield();
    own->tasks++;
    own->is_busy = false;
    return CLML_OK;
}

static clml_status dispatch_one(size_t task, G_GNUC_UNUSED size_t thread, void *dispatcher,
                                clml_error *error)
{
    return sched_dispatch(
        (dispatch_task){dispatcher, count_task, NULL, (double)(1 + task % 3), false}, error);
}

static clml_context *start(sched_dispatcher *dispatcher, const char *schedule)
{
    static const dispatch_worker_ops type = {.open = open_counter, .close = g_free};
    clml_context *context = test_context(test_two_devices(), schedule);
    ASSERT_OK(sched_dispatcher_start(dispatcher, context, "face", &type, NULL, &test_error));
    cr_assert_eq(dispatcher->pool.count, 2);
    return context;
}

static size_t tasks_of(const sched_dispatcher *dispatcher, size_t device)
{
    size_t tasks = 0;
    for (size_t i = 0; i < SCHED_MAX_DEVICE_WORKERS; i++) {
        const counter *worker = dispatcher->devices[device].workers[i];
        cr_assert(!worker || worker->overlaps == 0);
        tasks += worker ? worker->tasks : 0;
    }
    return tasks;
}

Test(dispatch, every_task_has_a_worker_to_itself_under_every_rule)
{
    static const char *const schedules[] = {"split=even", "split=shifting", "split=even"};
    for (size_t i = 0; i < G_N_ELEMENTS(schedules); i++) {
        sched_dispatcher dispatcher;
        clml_context *context = start(&dispatcher, schedules[i]);
        const bool is_by_speed = i == 2;
        dispatcher.pool.split = is_by_speed ? SCHED_SPLIT_SPEED : dispatcher.pool.split;
        dispatcher.devices[0].limit = SCHED_MAX_DEVICE_WORKERS;
        ASSERT_OK(parallel_try(TASKS, THREADS, dispatch_one, &dispatcher, &test_error));
        cr_assert_eq(tasks_of(&dispatcher, 0) + tasks_of(&dispatcher, 1), TASKS);
        cr_assert(is_by_speed ||
                  MIN(tasks_of(&dispatcher, 0), tasks_of(&dispatcher, 1)) >= TASKS / 4);
        sched_dispatcher_end(&dispatcher);
        clml_context_destroy(context);
    }
}

typedef struct thread_tally {
    sched_dispatcher dispatcher;
    atomic_size_t busy;
    atomic_bool is_over_limit;
} thread_tally;

typedef struct sized_task {
    thread_tally *tally;
    size_t threads;
} sized_task;

static clml_status tally_threads(G_GNUC_UNUSED void *worker, void *user,
                                 G_GNUC_UNUSED clml_error *error)
{
    const sized_task *task = user;
    if (atomic_fetch_add(&task->tally->busy, task->threads) + task->threads > THREADS) {
        task->tally->is_over_limit = true;
    }
    g_usleep(100);
    task->tally->busy -= task->threads;
    return CLML_OK;
}

static clml_status dispatch_sized(size_t index, G_GNUC_UNUSED size_t thread, void *user,
                                  clml_error *error)
{
    thread_tally *tally = user;
    const double pixels = (double)(1000 << index * 7 % 10);
    sized_task task = {tally, sched_reference_threads(tally->dispatcher.context, pixels)};
    return sched_dispatch((dispatch_task){&tally->dispatcher, tally_threads, &task, pixels, false},
                          error);
}

Test(dispatch, the_references_tasks_keep_to_the_thread_limit)
{
    static const dispatch_worker_ops type = {.open = open_counter, .close = g_free};
    clml_context *context = test_reference_context(THREADS);
    cr_assert_eq(sched_reference_threads(context, 100 * 100), 1);
    cr_assert_eq(sched_reference_threads(context, 640 * 480), THREADS);
    thread_tally tally = {0};
    ASSERT_OK(sched_dispatcher_start(&tally.dispatcher, context, "face", &type, NULL, &test_error));
    sched_dispatcher_share_threads(&tally.dispatcher);
    cr_assert_eq(sched_dispatcher_threads(&tally.dispatcher), THREADS);
    ASSERT_OK(parallel_try(TASKS, (size_t)2 * THREADS, dispatch_sized, &tally, &test_error));
    cr_assert(!tally.is_over_limit);
    sched_dispatcher_end(&tally.dispatcher);
    clml_context_destroy(context);
}

Test(dispatch, a_lone_task_goes_to_the_device_that_was_timed_as_faster)
{
    for (size_t fast = 0; fast < 2; fast++) {
        sched_dispatcher dispatcher;
        clml_context *context = start(&dispatcher, "split=even");
        dispatcher.pool.split = SCHED_SPLIT_SPEED;
        sched_pool_record(&dispatcher.pool, fast, 1, 100); /* A first time does not count. */
        sched_pool_record(&dispatcher.pool, 1 - fast, 1, 0.01);
        sched_pool_record(&dispatcher.pool, fast, 1, 1);
        sched_pool_record(&dispatcher.pool, 1 - fast, 1, 10);
        cr_assert_float_eq(sched_pool_speed(&dispatcher.pool, fast),
                           10 * sched_pool_speed(&dispatcher.pool, 1 - fast), 1e-9);
        ASSERT_OK(dispatch_one(0, 0, &dispatcher, &test_error));
        cr_assert_eq(tasks_of(&dispatcher, fast), 1);
        sched_dispatcher_end(&dispatcher);
        clml_context_destroy(context);
    }
}

Test(dispatch, a_contexts_members_have_one_device_each_and_shares_that_add_up)
{
    clml_context *context = test_context(test_two_devices(), "split=even");
    for (size_t i = 0; i < 2; i++) {
        clml_context *member = clml_context_member(context, i);
        cr_assert_eq(clml_context_device(member, 0), clml_context_device(context, i));
        cr_assert(!clml_context_device(member, 1) && clml_context_member(member, 0) == member);
        cr_assert(clml_context_share(context, i) == 0.5 && clml_context_share(member, 0) == 1);
        clml_context_destroy(member); /* Ignored. */
    }
    cr_assert(!clml_context_member(context, 2) && clml_context_share(context, 2) == 0);
    clml_context_destroy(context);
}
