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
#define ENTRIES_AT_ONCE (SPARSE_SLICE == 1 ? 1 : TENSOR_LANES == 1 ? 8 : 4)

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
    for (int left = (int)segment.length; left > 0; left -= ENTRIES_AT_ONCE) {
        sched_prefetch(dense + indices[SPARSE_PREFETCH_ENTRIES] * pitch,
                       ITEM_COLUMNS == 1 ? 1 : ITEM_COLUMNS * sizeof(real));
#pragma unroll
        for (uint v = 0; v < SPARSE_VECTORS; v++) {
            vreal products[ENTRIES_AT_ONCE];
#pragma unroll
            for (int k = 0; k < ENTRIES_AT_ONCE; k++) {
                /* Steps past the end read the last entry again, which takes no branch. */
                const int at = k == 0 ? 0 : min(k, left - 1) * SPARSE_SLICE;
                products[k] = values[at] * LOAD(dense + indices[at] * pitch + v * TENSOR_LANES);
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

/* The queue yields every task once for each block of columns. Neighbouring work-items take
 * neighbouring columns of a segment, and then neighbouring segments. */
SCHED_KERNEL void sparse_multiply(global sched_queue_header *queue, uint task_count,
                                  global const sparse_task *restrict tasks,
                                  global const sparse_segment *restrict segments,
                                  global const uint *restrict indices,
                                  global const real *restrict values, sparse_columns columns,
                                  global const real *restrict dense, global real *result,
                                  global real *partials)
{
    local uint ticket;
    for (uint taken; (taken = sched_queue_pop(queue, 1, &ticket)) != SCHED_NO_TASK;) {
        const sparse_task task = tasks[taken % task_count];
        const ulong first_column = (ulong)(taken / task_count) * SPARSE_BLOCK_COLUMNS;
        const uint width = min(columns.count - first_column, (ulong)SPARSE_BLOCK_COLUMNS);
        const uint team = SPARSE_SINGLE ? 1 : sched_div_up(width, ITEM_COLUMNS);
        SCHED_FOR_EACH (i, (task.end_segment - task.first_segment) * team) {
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
