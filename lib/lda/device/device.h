/* The parts that the dense and the sparse device backends share. The struct of each starts with an
 * lda_device.
 *
 * A static partition divides the document shards among the device workers. Every worker has its own
 * copy of the word counts. After each step the changes of all shards and ranks are summed, and
 * every worker applies the sum to its copy. */
#ifndef LDA_DEVICE_DEVICE_H
#define LDA_DEVICE_DEVICE_H

#include "lda/device/sharding.h"
#include "sched/multi/partition.h"
#include "sched/queue.h"

typedef struct lda_worker {
    rt_buffer *alpha;
    sched_kernel histogram;
    rt_buffer *histogram_table;
    sched_queue large_counts;
} lda_worker;

/* The rows that a launch works on: a document shard, a word shard, or both. */
typedef struct lda_shard_pair {
    size_t shard;
    bool has_documents;
    size_t word_shard;
    bool has_words;
} lda_shard_pair;

enum {
    LDA_MAX_COUNT_ARGS = 4
};

typedef struct lda_device lda_device;

/* Lets the shared code read the counts of either sampler. */
typedef struct lda_counts_access {
    /* Fills the histogram kernel's last arguments with the counts, and returns their number. */
    size_t (*declare)(const lda_device *device, size_t worker, lda_shard_pair rows, rt_arg *args);
    clml_status (*histogram_on_host)(lda_device *device, size_t worker, lda_shard_pair rows,
                                     lda_histogram *histogram, clml_error *error);
} lda_counts_access;

struct lda_device {
    lda_backend backend;
    const lda_chain *chain;
    lda_counts_access counts;
    lda_setup setup;
    sched_partition partition;
    const lda_sharding *sharding;
    sched_cost step_cost;
    bool fits_in_memory; /* No buffer will be evicted from a device. */
    lda_worker workers[CLML_MAX_DEVICES];
};

/* Takes a zeroed device whose backend has `sweep`, `read_assignments` and `destroy` set. `bytes` is
 * an upper bound on the device memory of its data. Call lda_device_end even if this fails. */
clml_status lda_device_start(lda_device *device, clml_context *context, const lda_chain *chain,
                             sched_round step, double bytes, clml_error *error);
/* Waits for queued work. Release the backend's own buffers and kernels afterwards. */
void lda_device_end(lda_device *device);

/* The limits that hold on every worker, given the buffers reserved so far. */
lda_shard_limits lda_device_shard_limits(const lda_device *device);
/* Whether one device on one rank does all the work. */
bool lda_device_is_alone(const lda_device *device);
/* This rank's slots in the average step. */
size_t lda_step_slots(const lda_chain *chain);

/* Reserves a worker's plain buffer, and fills it with zeros. */
clml_status lda_device_zeros(const sched_worker *worker, rt_buffer **buffer, size_t bytes,
                             clml_error *error);

#endif
