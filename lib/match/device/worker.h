/* The matcher's kernels, stream and working buffers on one device, and the launches that search a
 * table of slabs. device.c uses them for the ranges of one pair, and whole_pairs.c for many pairs.
 */
#ifndef MATCH_DEVICE_WORKER_H
#define MATCH_DEVICE_WORKER_H

#include "match/backend.h"
#include "sched/sched.h"

enum {
    MATCH_DISTANCE_OPERATIONS = MATCH_BYTES / 4,
    /* For a cross-check, a block of rows leaves one word for each column. */
    MATCH_DISTANCES_PER_MINIMA_BYTE = MATCH_BLOCK / sizeof(uint32_t),
};

typedef struct match_worker {
    sched scheduler;
    rt_stream *stream;
    bool uses_tensors;
    sched_tiled search;
    sched_kernel merge;
    sched_kernel select;
    sched_kernel keys;
    size_t work_bytes; /* The limit for each of the buffers below, and for the tiles' scratch. */
    rt_buffer *slabs;
    rt_buffer *partial;
    rt_buffer *minima;
    rt_buffer *rows; /* A match_nearest for each row of the slabs' blocks. */
    rt_buffer *columns;
    rt_buffer *runs;
    rt_buffer *kept;
    rt_host_block host_runs;
    rt_host_block host_kept;
    match_launch launch; /* The one being planned or run. */
    match_slab table[MAX_BATCH_PAIRS];
} match_worker;

/* One side's descriptors and their keys, as a launch's arguments. */
typedef struct match_side {
    rt_arg bytes;
    rt_arg keys;
} match_side;

/* The worker starts as zeros, and needs match_worker_close even if this fails. */
clml_status match_worker_open(match_worker *worker, rt_device *device, clml_error *error);
void match_worker_release_buffers(match_worker *worker);
void match_worker_close(match_worker *worker);

/* Sets `work_bytes` from the free memory, to at most `most_bytes`. */
void match_worker_budget(match_worker *worker, size_t most_bytes);
/* Reserves all that a slab of this size may need, for a caller that then takes what is left. */
clml_status match_worker_reserve_most(match_worker *worker, pair_size size, bool cross_check,
                                      clml_error *error);

/* Starts an empty table. */
void match_worker_start(match_worker *worker, match_rules rules);
/* The two blocks are where the slab starts in each side's buffers. */
void match_worker_add_slab(match_worker *worker, size_t a_block, size_t b_block, pair_size size);
/* Queues the search of the table, which fills `rows` and, for a cross-check, `columns`. */
clml_status match_worker_search(match_worker *worker, match_side a, match_side b,
                                clml_error *error);

#endif
