#include "match/batcher.h"

#include <string.h>

#include "core/error.h"
#include "match/device/resident.h"

typedef struct batch_worker {
    clml_matcher *matcher;
    bool is_borrowed;
    match_resident *resident; /* Its device's; NULL for the reference. */
} batch_worker;

static clml_status open_worker(void *handle, clml_context *context, void **out, clml_error *error)
{
    match_batcher *batcher = handle;
    batch_worker *worker = *out = g_new0(batch_worker, 1);
    rt_device *device = rt_context_device(context);
    size_t position = 0;
    while (rt_context_device_at(batcher->matcher->context, position) != device) {
        position++;
    }
    worker->resident = batcher->residents[position];
    worker->is_borrowed = position == 0 && !atomic_exchange(&batcher->is_lent, true);
    worker->matcher = worker->is_borrowed ? batcher->matcher : NULL;
    return worker->is_borrowed ? CLML_OK : clml_matcher_create(context, &worker->matcher, error);
}

static void release_buffers(void *opaque)
{
    const batch_worker *worker = opaque;
    matcher_release_buffers(worker->matcher);
    match_resident_release_buffers(worker->resident);
}

static void close_worker(void *opaque)
{
    batch_worker *worker = opaque;
    if (worker->is_borrowed) {
        matcher_release_buffers(worker->matcher);
    } else {
        clml_matcher_destroy(worker->matcher);
    }
    g_free(worker);
}

static const dispatch_worker_ops WORKER_OPS = {open_worker, release_buffers, close_worker,
                                               .starts_with_one = true};

clml_status match_batcher_start(match_batcher *batcher, clml_matcher *matcher,
                                const clml_pair_list *list, const clml_features *const *features,
                                const clml_match_options *options, clml_error *error)
{
    batcher->matcher = matcher;
    batcher->options = options;
    TRY(match_rules_read(options, &(match_rules){0}, error));
    for (size_t i = 0; rt_context_device_at(matcher->context, i); i++) {
        batcher->residents[i] = match_resident_create(list, features);
    }
    return sched_dispatcher_start(&batcher->dispatcher, matcher->context, "match", &WORKER_OPS,
                                  batcher, error);
}

void match_batcher_end(match_batcher *batcher)
{
    sched_dispatcher_end(&batcher->dispatcher);
    for (size_t i = 0; i < CLML_MAX_DEVICES; i++) {
        match_resident_destroy(batcher->residents[i]);
    }
}

static clml_status match_features(clml_matcher *matcher, const clml_features *a,
                                  const clml_features *b, const clml_match_options *options,
                                  clml_matches **out, clml_error *error)
{
    clml_descriptors *first = NULL;
    clml_descriptors *second = NULL;
    clml_status status =
        clml_descriptors_create(matcher->context, a->descriptors, a->count, &first, error);
    if (status == CLML_OK) {
        status =
            clml_descriptors_create(matcher->context, b->descriptors, b->count, &second, error);
    }
    if (status == CLML_OK) {
        status = clml_match_descriptors(matcher, first, second, options, out, error);
    }
    clml_descriptors_destroy(first);
    clml_descriptors_destroy(second);
    return status;
}

/* The batch's next pair by itself, in ranges, with all of the device's memory. */
static clml_status match_alone(batch_worker *worker, const clml_match_options *options,
                               pair_batch *batch, clml_error *error)
{
    const image_pair pair = batch->pairs[batch->matched];
    clml_matches *found = NULL;
    if (pair_batch_size_of(batch, batch->matched).rows > 0) {
        release_buffers(worker);
        TRY(match_features(worker->matcher, batch->features[pair.a], batch->features[pair.b],
                           options, &found, error));
    }
    clml_match *matches = pair_batch_add_matches(batch, found ? found->count : 0);
    if (matches && found) {
        memcpy(matches, found->matches, found->count * sizeof *matches);
    }
    clml_matches_free(found);
    return matches ? CLML_OK : FAIL_MEMORY(error, "the matches");
}

clml_status match_batch_run(clml_matcher *matcher, match_resident *resident,
                            const clml_match_options *options, pair_batch *batch, clml_error *error)
{
    match_rules rules;
    TRY(match_rules_read(options, &rules, error));
    while (batch->matched < batch->count) {
        const size_t before = batch->matched;
        if (matcher->backend->match_pairs) {
            TRY(matcher->backend->match_pairs(matcher->state, resident, rules, batch, error));
        }
        if (batch->matched == before) {
            TRY(match_alone(&(batch_worker){matcher, .resident = resident}, options, batch, error));
        }
    }
    return CLML_OK;
}

typedef struct batch_task {
    const match_batcher *batcher;
    pair_batch *batch;
} batch_task;

static clml_status run_batch(void *opaque, void *user, clml_error *error)
{
    const batch_worker *worker = opaque;
    const batch_task *task = user;
    return match_batch_run(worker->matcher, worker->resident, task->batcher->options, task->batch,
                           error);
}

clml_status match_batcher_run(match_batcher *batcher, pair_batch *batch, clml_error *error)
{
    double distances = 0;
    for (size_t i = batch->matched; i < batch->count; i++) {
        const pair_size size = pair_batch_size_of(batch, i);
        distances += (double)size.rows * (double)size.columns;
    }
    batch_task task = {batcher, batch};
    return sched_dispatch((dispatch_task){.dispatcher = &batcher->dispatcher,
                                          .run = run_batch,
                                          .user = &task,
                                          .pixels = distances / MATCH_DISTANCES_PER_PIXEL},
                          error);
}
