/* The backend that trains on a context's OpenCL devices.
 *
 * If one device takes all the rows at once and there is one rank, whole epochs run on the device.
 * Otherwise training uses gradient accumulation. The rows are cut into equal batches: as few as
 * keep the devices busy, and fit their memory and their watchdogs. A shard is a run of batches, and
 * one task of the static partition. Each shard has its own sums, which the host adds in order, so
 * the result does not depend on which of two identical devices took a shard. Every device then
 * takes the same step, once an epoch. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "mlp/collectives.h"
#include "mlp/device/device.h"

typedef struct device_backend {
    mlp_backend backend;
    const mlp_problem *problem;
    sched_partition partition;
    mlp_device *devices; /* For each worker. */
    size_t batches;
    size_t sum_count;
    rt_shared *sums; /* A slice for each shard. */
    rt_shared *total;
    mlp_step_flags flags;
    bool are_same_model; /* Then they round alike, and shards may move by measured speed. */
} device_backend;

/* ---- Epochs ---- */

static clml_status run_on_device(mlp_backend *backend, uint32_t epochs,
                                 mlp_early_stopping *stopping, clml_mlp_record *records,
                                 clml_error *error)
{
    return mlp_device_run(((device_backend *)backend)->devices, epochs, stopping, records, error);
}

static clml_status sum_shard(const sched_worker *worker, size_t shard, void *user,
                             clml_error *error)
{
    const device_backend *s = user;
    const size_t batches = s->batches / s->partition.tasks;
    for (size_t i = 0; i < batches; i++) {
        const rt_arg sums = RT_SLICES(s->sums, i == 0 ? RT_WRITE : RT_READ_WRITE, shard, 1);
        TRY(mlp_device_add_batch(&s->devices[worker->index], shard * batches + i, sums, error));
    }
    return rt_flush(worker->stream, error);
}

static clml_status add_shards(device_backend *s, mlp_early_stopping *stopping,
                              clml_mlp_record *record, clml_error *error)
{
    void *parts;
    void *whole;
    TRY(rt_shared_host(s->sums, 0, s->partition.tasks, RT_READ, &parts, error));
    TRY(rt_shared_host(s->total, 0, 1, RT_WRITE, &whole, error));
    float *restrict total = memcpy(whole, parts, s->sum_count * sizeof *total);
    for (size_t shard = 1; shard < s->partition.tasks; shard++) {
        const float *restrict part = (const float *)parts + shard * s->sum_count;
        for (size_t i = 0; i < s->sum_count; i++) {
            total[i] += part[i];
        }
    }
    const double start = rt_clock();
    TRY(mlp_end_epoch(s->problem, total, stopping, record, &s->flags, error));
    if (s->problem->ranks->count > 1) {
        rt_stage_done(s->devices->scheduler.context, "exchange", start);
    }
    return CLML_OK;
}

static clml_status step(const sched_worker *worker, void *user, clml_error *error)
{
    const device_backend *s = user;
    return mlp_device_step(&s->devices[worker->index], RT_WHOLE(s->total), s->flags, error);
}

static clml_status accumulate_epoch(mlp_backend *backend, uint32_t epochs G_GNUC_UNUSED,
                                    mlp_early_stopping *stopping, clml_mlp_record *records,
                                    clml_error *error)
{
    device_backend *s = (device_backend *)backend;
    TRY(sched_partition_round(&s->partition, s->are_same_model, sum_shard, s, error));
    TRY(add_shards(s, stopping, records, error));
    if (stopping->outcome != MLP_DIVERGED) {
        TRY(sched_partition_each(&s->partition, step, s, error));
    }
    return sched_partition_finish(&s->partition, error);
}

static clml_status read_arrays(mlp_backend *backend, float *arrays, clml_error *error)
{
    device_backend *s = (device_backend *)backend;
    size_t working = 0;
    while (s->partition.workers[working].is_out) {
        working++;
    }
    return mlp_device_read(&s->devices[working], arrays, error);
}

/* ---- Batches ---- */

