/* Puts the keypoints, which were queued in any order, into the order of the result. */
#include "sched/queue.cl"
#include "sift/layout.h"

typedef sift_keypoint sched_sort_item;

SCHED_INLINE int sched_sort_compare(global const sift_keypoint *a, const sift_keypoint *b)
{
    return a->x != b->x ? (a->x < b->x ? -1 : 1) : sift_compare_keypoints(*a, *b);
}

#include "common/sort.cl"

SCHED_KERNEL void sift_sort(global sched_queue_header *keypoints, global sift_keypoint *spare,
                            uint2 range, global sched_grid_state *state)
{
    local uint shared[SCHED_GRID_LOCAL_WORDS];
    sched_sort(sched_queue_items(keypoints), spare, sched_queue_count(keypoints),
               sched_grid_start(range, state, shared));
}
