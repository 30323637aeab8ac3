#include "lda/device/device.h"

#include <math.h>

#include "core/arena.h"

enum {
    FIRST_LARGE_COUNTS = 1 << 12,
    HISTOGRAM_OWN_ARGS = 6,
    /* The most buffers in one launch. The buffer pool rounds up the size of each. */
    LAUNCH_BUFFERS = 12,
};

static clml_status set_priors(lda_backend *backend, const double *alpha, double beta,
                              clml_error *error)
{
    lda_device *device = (lda_device *)backend;
    const uint32_t topics = device->chain->topics;
    device->setup.scales = lda_chain_scales(device->chain, alpha, beta);
    g_auto(arena) scratch = {0};
    float *floats = arena_alloc(&scratch, topics, sizeof *floats);
    TRY(arena_check(&scratch, "the priors", error));
    for (uint32_t k = 0; k < topics; k++) {
        floats[k] = (float)alpha[k];
    }
    for (size_t i = 0; i < device->partition.count; i++) {
        TRY(rt_upload_table(device->partition.workers[i].stream, &device->workers[i].alpha, floats,
                            topics * sizeof *floats, "the priors", error));
    }
    return CLML_OK;
}

static clml_status histogram_of_shards(lda_device *device, const sched_worker *worker,
                                       lda_shard_pair rows, lda_histogram *histogram,
                                       clml_error *error)
{
    const lda_worker *own = &device->workers[worker->index];
    const uint32_t documents =
        rows.has_documents * lda_shard_size(&device->sharding->documents, rows.shard);
    const uint32_t words =
        rows.has_words * lda_shard_size(&device->sharding->words, rows.word_shard);
    rt_arg args[HISTOGRAM_OWN_ARGS + LDA_MAX_COUNT_ARGS] = {RT_VALUE(device->setup),
                                                            RT_VALUE(histogram->width),
                                                            RT_PRIVATE(own->histogram_table),
                                                            RT_PRIVATE(own->large_counts.buffer),
                                                            RT_VALUE(documents),
                                                            RT_VALUE(words)};
    rt_arg *counts = args + HISTOGRAM_OWN_ARGS;
    const size_t count = device->ops->declare_counts(device, worker->index, rows, counts);
    if (!device->fits_in_memory) {
        void *data[LDA_MAX_COUNT_ARGS];
        for (size_t i = 0; i < count; i++) {
            TRY(rt_shared_host(counts[i].shared, counts[i].first_slice, counts[i].slices, RT_READ,
                               &data[i], error));
        }
        return device->ops->histogram_on_host(device, data, documents, words, histogram, error);
    }
    const size_t tasks = (size_t)documents + words;
    return sched_enqueue(worker->stream, &own->histogram, "lda.histogram", tasks,
                         sched_kernel_groups(&worker->scheduler, &own->histogram, tasks), args,
                         HISTOGRAM_OWN_ARGS + count, error);
}

/* Every worker has all the word counts, so only the first worker of rank 0 adds them. */
static clml_status histogram_of_worker(lda_device *device, const sched_worker *worker,
                                       bool is_first, lda_histogram *histogram, clml_error *error)
{
    const bool with_words = is_first && device->chain->ranks.rank == 0;
    const size_t word_shards = with_words ? device->sharding->words.count : 0;
    for (size_t i = 0; i < size_max(worker->count, word_shards); i++) {
        const lda_shard_pair rows = {i < worker->count ? worker->first + i : 0, i < worker->count,
                                     i < word_shards ? i : 0, i < word_shards};
        TRY(histogram_of_shards(device, worker, rows, histogram, error));
    }
    return CLML_OK;
}

/* Each worker adds to the table that the previous one left. The first starts from zeros. */
static clml_status queue_histogram(lda_device *device, const sched_worker *worker, bool is_first,
                                   lda_histogram *histogram, clml_error *error)
{
    lda_worker *own = &device->workers[worker->index];
    const size_t bytes = lda_histogram_table_bytes(histogram->topics);
    TRY(is_first ? lda_device_zeros(worker, &own->histogram_table, bytes, error)
                 : rt_upload_table(worker->stream, &own->histogram_table, histogram->table, bytes,
                                   "the histogram of counts", error));
    TRY(sched_queue_clear(&worker->scheduler, &own->large_counts, worker->stream, error));
    TRY(histogram_of_worker(device, worker, is_first, histogram, error));
    return sched_queue_fetch(&own->large_counts, worker->stream, true, error);
}

static clml_status histogram_on_device(lda_device *device, const sched_worker *worker,
                                       bool is_first, lda_histogram *histogram, clml_error *error)
{
    lda_worker *own = &device->workers[worker->index];
    rt_stream *stream = worker->stream;
    do {
        TRY(rt_finish_or_abandon(
            stream, queue_histogram(device, worker, is_first, histogram, error), error));
    } while (!sched_queue_check_fit(&own->large_counts));
    TRY(rt_finish_or_abandon(stream,
                             rt_download(stream, own->histogram_table, 0, histogram->table,
                                         lda_histogram_table_bytes(histogram->topics), error),
                             error));
    const void *items;
    size_t left;
    TRY(sched_queue_items(&own->large_counts, stream, &items, &left, error));
    for (const lda_large_count *large = items; left > 0; large++, left--) {
        TRY(lda_histogram_add(histogram, large->topic, large->count, error));
    }
    return CLML_OK;
}

/* When device memory is short, the counts pass through the host anyway, so the host builds the
 * histogram and the device needs no table. */
