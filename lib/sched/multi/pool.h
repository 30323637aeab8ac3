/* The device pool: which of a context's devices are worth using, and how fast each one is.
 *
 * Both ways of dividing work between devices use it. partition.h is for equal tasks whose data
 * stays on a device, as in training. dispatch.h is for independent items, such as images. */
#ifndef SCHED_MULTI_POOL_H
#define SCHED_MULTI_POOL_H

#include "sched/sched.h"

/* The cost of one round: the work that the devices do between two exchanges. */
typedef struct sched_round_cost {
    sched_cost work;
    double exchanged_bytes; /* What each device sends or receives, if there are several. */
} sched_round_cost;

/* Stands for a batch so long that no overhead counts. Images need no exchange. */
extern const sched_round_cost SCHED_IMAGE_BATCH;

typedef struct sched_device {
    clml_context *context; /* Has this device alone. */
    sched scheduler;       /* Zeroed for the C reference. */
    double predicted;      /* Rounds a second, by the cost model. */
    double measured;       /* Work a second, in the unit of sched_pool_record; 0 until timed. */
    uint64_t timings;
} sched_device;

typedef struct sched_pool {
    size_t count;                           /* At least 1. The C reference counts as a device. */
    sched_device devices[CLML_MAX_DEVICES]; /* Fastest first. Those left out follow `count`. */
    sched_split_rule split;
} sched_pool;

/* Sorts the devices by the cost model, and keeps those that shorten the round enough. Irregular
 * kernels branch and gather, which leaves most of a CPU's vector lanes idle. */
clml_status sched_pool_init(sched_pool *pool, clml_context *context, const char *module,
                            sched_round_cost round, bool is_irregular, clml_error *error);
void sched_pool_log_left_out(const sched_pool *pool);

/* Records that a device did `work` in `seconds`. All work of one pool must have the same unit. */
void sched_pool_record(sched_pool *pool, size_t device, double work, double seconds);
/* A device's speed, measured if possible. Only the ratios between devices have a meaning. */
double sched_pool_speed(const sched_pool *pool, size_t device);

#endif