/* Fails unless a batch fits the device's free memory. If there are several, two must fit, so that
 * one uploads while the other runs; but the smallest batches may run without that overlap. */
static clml_status check_memory(const device_backend *s, const mlp_device *d, clml_error *error)
{
    const mlp_plan *plan = &d->plan;
    const bool is_smallest = mlp_batch_is_smallest(plan);
    const size_t batch =
        rt_buffer_footprint(plan->input_bytes) + rt_buffer_footprint(plan->target_bytes) +
        (plan->accumulates ? rt_buffer_footprint(s->sum_count * sizeof(float)) : 0);
    const size_t needed = s->batches == 1 || is_smallest ? batch : 2 * batch;
    rt_device_probe_free_bytes(d->scheduler.device, needed);
    const size_t room = rt_device_free_bytes(d->scheduler.device);
    const size_t largest = is_smallest ? rt_device_traits(d->scheduler.device)->max_buffer_bytes
                                       : d->scheduler.buffer_bytes;
    if (needed > room || size_max(plan->input_bytes, plan->target_bytes) > largest) {
        return FAIL(error, CLML_ERROR_MEMORY,
                    "no room for %u rows (%zu bytes) beside the network: %s has %zu bytes left",
                    plan->setup.rows, needed, rt_device_name(d->scheduler.device), room);
    }
    return CLML_OK;
}

/* A fused launch takes a whole batch. The layered mode cuts its own launches. */
static clml_status check_duration(const mlp_device *d, clml_error *error)
{
    const mlp_plan *plan = &d->plan;
    const sched_cost row = {.operations =
                                (double)MLP_OPERATIONS_PER_WEIGHT * plan->setup.weight_count};
    if (plan->mode != MLP_LAYERED && !mlp_batch_is_smallest(plan) &&
        plan->setup.rows > sched_watchdog_tasks(&d->scheduler, row)) {
        return FAIL(error, CLML_ERROR_MEMORY, "%u rows are too many for one launch",
                    plan->setup.rows);
    }
    return CLML_OK;
}

/* Memory is checked before the kernels are built too, so that batches that are far too large cost
 * no compilation. */
static clml_status try_batches(device_backend *s, clml_error *error)
{
    for (size_t i = 0; i < s->partition.count; i++) {
        mlp_device_release(&s->devices[i]);
        TRY(mlp_device_plan(&s->devices[i], &s->partition.workers[i], s->problem, s->batches,
                            error));
        TRY(check_duration(&s->devices[i], error));
        TRY(check_memory(s, &s->devices[i], error));
    }
    for (size_t i = 0; i < s->partition.count; i++) {
        TRY(mlp_device_prepare(&s->devices[i], s->problem, error));
        TRY(check_memory(s, &s->devices[i], error));
    }
    return CLML_OK;
}

/* Halves the batch size until it fits. The layers' values and the partial gradients shrink with it.
 */
static clml_status choose_batches(device_backend *s, clml_error *error)
{
    const size_t most_shards = s->partition.count * SCHED_TASKS_PER_WORKER;
    clml_error cause;
    clml_status status;
    s->batches = s->partition.count > 1 ? most_shards : 1;
    while ((status = try_batches(s, &cause)) == CLML_ERROR_MEMORY &&
           !mlp_batch_is_smallest(&s->devices->plan)) {
        s->batches *= 2;
    }
    if (status != CLML_OK) {
        return FAIL(error, status, "%s", cause.message);
    }
    sched_partition_divide(&s->partition, size_min(s->batches, most_shards));
    return CLML_OK;
}

static clml_status create_rows(const device_backend *s, size_t batch_bytes, const char *purpose,
                               rt_shared **out, clml_error *error)
{
    return rt_shared_adopt(s->partition.store, (rt_slicing){s->batches, batch_bytes, NULL},
                           memory_large(s->batches, batch_bytes), purpose, out, error);
}

