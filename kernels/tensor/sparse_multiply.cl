/* A sparse matrix times a dense one. It is written by hand because its indices depend on data and
 * its rows differ in length, which a ranged inner product cannot express.
 *
 * One work-item adds up a whole segment in order, so no sum depends on who takes a task. */
#include "sched/prefetch.cl"
#include "sched/queue.cl"
#include "tensor/lanes.cl"
#include "tensor/sparse_layout.h"

#ifndef SPARSE_REAL
#define SPARSE_REAL float
#define SPARSE_SLICE 32  /* Segments that are interleaved. */
#define SPARSE_VECTORS 1 /* A work-item takes so many times TENSOR_LANES columns. */
#define SPARSE_ALIGNED 1 /* Every vector lies at a multiple of its size. */
#define SPARSE_SINGLE 0  /* The dense factor has one column. */
#endif

#define ITEM_COLUMNS (SPARSE_VECTORS * TENSOR_LANES)
/* A GPU hides the latency of memory by starting the loads of several entries at once. */
#define ENTRIES_AT_ONCE (SPARSE_SLICE == 1 ? 1 : 4)
/* A CPU's own prefetcher falls behind the matrix while the reads of the dense factor miss. */
#define PREFETCH_STREAM_ENTRIES 512

typedef SPARSE_REAL real;
typedef WITH_LANES(SPARSE_REAL) vreal;

#if SPARSE_ALIGNED
#define LOAD(from) (*(global const vreal *)(from))
#define STORE(value, to) (*(global vreal *)(to) = (value))
#else
#define LOAD load_lanes
#define STORE store_lanes
#endif

SCHED_INLINE void multiply_segment(sparse_segment segment, global const uint *restrict indices,
                                   global const real *restrict values,
                                   global const real *restrict dense, ulong pitch,
                                   global real *restrict to)
{
    vreal sums[SPARSE_VECTORS] = {0};
    indices += segment.first;
    values += segment.first;
    sched_prefetch(indices + PREFETCH_STREAM_ENTRIES, SCHED_CACHE_LINE_BYTES + 1);
    sched_prefetch(values + PREFETCH_STREAM_ENTRIES, SCHED_CACHE_LINE_BYTES + 1);
    for (int left = (int)segment.length; left > 0; left -= ENTRIES_AT_ONCE) {
        if (ITEM_COLUMNS > 1) {
            sched_prefetch(dense + indices[SPARSE_PREFETCH_ENTRIES] * pitch,
                           ITEM_COLUMNS * sizeof(real));
        }
#pragma unroll
        for (uint v = 0; v < SPARSE_VECTORS; v++) {
            vreal products[ENTRIES_AT_ONCE];
#pragma unroll
            for (int k = 0; k < ENTRIES_AT_ONCE; k++) {
                /* Steps past the end take no branch. They read the last entry again, and the first
                 * row of the dense factor, which a warp's work-items get in one load. */
                const int at = k == 0 ? 0 : min(k, left - 1) * SPARSE_SLICE;
                const uint index = indices[at];
                const uint row = k < left ? index : 0;
                products[k] = values[at] * LOAD(dense + row * pitch + v * TENSOR_LANES);
            }
#pragma unroll
            for (int k = 0; k < ENTRIES_AT_ONCE; k++) {
                sums[v] += k < left ? products[k] : (vreal)0;
            }
        }
        indices += ENTRIES_AT_ONCE * SPARSE_SLICE;
        values += ENTRIES_AT_ONCE * SPARSE_SLICE;
    }
#pragma unroll
    for (uint v = 0; v < SPARSE_VECTORS; v++) {
        STORE(sums[v], to + v * TENSOR_LANES);
    }
}

/* The numbers of the next tasks for this group, if any. */
SCHED_INLINE uint2 next_run(global sched_queue_header *queue, local uint *ticket, bool is_first)
{
    if (SPARSE_SLICE > 1) {
        return (uint2)(get_group_id(0), get_group_id(0) + is_first);
    }
    const uint count = sched_queue_count(queue);
    return sched_claim_chunk(&queue->popped, count, sched_chunk_size(count), ticket);
}

/* Every task is done once for each block of columns, by `parts` groups. Neighbouring work-items
 * take neighbouring columns of a segment, and then neighbouring segments.
 *
 * A CPU's groups claim runs of tasks from a queue. A GPU has a group for each part, which it starts
 * in order as others end. That balances as well, and saves clearing the queue before each launch.
 */
SCHED_KERNEL void sparse_multiply(uint task_count, uint parts,
                                  global const sparse_task *restrict tasks,
                                  global const sparse_segment *restrict segments,
                                  global const uint *restrict indices,
                                  global const real *restrict values, sparse_columns columns,
                                  global const real *restrict dense, global real *result,
                                  global real *partials, global sched_queue_header *queue)
{
    local uint ticket;
    for (uint2 run = next_run(queue, &ticket, true); run.x < run.y;
         run = run.x + 1 < run.y ? (uint2)(run.x + 1, run.y) : next_run(queue, &ticket, false)) {
        const sparse_task task = tasks[run.x / parts % task_count];
        const ulong first_column = (ulong)(run.x / parts / task_count) * SPARSE_BLOCK_COLUMNS;
        const uint width = min(columns.count - first_column, (ulong)SPARSE_BLOCK_COLUMNS);
        const uint team = SPARSE_SINGLE ? 1 : sched_div_up(width, ITEM_COLUMNS);
        for (uint i = run.x % parts * SCHED_GROUP_ITEMS + sched_item();
             i < (task.end_segment - task.first_segment) * team; i += parts * SCHED_GROUP_ITEMS) {
            const sparse_segment segment = segments[task.first_segment + i / team];
            /* The last vectors overlap those before them, and give the same values. */
            const ulong column =
                min(first_column + i % team * ITEM_COLUMNS, columns.count - ITEM_COLUMNS);
            global real *to =
                segment.target & SPARSE_PARTIAL
                    ? partials + (segment.target - SPARSE_PARTIAL) * columns.count
                    : result + columns.result_offset + segment.target * columns.result_pitch;
            multiply_segment(segment, indices, values, dense + columns.dense_offset + column,
                             SPARSE_SINGLE ? 1 : columns.dense_pitch, to + column);
        }
    }
}
