/* What the dense and the sparse sampler share on OpenCL devices. Each one's struct starts with an
 * lda_device.
 *
 * A partition divides the shards of documents. Every worker has its own copy of the words' counts,
 * and after a step applies the summed changes of all shards and ranks to it. */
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

/* Some of the documents and words: at most one shard and one word_shard. */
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

/* How a sampler keeps its counts. */
typedef struct lda_counts_access {
    /* Declares them for reading, as the histogram kernel's last parameters, and gives their number.
     */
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
    bool fits_in_memory; /* Nothing will have to leave a device for lack of memory. */
    lda_worker workers[CLML_MAX_DEVICES];
};

/* For a zeroed device whose sampler has `sweep`, `read` and `destroy`. It needs lda_device_end even
 * if this fails. `bytes` bounds the device memory of all its data. */
clml_status lda_device_start(lda_device *device, clml_context *context, const lda_chain *chain,
                             sched_round step, double bytes, clml_error *error);
/* Waits for queued work. The sampler's own buffers and kernels go after it. */
void lda_device_end(lda_device *device);

/* What every worker has left, once the plain buffers are reserved. */
lda_shard_limits lda_device_shard_limits(const lda_device *device);
/* Whether no other device or rank has a share. */
bool lda_device_is_alone(const lda_device *device);
/* Of this rank, in the average step. */
size_t lda_step_slots(const lda_chain *chain);

/* Reserves a worker's plain buffer, and fills it with zeros. */
clml_status lda_device_zeros(const sched_worker *worker, rt_buffer **buffer, size_t bytes,
                             clml_error *error);

#endif
