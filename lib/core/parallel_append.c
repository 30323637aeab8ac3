#include "core/parallel_append.h"

#include "core/arena.h"
#include "core/parallel.h"

typedef struct appending {
    parallel_append_task *run;
    void *user;
    array *found; /* One for each task. */
} appending;

static clml_status run_task(size_t task, G_GNUC_UNUSED size_t thread, void *user, clml_error *error)
{
    const appending *work = user;
    return work->run(task, work->user, &work->found[task], error);
}

clml_status parallel_append(size_t count, size_t thread_limit, parallel_append_task *run,
                            void *user, size_t item_bytes, array *out, clml_error *error)
{
    g_auto(arena) memory = {0};
    appending work = {run, user, arena_alloc(&memory, count, sizeof(array))};
    TRY(arena_check(&memory, "the results", error));
    clml_status status = parallel_try(count, thread_limit, run_task, &work, error);
    for (size_t task = 0; task < count; task++) {
        array *found = &work.found[task];
        if (status == CLML_OK && found->count > 0 &&
            !array_add(out, found->items, found->count, item_bytes)) {
            status = FAIL_MEMORY(error, "the results");
        }
        array_free(found);
    }
    return status;
}
