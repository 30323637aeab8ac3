/* For tiled images: copies a window of a base plane in, and the downsampled next base out. */
#include "sched/tile.cl"
#include "sift/layout.h"

/* A group takes a row. */
SCHED_KERNEL void sift_copy(sift_copy_job job, global const float *restrict source,
                            global float *restrict target)
{
    const size_t row = get_group_id(0);
    global const float *from = source + job.source.offset + row * job.step * job.source.pitch;
    global float *to = target + job.target.offset + row * job.target.pitch;
    SCHED_FOR_EACH (x, (uint)job.columns) {
        to[x] = from[(size_t)min((int)x, job.target.width - 1) * job.step];
    }
}
