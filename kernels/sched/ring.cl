/* Memory for two passes fused into one: along rows, then down columns.
 *
 * A group goes down SCHED_RING_COLUMNS columns, SCHED_RING_CHUNK rows at a time. It stages the
 * chunk with its halo, writes the first pass into a ring of recent rows, and reads the second pass
 * from the ring. So each row is read once, and the first pass never reaches global memory. */
#ifndef SCHED_RING_CL
#define SCHED_RING_CL

#include "sched/tile.cl"

#ifndef SCHED_RING_COLUMNS /* From sched_plan_ring(). */
#define SCHED_RING_COLUMNS 64
#define SCHED_RING_CHUNK 32
#define SCHED_RING_ROWS 64
#define SCHED_RING_PITCH 65
#define SCHED_RING_STAGED_PITCH 97
#define SCHED_RING_BYTES 29056
#endif

typedef SCHED_CACHED float *sched_ring;

SCHED_INLINE sched_ring sched_ring_start(SCHED_CACHED uint4 *argument)
{
    return (sched_ring)sched_tile_memory(argument, SCHED_RING_BYTES);
}

/* A row of the chunk, from the left end of its halo. */
SCHED_INLINE SCHED_CACHED float *sched_ring_staged(sched_ring ring, uint row)
{
    return ring + SCHED_RING_ROWS * SCHED_RING_PITCH + row * SCHED_RING_STAGED_PITCH;
}

/* Row numbers keep growing; the ring holds the last SCHED_RING_ROWS. */
SCHED_INLINE SCHED_CACHED float *sched_ring_row(sched_ring ring, uint row)
{
    return ring + row % SCHED_RING_ROWS * SCHED_RING_PITCH;
}

/* The row `offset` after `start`, which is a multiple of the plan's `block`. The ring wraps only
 * between blocks, so rows at constant offsets share most of their addresses. */
SCHED_INLINE SCHED_CACHED float *sched_ring_near(sched_ring ring, uint start, int offset, int block)
{
    return sched_ring_row(ring, start + (offset & -block)) +
           (offset & (block - 1)) * SCHED_RING_PITCH;
}

#endif