/* Devices that lay out their rows alike share one host copy. */
static clml_status lay_out_rows(device_backend *s, mlp_device *d, clml_error *error)
{
    for (const mlp_device *other = s->devices; other < d; other++) {
        if (other->plan.row_step == d->plan.row_step) {
            d->inputs = other->inputs;
            d->targets = other->targets;
            return CLML_OK;
        }
    }
    const double start = rt_clock();
    TRY(create_rows(s, d->plan.input_bytes, "the rows", &d->inputs, error));
    TRY(create_rows(s, d->plan.target_bytes, "the targets", &d->targets, error));
    void *inputs;
    void *targets;
    TRY(rt_shared_host(d->inputs, 0, s->batches, RT_WRITE, &inputs, error));
    TRY(rt_shared_host(d->targets, 0, s->batches, RT_WRITE, &targets, error));
    mlp_pad_rows(&d->plan, s->problem, s->batches, inputs, targets);
    rt_stage_done(d->scheduler.context, "mlp.layout", start);
    return CLML_OK;
}

static bool is_same_model(const mlp_device *a, const mlp_device *b)
{
    return strcmp(rt_device_name(a->scheduler.device), rt_device_name(b->scheduler.device)) == 0 &&
           a->scheduler.model.units == b->scheduler.model.units && a->plan.mode == b->plan.mode &&
           a->plan.setup.block_rows == b->plan.setup.block_rows;
}

/* ---- The backend ---- */

static void destroy(mlp_backend *backend)
{
    device_backend *s = (device_backend *)backend;
    sched_partition_end(&s->partition);
    for (size_t i = 0; s->devices && i < s->partition.count; i++) {
        mlp_device_release(&s->devices[i]);
    }
    free(s->devices);
    free(s);
}

static sched_round_cost epoch_cost(const device_backend *s)
{
    const double sums = (double)s->sum_count;
    return (sched_round_cost){
        .work.operations = MLP_OPERATIONS_PER_WEIGHT * sums * (double)s->problem->data->row_count,
        .exchanged_bytes = (SCHED_TASKS_PER_WORKER + 1) * sums * sizeof(float),
    };
}

static clml_status prepare_sums(device_backend *s, clml_context *context, clml_error *error)
{
    log_message(rt_context_log(context), CLML_LOG_INFO,
                "schedule: the rows go in %zu batch%s of %u", s->batches,
                s->batches == 1 ? "" : "es", s->devices->plan.setup.rows);
    const size_t bytes = s->sum_count * sizeof(float);
    TRY(rt_shared_create(s->partition.store, (rt_slicing){s->partition.tasks, bytes, NULL},
                         "the gradients", &s->sums, error));
    return rt_shared_create(s->partition.store, (rt_slicing){1, bytes, NULL}, "the gradients",
                            &s->total, error);
}

clml_status mlp_device_backend_create(clml_context *context, const mlp_problem *problem,
                                      const float *arrays, mlp_backend **out, clml_error *error)
{
    device_backend *s = calloc(1, sizeof *s);
    *out = (mlp_backend *)s;
    if (!s) {
        return FAIL_MEMORY(error, "the network");
    }
    s->backend = (mlp_backend){accumulate_epoch, read_arrays, destroy, 1};
    s->problem = problem;
    s->sum_count = mlp_sum_count(problem);
    TRY(sched_partition_start(&s->partition, context, "mlp", epoch_cost(s), error));
    s->devices = calloc(s->partition.count, sizeof *s->devices);
    if (!s->devices) {
        return FAIL_MEMORY(error, "the network");
    }
    TRY(choose_batches(s, error));
    s->are_same_model = true;
    for (mlp_device *d = s->devices; d < s->devices + s->partition.count; d++) {
        mlp_device_log(d, problem);
        s->are_same_model &= is_same_model(d, s->devices);
        TRY(mlp_device_write(d, arrays, error));
        TRY(lay_out_rows(s, d, error));
    }
    if (s->devices->plan.accumulates) {
        return prepare_sums(s, context, error);
    }
    s->backend.run = run_on_device;
    s->backend.epochs_per_call = mlp_device_epochs_per_call(s->devices);
    return CLML_OK;
}
