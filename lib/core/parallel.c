#include "core/parallel.h"

#include <glib.h>
#include <stdatomic.h>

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

size_t parallel_threads(size_t count, size_t thread_limit)
{
    if (count <= 1) {
        return 1;
    }
    return size_min(size_min(count, thread_limit ? thread_limit : g_get_num_processors()),
                    MAX_THREADS);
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