static clml_status fill_histogram(lda_backend *backend, lda_histogram *histogram, clml_error *error)
{
    lda_device *device = (lda_device *)backend;
    bool is_first = true;
    for (size_t i = 0; i < device->partition.count; i++) {
        const sched_worker *worker = &device->partition.workers[i];
        if (!worker->is_out) {
            TRY(device->fits_in_memory
                    ? histogram_on_device(device, worker, is_first, histogram, error)
                    : histogram_of_worker(device, worker, is_first, histogram, error));
            is_first = false;
        }
    }
    return CLML_OK;
}

static clml_status run_steps(lda_device *device, clml_error *error)
{
    const lda_sampler_ops *ops = device->ops;
    sched_partition *partition = &device->partition;
    for (device->step = 0; device->step < device->chain->steps; device->step++) {
        rt_shared_clear(device->changes);
        if (!device->is_loading && ops->start_step) {
            TRY(sched_partition_each(partition, ops->start_step, device, error));
        }
        TRY(sched_partition_round(partition, !device->is_loading, ops->step_shard, device, error));
        if (!device->is_direct) {
            TRY(rt_shared_sum(device->changes, error));
            TRY(sched_partition_each(partition, ops->apply_changes, device, error));
        }
    }
    return sched_partition_finish(partition, error);
}

static clml_status sweep(lda_backend *backend, uint32_t number, clml_error *error)
{
    lda_device *device = (lda_device *)backend;
    device->setup.sweep = number;
    device->is_loading = false;
    return run_steps(device, error);
}

clml_status lda_device_load(lda_device *device, clml_error *error)
{
    sched_partition_divide(&device->partition, device->sharding->documents.count);
    device->is_loading = true;
    return run_steps(device, error);
}

clml_status lda_device_start(lda_device *device, clml_context *context, const lda_chain *chain,
                             sched_round_cost step, double bytes, clml_error *error)
{
    device->backend.sweep = sweep;
    device->backend.set_priors = set_priors;
    device->backend.fill_histogram = fill_histogram;
    device->chain = chain;
    device->setup = (lda_setup){.seed = chain->seed,
                                .topics = chain->topics,
                                .topic_bits = chain->topic_bits,
                                .step_bits = __builtin_ctz(chain->steps)};
    device->step_cost = step.work;
    TRY(sched_partition_start(&device->partition, context, "lda", step, error));
    const double needed_bytes = 2 * (bytes + (double)lda_histogram_table_bytes(chain->topics));
    for (size_t i = 0; i < device->partition.count; i++) {
        lda_worker *own = &device->workers[i];
        own->large_counts = SCHED_QUEUE_INIT("large counts", lda_large_count, FIRST_LARGE_COUNTS);
        TRY(lda_device_zeros(&device->partition.workers[i], &own->alpha,
                             chain->topics * sizeof(float), error));
        rt_device_probe_free_bytes(device->partition.workers[i].scheduler.device,
                                   (size_t)fmin(needed_bytes, (double)(SIZE_MAX / 2)));
    }
    device->fits_in_memory = needed_bytes <= (double)lda_device_shard_limits(device).bytes;
    return sched_partition_each(&device->partition, device->ops->prepare_worker, device, error);
}

void lda_device_end(lda_device *device)
{
    sched_partition_end(&device->partition);
    for (lda_worker *own = device->workers; own < device->workers + device->partition.count;
         own++) {
        rt_buffer_release(own->alpha);
        rt_buffer_release(own->histogram_table);
        sched_queue_destroy(&own->large_counts);
        rt_kernel_destroy(own->histogram.kernel);
    }
}

/* A launch samples one step of one shard, so shards must be small enough for the watchdog. */
static size_t shards_for_watchdog(const lda_device *device, const sched *scheduler)
{
    const size_t slots = size_max(lda_step_slots(device->chain), 1);
    const sched_cost slot = {device->step_cost.bytes / (double)slots,
                             device->step_cost.operations / (double)slots};
    return (slots - 1) / sched_watchdog_tasks(scheduler, slot) + 1;
}

lda_shard_limits lda_device_shard_limits(const lda_device *device)
{
    const size_t workers = device->partition.count;
    lda_shard_limits limits = {SIZE_MAX, SIZE_MAX,
                               workers > 1 ? workers * SCHED_TASKS_PER_WORKER : 1};
    for (size_t i = 0; i < workers; i++) {
        const sched *scheduler = &device->partition.workers[i].scheduler;
        limits.bytes = size_min(limits.bytes, rt_device_free_bytes(scheduler->device));
        limits.buffer_bytes = size_min(limits.buffer_bytes, scheduler->buffer_bytes);
        limits.min_shards = size_max(limits.min_shards, shards_for_watchdog(device, scheduler));
    }
    limits.bytes -= limits.bytes / 9;
    limits.bytes -= size_min(limits.bytes, LAUNCH_BUFFERS * rt_buffer_footprint(1));
    return limits;
}

bool lda_device_is_alone(const lda_device *device)
{
    return device->partition.count == 1 && device->chain->ranks.count == 1;
}

size_t lda_step_slots(const lda_chain *chain)
{
    return size_div_up(chain->corpus->token_count, chain->steps);
}

clml_status lda_device_zeros(const sched_worker *worker, rt_buffer **buffer, size_t bytes,
                             clml_error *error)
{
    const uint32_t zero = 0;
    TRY(rt_buffer_reserve(worker->scheduler.device, buffer, bytes, "the sampler's tables", error));
    return rt_fill(worker->stream, *buffer, 0, &zero, sizeof zero, bytes, error);
}
