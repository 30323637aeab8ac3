/* A batch's searches go in step, so that a wave of all of them is one task for the dispatcher. */
#include "match/geometry/verifier.h"

#include <stdlib.h>

#include "core/error.h"
#include "match/geometry/waves.h"
#include "sched/multi/dispatch.h"

enum {
    MAX_SEARCHES = 32 /* In step at once. It bounds the memory that their hypotheses take. */
};

struct verifier {
    clml_context *context;
    ransac_settings settings;
    sched_dispatcher dispatcher; /* The reference has none, since its threads need no worker. */
};

typedef struct search_batch {
    verifier *owner;
    ransac_run runs[MAX_SEARCHES];
    /* The searches that are not over, and their waves. */
    size_t open[MAX_SEARCHES];
    score_request waves[MAX_SEARCHES];
    size_t open_count;
} search_batch;

static clml_status open_worker(void *handle, clml_context *context, void **worker,
                               clml_error *error)
{
    const verifier *shared = handle;
    device_scorer *scorer;
    const clml_status status =
        device_scorer_create(context, shared->settings.model->residual, &scorer, error);
    *worker = scorer;
    return status;
}

static void release_buffers(void *worker)
{
    device_scorer_release_buffers(worker);
}

static void close_worker(void *worker)
{
    device_scorer_destroy(worker);
}

static const dispatch_worker_ops WORKERS = {open_worker, release_buffers, close_worker, true};

clml_status verifier_create(clml_context *context, const ransac_settings *settings, verifier **out,
                            clml_error *error)
{
    *out = NULL;
    TRY(rt_context_for(context, "match", &context, error));
    verifier *shared = calloc(1, sizeof *shared);
    if (!shared) {
        return FAIL_MEMORY(error, "geometric verification");
    }
    shared->context = context;
    shared->settings = *settings;
    const clml_status status =
        rt_context_device(context)
            ? sched_dispatcher_start(&shared->dispatcher, context, "match", &WORKERS, shared, error)
            : CLML_OK;
    if (status != CLML_OK) {
        verifier_destroy(shared);
        return status;
    }
    *out = shared;
    return CLML_OK;
}

void verifier_destroy(verifier *shared)
{
    if (shared) {
        sched_dispatcher_end(&shared->dispatcher);
        free(shared);
    }
}

/* The host's part between two waves. It finishes the searches that are over. */
static clml_status advance(search_batch *batch, verify_job *jobs, clml_error *error)
{
    const double start = rt_clock();
    size_t kept = 0;
    for (size_t i = 0; i < batch->open_count; i++) {
        const size_t job = batch->open[i];
        TRY(ransac_run_advance(&batch->runs[job], &batch->waves[kept], error));
        if (batch->waves[kept].hypotheses > 0) {
            batch->open[kept++] = job;
        } else {
            TRY(ransac_run_finish(&batch->runs[job], &jobs[job].result, error));
        }
    }
    batch->open_count = kept;
    rt_stage_done(batch->owner->context, "verify.solve", start);
    return CLML_OK;
}

static clml_status score_on_worker(void *worker, void *user, clml_error *error)
{
    const search_batch *batch = user;
    return device_scorer_run(worker, batch->waves, batch->open_count, error);
}

static clml_status score(search_batch *batch, clml_error *error)
{
    dispatch_task task = {&batch->owner->dispatcher, score_on_worker, batch, 0, false};
    for (size_t i = 0; i < batch->open_count; i++) {
        task.pixels += (double)batch->waves[i].count;
    }
    return sched_dispatch(task, error);
}

static clml_status open_searches(search_batch *batch, const verify_job *jobs, size_t count,
                                 clml_error *error)
{
    for (size_t i = 0; i < count; i++) {
        TRY(ransac_run_start(&batch->runs[i], &batch->owner->settings, jobs[i].pairs, jobs[i].count,
                             error));
        batch->open[batch->open_count++] = i;
    }
    return CLML_OK;
}

/* If a job is refused, those before it are still searched. */
static clml_status run_batch(search_batch *batch, verify_job *jobs, size_t count, clml_error *error)
{
    const clml_status opened = open_searches(batch, jobs, count, error);
    TRY(advance(batch, jobs, error));
    while (batch->open_count > 0) {
        TRY(score(batch, error));
        TRY(advance(batch, jobs, error));
    }
    return opened;
}

static clml_status run_on_devices(verifier *shared, verify_job *jobs, size_t count,
                                  clml_error *error)
{
    clml_status status = CLML_OK;
    for (size_t first = 0; first < count && status == CLML_OK; first += MAX_SEARCHES) {
        search_batch batch = {.owner = shared};
        status = run_batch(&batch, jobs + first, size_min(count - first, MAX_SEARCHES), error);
        for (size_t i = 0; i < MAX_SEARCHES; i++) {
            ransac_run_clear(&batch.runs[i]);
        }
    }
    return status;
}

static clml_status run_in_reference(const verifier *shared, verify_job *jobs, size_t count,
                                    clml_error *error)
{
    const double start = rt_clock();
    for (size_t i = 0; i < count; i++) {
        TRY(ransac_find(&shared->settings, jobs[i].pairs, jobs[i].count, &jobs[i].result, error));
    }
    rt_stage_done(shared->context, "verify", start);
    return CLML_OK;
}

clml_status verifier_run(verifier *shared, verify_job *jobs, size_t count, clml_error *error)
{
    for (size_t i = 0; i < count; i++) {
        jobs[i].result = NULL;
    }
    return rt_context_device(shared->context) ? run_on_devices(shared, jobs, count, error)
                                              : run_in_reference(shared, jobs, count, error);
}
