#include "sched/multi/partition.h"

#include <math.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/sizes.h"

/* Kernels reach about this part of the cost model's ceilings. */
static const double EFFICIENCY = 0.25;
/* Sums pass through one thread of the host, and each round starts and joins threads. */
static const double HOST_BYTES_PER_SECOND = 2e9;
static const double ROUND_SECONDS = 2e-4;
/* A device, or a new division, must save this part of the time. */
static const double LEAST_GAIN = 0.1;
/* Other load only ever slows a round. So a speed is the best lately seen, and fades by this. */
static const double SPEED_KEPT = 0.9;

static sched_split_rule split_rule(const sched_partition *partition)
{
    return partition->workers[0].scheduler.split;
}

/* By falling speed, in rounds a second. */
static clml_status list_workers(sched_partition *partition, clml_context *context,
                                const char *module, sched_cost work, clml_error *error)
{
    for (rt_device *device; (device = rt_context_device_at(context, partition->count));
         partition->count++) {
        sched_worker added = {0};
        TRY(sched_init_on(&added.scheduler, device, module, error));
        const sched_model *model = &added.scheduler.model;
        added.speed = EFFICIENCY / fmax(sched_model_seconds(model, work), 1e-12);
        sched_worker *place = &partition->workers[partition->count];
        for (; place > partition->workers && place[-1].speed < added.speed; place--) {
            *place = place[-1];
        }
        *place = added;
    }
    return CLML_OK;
}

static size_t count_worthwhile(const sched_partition *partition, double exchanged_bytes)
{
    if (split_rule(partition) != SCHED_SPLIT_SPEED) {
        return partition->count;
    }
    size_t best = 1;
    double speed = partition->workers[0].speed;
    double best_seconds = 1 / speed;
    for (size_t count = 2; count <= partition->count; count++) {
        speed += partition->workers[count - 1].speed;
        const double seconds =
            1 / speed + ROUND_SECONDS + (double)count * exchanged_bytes / HOST_BYTES_PER_SECOND;
        if (seconds < best_seconds * (1 - LEAST_GAIN)) {
            best = count;
            best_seconds = seconds;
        }
    }
    return best;
}

clml_status sched_partition_start(sched_partition *partition, clml_context *context,
                                  const char *module, sched_round round, clml_error *error)
{
    *partition = (sched_partition){0};
    TRY(list_workers(partition, context, module, round.work, error));
    for (const size_t kept = count_worthwhile(partition, round.exchanged_bytes);
         partition->count > kept;) {
        sched_log_left_out(partition->workers[--partition->count].scheduler.device);
    }
    rt_stream *streams[CLML_MAX_DEVICES];
    for (size_t i = 0; i < partition->count; i++) {
        sched_worker *worker = &partition->workers[i];
        worker->index = i;
        TRY(rt_stream_create(worker->scheduler.device, &worker->stream, error));
        streams[i] = worker->stream;
    }
    return rt_store_create(streams, partition->count, &partition->store, error);
}

clml_status sched_partition_size(clml_context *context, const char *module, sched_round round,
                                 size_t *count, clml_error *error)
{
    sched_partition partition = {0};
    TRY(list_workers(&partition, context, module, round.work, error));
    *count = count_worthwhile(&partition, round.exchanged_bytes);
    return CLML_OK;
}

void sched_partition_end(sched_partition *partition)
{
    rt_store_destroy(partition->store);
    for (size_t i = 0; i < partition->count; i++) {
        rt_stream_destroy(partition->workers[i].stream);
    }
}

double sched_share_out(const double *speeds, size_t count, size_t tasks, size_t *shares)
{
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += speeds[i];
    }
    size_t left = tasks;
    for (size_t i = 0; i < count; i++) {
        shares[i] = size_min((size_t)((double)tasks * speeds[i] / total), left);
        left -= shares[i];
    }
    for (; left > 0; left--) {
        size_t first_done = 0;
        for (size_t i = 1; i < count; i++) {
            if ((double)(shares[i] + 1) * speeds[first_done] <
                (double)(shares[first_done] + 1) * speeds[i]) {
                first_done = i;
            }
        }
        shares[first_done]++;
    }
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        seconds = shares[i] > 0 ? fmax(seconds, (double)shares[i] / speeds[i]) : seconds;
    }
    return seconds;
}

