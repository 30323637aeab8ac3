/* Clusters the hits of a pass by rule 1 of lib/face/model/group.h. A team tests one hit against all
 * earlier ones. The result is a union-find forest in `parent`, with one tree for each cluster. */
#include "face/layout.h"
#include "sched/queue.cl"
#include "sched/team.cl"

SCHED_INLINE int4 box_of(global const face_pass_hit *hits, uint index)
{
    return *(global const int4 *)hits[index].box;
}

SCHED_INLINE bool is_within(int distance, int span)
{
    return max(distance, -distance) * FACE_SPAN_PER_REACH <= span;
}

/* Nearly all pairs fail at the first edge. */
SCHED_INLINE bool are_linked(int4 a, int4 b)
{
    const int4 d = a - b;
    const int span = min(a.z, b.z) + min(a.w, b.w);
    return is_within(d.x, span) && is_within(d.y, span) && is_within(d.x + d.z, span) &&
           is_within(d.y + d.w, span);
}

/* A lock-free union. Returns a member of the merged set whose index is at most min(a, b). The later
 * hit takes the earlier as its parent; if it already had a parent, that is merged next. */
SCHED_INLINE uint join(global face_pass_hit *hits, uint a, uint b)
{
    while (a != b) {
        const uint later = max(a, b);
        b = min(a, b);
        const uint parent = atomic_min(&hits[later].parent, b);
        a = parent == later ? b : parent;
    }
    return a;
}

/* Does nothing if there are more than `max_hits`. */
SCHED_KERNEL void face_link(global sched_queue_header *queue, uint max_hits)
{
    global face_pass_hit *hits = sched_queue_items(queue);
    const uint count = sched_queue_count(queue) <= max_hits ? sched_queue_count(queue) : 0;
    for (uint i = sched_task(); i < count; i += get_global_size(0) / SCHED_TEAM_ITEMS) {
        const int4 box = box_of(hits, i);
        uint earliest = i;
        for (uint j = sched_lane(); j < i; j += SCHED_TEAM_ITEMS) {
            if (are_linked(box, box_of(hits, j))) {
                earliest = join(hits, earliest, j);
            }
        }
    }
}
