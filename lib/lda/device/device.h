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

/* The functions in which the dense and the sparse sampler differ. `user` is the lda_device. */
typedef struct lda_sampler_ops {
    sched_worker_fn *prepare_worker;
    /* The three parts of a step. The first may be NULL. The second runs for each document shard,
     * and adds to `changes`. The third applies their sum to the worker's word counts. */
    sched_worker_fn *start_step;
    sched_round_fn *step_shard;
    sched_worker_fn *apply_changes;
    /* Fills the histogram kernel's last arguments with the counts, and returns their number. */
    size_t (*declare_counts)(const lda_device *device, size_t worker, lda_shard_pair rows,
                             rt_arg *args);
    /* Adds the same counts, which the host has mapped. */
    clml_status (*histogram_on_host)(const lda_device *device, void *const *counts,
                                     size_t documents, size_t words, lda_histogram *histogram,
                                     clml_error *error);
} lda_sampler_ops;

struct lda_device {
    lda_backend backend;
    const lda_chain *chain;
    const lda_sampler_ops *ops;
    lda_setup setup;
    sched_partition partition;
    const lda_sharding *sharding;
    sched_cost step_cost;
    bool fits_in_memory; /* No buffer will be evicted from a device. */
    bool is_direct;  /* Moves update the word counts in place, so there are no changes to sum. */
    bool is_loading; /* Steps draw nothing: they count each token as a move from no topic. */
    uint32_t step;
    rt_shared *changes; /* To the word counts, in the current step. */
    lda_worker workers[CLML_MAX_DEVICES];
};

/* Takes a zeroed device with `ops`, `sharding`, `read_assignments` and `destroy` set. `bytes` is an
 * upper bound on the device memory of its data. Call lda_device_end even if this fails. */
clml_status lda_device_start(lda_device *device, clml_context *context, const lda_chain *chain,
                             sched_round_cost step, double bytes, clml_error *error);
/* Divides the shards among the workers, and builds the counts from the initial assignments. */
clml_status lda_device_load(lda_device *device, clml_error *error);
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