/* Adopts the best division if it ends before `seconds`. */
static void divide_if_sooner(sched_partition *partition, double seconds)
{
    const sched_split_rule rule = split_rule(partition);
    double speeds[CLML_MAX_DEVICES] = {0};
    for (size_t i = 0; i < partition->count; i++) {
        const sched_worker *worker = &partition->workers[i];
        speeds[i] = rule == SCHED_SPLIT_EVEN       ? 1
                    : rule == SCHED_SPLIT_SHIFTING ? (double)(1 + (i + partition->timed_rounds) % 3)
                    : worker->is_out               ? 0
                                                   : worker->speed;
    }
    size_t shares[CLML_MAX_DEVICES] = {0};
    if (sched_share_out(speeds, partition->count, partition->tasks, shares) >= seconds) {
        return;
    }
    size_t first = 0;
    for (sched_worker *worker = partition->workers; worker < partition->workers + partition->count;
         worker++) {
        worker->first = first;
        worker->count = shares[worker->index];
        first += worker->count;
        if (rule == SCHED_SPLIT_SPEED && partition->tasks > 0 && worker->count == 0 &&
            !worker->is_out) {
            worker->is_out = true;
            rt_store_retire(partition->store, worker->index);
            sched_log_left_out(worker->scheduler.device);
        } else if (rule == SCHED_SPLIT_SPEED && partition->count > 1 && !worker->is_out) {
            log_message(rt_context_log(worker->scheduler.context), CLML_LOG_INFO,
                        "schedule: %s takes %zu of %zu shards",
                        rt_device_name(worker->scheduler.device), worker->count, partition->tasks);
        }
    }
}

void sched_partition_divide(sched_partition *partition, size_t tasks)
{
    partition->tasks = tasks;
    divide_if_sooner(partition, INFINITY);
}

typedef struct outcome {
    clml_status status;
    clml_error error;
    double seconds;
} outcome;

typedef struct round_job {
    const sched_partition *partition;
    sched_worker_fn *each;
    sched_task_fn *task;
    void *user;
    size_t count;
    const sched_worker *workers[CLML_MAX_DEVICES];
    outcome outcomes[CLML_MAX_DEVICES];
} round_job;

/* Rounds go up and down in turn, so that one starts on the data that the last left on a device. */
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

static void run_worker(size_t place, size_t thread, void *shared)
{
    (void)thread;
    round_job *job = shared;
    const sched_worker *worker = job->workers[place];
    outcome *result = &job->outcomes[place];
    const double start = rt_clock();
    result->status = queue_work(job, worker, &result->error);
    if (job->count > 1 || result->status != CLML_OK) {
        result->status = rt_conclude(worker->stream, result->status, &result->error);
    }
    result->seconds = rt_clock() - start;
}

static clml_status run_job(round_job *job, clml_error *error)
{
    job->count = 0;
    for (size_t i = 0; i < job->partition->count; i++) {
        if (!job->partition->workers[i].is_out) {
            job->workers[job->count++] = &job->partition->workers[i];
        }
    }
    parallel_for(job->count, job->count, run_worker, job);
    for (const outcome *result = job->outcomes; result < job->outcomes + job->count; result++) {
        if (result->status != CLML_OK) {
            return FAIL(error, result->status, "%s", result->error.message);
        }
    }
    return CLML_OK;
}

clml_status sched_partition_each(sched_partition *partition, sched_worker_fn *run, void *user,
                                 clml_error *error)
{
    round_job job = {.partition = partition, .each = run, .user = user};
    return run_job(&job, error);
}

clml_status sched_partition_round(sched_partition *partition, sched_task_fn *run, void *user,
                                  clml_error *error)
{
    round_job job = {.partition = partition, .task = run, .user = user};
    TRY(run_job(&job, error));
    partition->rounds++;
    return CLML_OK;
}

/* The first round compiles and uploads, so the speeds start with the second and count from the
 * third. */
static void learn(sched_partition *partition, const round_job *job)
{
    double seconds = 0;
    for (size_t i = 0; i < job->count; i++) {
        sched_worker *worker = &partition->workers[job->workers[i]->index];
        const double seen = (double)worker->count / fmax(job->outcomes[i].seconds, 1e-9);
        worker->speed = partition->timed_rounds > 2 ? fmax(seen, worker->speed * SPEED_KEPT) : seen;
        seconds = fmax(seconds, (double)worker->count / worker->speed);
    }
    if (partition->timed_rounds > 2) {
        divide_if_sooner(partition, seconds * (1 - LEAST_GAIN));
    }
}

clml_status sched_partition_timed_round(sched_partition *partition, sched_task_fn *run, void *user,
                                        clml_error *error)
{
    round_job job = {.partition = partition, .task = run, .user = user};
    TRY(run_job(&job, error));
    partition->rounds++;
    partition->timed_rounds++;
    if (split_rule(partition) == SCHED_SPLIT_SHIFTING) {
        divide_if_sooner(partition, INFINITY);
    } else if (split_rule(partition) == SCHED_SPLIT_SPEED && job.count > 1 &&
               partition->tasks > 0) {
        learn(partition, &job);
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
