/* Each worker has a device buffer of its own, with the query and one other image. So one worker
 * uploads while another matches, and they share no lock. */
#include "match/query.h"

#include "core/error.h"
#include "match/batcher.h"
#include "match/device/resident.h"

enum {
    OTHER = MATCH_QUERY_FORMS /* The other image's index, after the forms. */
};

struct match_query {
    sched_dispatcher dispatcher;
    const clml_features *forms;
    const clml_match_options *options;
};

typedef struct query_worker {
    clml_matcher *matcher;
    match_resident *resident;
    const clml_features *features[OTHER + 1];
} query_worker;

static clml_status open_worker(void *handle, clml_context *context, void **out, clml_error *error)
{
    const match_query *query = handle;
    query_worker *worker = *out = g_new0(query_worker, 1);
    for (size_t form = 0; form < MATCH_QUERY_FORMS; form++) {
        worker->features[form] = &query->forms[form];
    }
    worker->resident = match_resident_create_empty(worker->features, OTHER + 1);
    return clml_matcher_create(context, &worker->matcher, error);
}

static void release_buffers(void *opaque)
{
    const query_worker *worker = opaque;
    matcher_release_buffers(worker->matcher);
    match_resident_release_buffers(worker->resident);
}

static void close_worker(void *opaque)
{
    query_worker *worker = opaque;
    clml_matcher_destroy(worker->matcher);
    match_resident_destroy(worker->resident);
    g_free(worker);
}

static const dispatch_worker_ops WORKER_OPS = {open_worker, release_buffers, close_worker,
                                               .starts_with_one = true};

clml_status match_query_create(clml_context *context, const clml_features forms[MATCH_QUERY_FORMS],
                               const clml_match_options *options, match_query **out,
                               clml_error *error)
{
    *out = NULL;
    TRY(rt_context_for(context, "match", &context, error));
    match_query *query = *out = g_new(match_query, 1);
    *query = (match_query){.forms = forms, .options = options};
    const clml_status status =
        sched_dispatcher_start(&query->dispatcher, context, "match", &WORKER_OPS, query, error);
    if (status != CLML_OK) {
        g_clear_pointer(out, match_query_destroy);
    }
    return status;
}

void match_query_destroy(match_query *query)
{
    if (query) {
        sched_dispatcher_end(&query->dispatcher);
        g_free(query);
    }
}

typedef struct query_task {
    const match_query *query;
    const clml_features *other;
    pair_batch batch;
} query_task;

static clml_status run_task(void *opaque, void *user, clml_error *error)
{
    query_worker *worker = opaque;
    query_task *task = user;
    worker->features[OTHER] = task->other;
    match_resident_replace(worker->resident, OTHER);
    task->batch.features = worker->features;
    return match_batch_run(worker->matcher, worker->resident, task->query->options, &task->batch,
                           error);
}

clml_status match_query_run(match_query *query, size_t form, const clml_features *other, array *out,
                            clml_error *error)
{
    query_task task = {query, other, {.count = 1, .pairs = {{form, OTHER}}}};
    const double distances = (double)query->forms[form].count * (double)other->count;
    const clml_status status =
        sched_dispatch((dispatch_task){.dispatcher = &query->dispatcher,
                                       .run = run_task,
                                       .user = &task,
                                       .pixels = distances / MATCH_DISTANCES_PER_PIXEL},
                       error);
    *out = task.batch.matches;
    return status;
}
