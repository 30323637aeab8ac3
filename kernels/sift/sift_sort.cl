/* Puts the keypoints, which were queued in any order, into the order of the result. */
#include "sched/queue.cl"
#include "sift/layout.h"

typedef sift_keypoint sched_sort_item;

SCHED_INLINE float sched_sort_key(global const sift_keypoint *keypoint)
{
    return keypoint->x;
}

#define sched_sort_compare sift_compare_keypoints

#include "common/sort.cl"

SCHED_KERNEL void sift_sort(global sched_queue_header *keypoints, global sift_keypoint *spare,
                            uint2 range, global sched_grid_state *state)
{
    local uint shared[SCHED_GRID_LOCAL_WORDS];
    sched_sort(sched_queue_items(keypoints), spare, sched_queue_count(keypoints),
               sched_grid_start(range, state, shared));
}
