#include "sched/multi/partition.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"

/* A new division must save this fraction of a round, since it moves data between devices. */
static const double LEAST_REBALANCE_GAIN = 0.1;

clml_status sched_partition_start(sched_partition *partition, clml_context *context,
                                  const char *module, sched_round_cost round, clml_error *error)
{
    *partition = (sched_partition){0};
    TRY(sched_pool_init(&partition->pool, context, module, round, false, error));
    sched_pool_log_left_out(&partition->pool);
    partition->count = partition->pool.count;
    rt_stream *streams[CLML_MAX_DEVICES];
    for (size_t i = 0; i < partition->count; i++) {
        sched_worker *worker = &partition->workers[i];
        *worker = (sched_worker){.index = i, .scheduler = partition->pool.devices[i].scheduler};
        TRY(rt_stream_create(worker->scheduler.device, &worker->stream, error));
        streams[i] = worker->stream;
    }
    partition->store = rt_store_create(streams, partition->count);
    return CLML_OK;
}

void sched_partition_end(sched_partition *partition)
{
    rt_store_destroy(partition->store);
    for (size_t i = 0; i < partition->count; i++) {
        rt_stream_destroy(partition->workers[i].stream);
    }
}

/* Each task in turn goes to the device that would finish it first. */
double sched_apportion(const double *speeds, size_t count, size_t tasks, size_t *counts)
{
    memset(counts, 0, count * sizeof *counts);
    for (size_t task = 0; task < tasks; task++) {
        size_t first_done = 0;
        for (size_t i = 1; i < count; i++) {
            if ((double)(counts[i] + 1) * speeds[first_done] <
                (double)(counts[first_done] + 1) * speeds[i]) {
                first_done = i;
            }
        }
        counts[first_done]++;
    }
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        seconds = counts[i] > 0 ? fmax(seconds, (double)counts[i] / speeds[i]) : seconds;
    }
    return seconds;
}

/* Adopts the best division if it ends before `seconds`. */
static void divide_if_sooner(sched_partition *partition, double seconds)
{
    const sched_split_rule rule = partition->pool.split;
    double speeds[CLML_MAX_DEVICES] = {0};
    for (size_t i = 0; i < partition->count; i++) {
        const sched_worker *worker = &partition->workers[i];
        speeds[i] = rule == SCHED_SPLIT_EVEN       ? 1
                    : rule == SCHED_SPLIT_SHIFTING ? (double)(1 + (i + partition->timed_rounds) % 3)
                    : worker->is_out               ? 0
                                                   : sched_pool_speed(&partition->pool, i);
    }
    size_t counts[CLML_MAX_DEVICES] = {0};
    if (sched_apportion(speeds, partition->count, partition->tasks, counts) >= seconds) {
        return;
    }
    size_t first = 0;
    for (sched_worker *worker = partition->workers; worker < partition->workers + partition->count;
         worker++) {
        worker->first = first;
        worker->count = counts[worker->index];
        first += worker->count;
        if (rule == SCHED_SPLIT_SPEED && partition->tasks > 0 && worker->count == 0 &&
            !worker->is_out) {
            worker->is_out = true;
            rt_store_retire(partition->store, worker->index);
            sched_log_left_out(worker->scheduler.device);
        } else if (rule == SCHED_SPLIT_SPEED && partition->count > 1 && !worker->is_out) {
            log_message(rt_context_log(worker->scheduler.context), CLML_LOG_INFO,
                        "schedule: %s takes %zu of %zu tasks",
                        rt_device_name(worker->scheduler.device), worker->count, partition->tasks);
        }
    }
}

void sched_partition_divide(sched_partition *partition, size_t tasks)
{
    partition->tasks = tasks;
    divide_if_sooner(partition, INFINITY);
}

typedef struct round_job {
    const sched_partition *partition;
    sched_worker_fn *each;
    sched_round_fn *task;
    void *user;
    size_t count;
    const sched_worker *workers[CLML_MAX_DEVICES];
    double seconds[CLML_MAX_DEVICES];
} round_job;

/* Every other round runs its tasks in reverse, so it starts on data that is still on the device. */
static clml_status queue_work(const round_job *job, const sched_worker *worker, clml_error *error)
{
    if (job->each) {
        return job->each(worker, job->user, error);
    }
    for (size_t i = 0; i < worker->count; i++) {
        const size_t place = job->partition->rounds % 2 ? worker->count - 1 - i : i;
        TRY(job->task(worker, worker->first + place, job->user, error));
    }
    return CLML_OK;
}

static clml_status run_worker(size_t place, G_GNUC_UNUSED size_t thread, void *user,
                              clml_error *error)
{
    round_job *job = user;
    const sched_worker *worker = job->workers[place];
    const double start = rt_clock();
    clml_status status = queue_work(job, worker, error);
    if (job->count > 1 || status != CLML_OK) {
        status = rt_finish_or_abandon(worker->stream, status, error);
    }
    job->seconds[place] = rt_clock() - start;
    return status;
}

static clml_status run_job(round_job *job, clml_error *error)
{
    job->count = 0;
    for (size_t i = 0; i < job->partition->count; i++) {
        if (!job->partition->workers[i].is_out) {
            job->workers[job->count++] = &job->partition->workers[i];
        }
    }
    return parallel_try(job->count, job->count, run_worker, job, error);
}

clml_status sched_partition_each(sched_partition *partition, sched_worker_fn *run, void *user,
                                 clml_error *error)
{
    round_job job = {.partition = partition, .each = run, .user = user};
    return run_job(&job, error);
}

/* The division changes from the third round on: the pool ignores the first timing, and the second
 * alone may be noise. */
static void rebalance(sched_partition *partition, const round_job *job)
{
    double seconds = 0;
    for (size_t i = 0; i < job->count; i++) {
        const sched_worker *worker = job->workers[i];
        sched_pool_record(&partition->pool, worker->index, (double)worker->count, job->seconds[i]);
        seconds = fmax(seconds,
                       (double)worker->count / sched_pool_speed(&partition->pool, worker->index));
    }
    if (partition->timed_rounds > 2) {
        divide_if_sooner(partition, seconds * (1 - LEAST_REBALANCE_GAIN));
    }
}

clml_status sched_partition_round(sched_partition *partition, bool is_timed, sched_round_fn *run,
                                  void *user, clml_error *error)
{
    round_job job = {.partition = partition, .task = run, .user = user};
    TRY(run_job(&job, error));
    partition->rounds++;
    partition->timed_rounds += is_timed;
    if (is_timed && partition->pool.split == SCHED_SPLIT_SHIFTING) {
        divide_if_sooner(partition, INFINITY);
    } else if (is_timed && partition->pool.split == SCHED_SPLIT_SPEED && job.count > 1 &&
               partition->tasks > 0) {
        rebalance(partition, &job);
    }
    return CLML_OK;
}

clml_status sched_partition_finish(sched_partition *partition, clml_error *error)
{
    for (size_t i = 0; i < partition->count; i++) {
        TRY(rt_finish(partition->workers[i].stream, error));
    }
    return CLML_OK;
}
