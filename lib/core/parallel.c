#include "core/parallel.h"

#include <glib.h>
#include <stdatomic.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    MAX_THREADS = 256
};

typedef struct loop {
    size_t count;
    parallel_task *run;
    void *user;
    atomic_size_t next_task;
    atomic_size_t next_thread;
} loop;

static void run_tasks(loop *work, size_t thread)
{
    for (size_t task; (task = atomic_fetch_add(&work->next_task, 1)) < work->count;) {
        work->run(task, thread, work->user);
    }
}

static void *run_helper(void *opaque)
{
    loop *work = opaque;
    run_tasks(work, atomic_fetch_add(&work->next_thread, 1));
    return NULL;
}

size_t parallel_cores(void)
{
    static gsize cores; /* Asking the system reads a file, which a call of a millisecond feels. */
    if (g_once_init_enter(&cores)) {
        g_once_init_leave(&cores, g_get_num_processors());
    }
    return cores;
}

size_t parallel_threads(size_t count, size_t thread_limit)
{
    if (count <= 1) {
        return 1;
    }
    return size_min(size_min(count, thread_limit ? thread_limit : parallel_cores()), MAX_THREADS);
}

void parallel_for(size_t count, size_t thread_limit, parallel_task *run, void *user)
{
    loop work = {count, run, user, 0, 1};
    const size_t wanted = parallel_threads(count, thread_limit);
    GThread *helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted &&
           (helpers[started] = g_thread_try_new("clml", run_helper, &work, NULL))) {
        started++;
    }
    run_tasks(&work, 0);
    while (started > 0) {
        g_thread_join(helpers[--started]);
    }
}

typedef struct fallible_loop {
    parallel_fallible_task *run;
    void *user;
    atomic_size_t failed_task;
    GMutex lock; /* Guards the failure. */
    clml_status status;
    clml_error *error;
} fallible_loop;

static void try_task(size_t task, size_t thread, void *user)
{
    fallible_loop *work = user;
    clml_error cause;
    const clml_status status =
        task < work->failed_task ? work->run(task, thread, work->user, &cause) : CLML_OK;
    if (status == CLML_OK) {
        return;
    }
    g_mutex_lock(&work->lock);
    if (task < work->failed_task) {
        work->failed_task = task;
        work->status = FAIL(work->error, status, "%s", cause.message);
    }
    g_mutex_unlock(&work->lock);
}

clml_status parallel_try(size_t count, size_t thread_limit, parallel_fallible_task *run, void *user,
                         clml_error *error)
{
    fallible_loop work = {.run = run, .user = user, .failed_task = SIZE_MAX, .error = error};
    g_mutex_init(&work.lock);
    parallel_for(count, thread_limit, try_task, &work);
    g_mutex_clear(&work.lock);
    return work.status;
}
