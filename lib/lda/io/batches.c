#include "lda/io/batches.h"

#include <glib.h>
#include <stdatomic.h>

#include "core/error.h"
#include "core/parallel.h"

typedef struct batch_run {
    const batch_steps *steps;
    atomic_bool has_ended;
    GMutex take_lock;
    size_t taken;
    GMutex collect_lock; /* Guards the rest. */
    GCond has_collected;
    size_t collected;
    clml_error failure;
} batch_run;

/* False if there is no batch left. */
static bool take(batch_run *run, size_t thread, size_t *index, clml_error *failure)
{
    g_mutex_lock(&run->take_lock);
    const bool is_taken = !run->has_ended;
    if (is_taken) {
        bool is_last = false;
        *index = run->taken++;
        failure->status = run->steps->take(run->steps->user, thread, &is_last, failure);
        run->has_ended |= is_last || failure->status != CLML_OK;
    }
    g_mutex_unlock(&run->take_lock);
    return is_taken;
}

static void collect(batch_run *run, size_t thread, size_t index, clml_error *failure)
{
    g_mutex_lock(&run->collect_lock);
    while (run->collected != index) {
        g_cond_wait(&run->has_collected, &run->collect_lock);
    }
    if (run->failure.status == CLML_OK && failure->status == CLML_OK) {
        failure->status = run->steps->collect(run->steps->user, thread, failure);
    }
    if (run->failure.status == CLML_OK && failure->status != CLML_OK) {
        run->failure = *failure;
        run->has_ended = true;
    }
    run->collected++;
    g_cond_broadcast(&run->has_collected);
    g_mutex_unlock(&run->collect_lock);
}

static void run_thread(size_t task, size_t thread, void *user)
{
    (void)task;
    batch_run *run = user;
    clml_error failure = {0};
    for (size_t index; take(run, thread, &index, &failure);) {
        const clml_status parsed = run->steps->parse(run->steps->user, thread, &failure);
        failure.status = parsed != CLML_OK ? parsed : failure.status;
        collect(run, thread, index, &failure);
    }
}

clml_status batches_run(const batch_steps *steps, size_t threads, clml_error *error)
{
    batch_run run = {.steps = steps};
    g_mutex_init(&run.take_lock);
    g_mutex_init(&run.collect_lock);
    g_cond_init(&run.has_collected);
    parallel_for(threads, threads, run_thread, &run);
    g_cond_clear(&run.has_collected);
    g_mutex_clear(&run.collect_lock);
    g_mutex_clear(&run.take_lock);
    const clml_error *failure = &run.failure;
    return failure->status == CLML_OK ? CLML_OK
                                      : FAIL(error, failure->status, "%s", failure->message);
}
