/* Static partition: rounds of equal tasks are divided between the devices of a pool, in proportion
 * to their speed. Each task's data stays on its device, as in training or SIFT's tiles.
 *
 * Each device gets a range of the tasks and a thread. It keeps its range from round to round unless
 * another division is clearly faster, since the tasks' shared buffers have to follow. */
#ifndef SCHED_MULTI_PARTITION_H
#define SCHED_MULTI_PARTITION_H

#include "runtime/shared.h"
#include "sched/multi/pool.h"

enum {
    /* With several devices, this many tasks for each let the division follow their speeds. */
    SCHED_TASKS_PER_WORKER = 4
};

typedef struct sched_worker {
    size_t index; /* In the partition. */
    sched scheduler;
    rt_stream *stream;
    size_t first; /* Its tasks. */
    size_t count;
    bool is_out; /* Timing showed that it would only slow the others. It gets no more work. */
} sched_worker;

typedef struct sched_partition {
    sched_pool pool;
    size_t count; /* As the pool's. */
    sched_worker workers[CLML_MAX_DEVICES];
    rt_store *store; /* For the workers' streams. */
    size_t tasks;
    uint64_t rounds;
    uint64_t timed_rounds;
} sched_partition;

/* Makes a worker for each device of the pool that suits such a round.
 * `partition` needs sched_partition_end even if this fails. */
clml_status sched_partition_start(sched_partition *partition, clml_context *context,
                                  const char *module, sched_round_cost round, clml_error *error);
/* Waits for queued work, and ends the store and the streams. Accepts a zeroed partition. */
void sched_partition_end(sched_partition *partition);

/* Sets the number of tasks in a round, and divides them. */
void sched_partition_divide(sched_partition *partition, size_t tasks);

/* These queue work on the worker's stream. They run on several threads at once. */
typedef clml_status sched_worker_fn(const sched_worker *worker, void *user, clml_error *error);
typedef clml_status sched_round_fn(const sched_worker *worker, size_t task, void *user,
                                   clml_error *error);

/* The two calls below return with the first failure. A worker that is alone is not waited for, so
 * that its queue stays full; sched_partition_finish does that. */

/* Runs something once on each worker that is not out. */
clml_status sched_partition_each(sched_partition *partition, sched_worker_fn *run, void *user,
                                 clml_error *error);
/* Runs every task, in no fixed order. The times of timed rounds set the later division. */
clml_status sched_partition_round(sched_partition *partition, bool is_timed, sched_round_fn *run,
                                  void *user, clml_error *error);
clml_status sched_partition_finish(sched_partition *partition, clml_error *error);

/* Sets how many tasks each device gets so that all end soonest, and gives that time. */
double sched_apportion(const double *speeds, size_t count, size_t tasks, size_t *counts);

#endif
