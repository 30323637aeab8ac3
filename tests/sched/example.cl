/* The example of docs/internals.md: every pair of a point and a site within reach of it.
 */
#include "sched/queue.cl"
#include "sched/team.cl"

SCHED_KERNEL void find_pairs(global const int2 *points, uint point_count, global const int2 *sites,
                             uint site_count, int reach, global sched_queue_header *pairs,
                             uint tile_bytes, SCHED_CACHED uint4 *tile)
{
    SCHED_CACHED int2 *cached = (SCHED_CACHED int2 *)sched_tile_memory(tile, tile_bytes);
    SCHED_FOR_EACH (i, site_count) {
        cached[i] = sites[i];
    }
    sched_barrier();
    const uint point = sched_task();
    for (uint i = sched_lane(); point < point_count && i < site_count; i += SCHED_TEAM_ITEMS) {
        const int2 d = points[point] - cached[i];
        const bool is_near = d.x * d.x + d.y * d.y <= reach * reach;
        const uint place = is_near ? sched_queue_push(pairs) : SCHED_NO_TASK;
        if (place != SCHED_NO_TASK) {
            ((global uint2 *)sched_queue_items(pairs))[place] = (uint2)(point, i);
        }
    }
}
