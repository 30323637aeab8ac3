/* What the search for extrema shares with their refinement. */
#ifndef SIFT_CANDIDATE_CL
#define SIFT_CANDIDATE_CL

#include "sched/queue.cl"
#include "sched/team.cl"
#include "sift/pyramid.cl"

#ifndef LAYERS
#define LAYERS 3
#endif
#define PLANES (LAYERS + 3)

SCHED_INLINE void push_candidate(sift_candidate c, global sched_queue_header *queue)
{
    const uint place = sched_queue_push(queue);
    if (place != SCHED_NO_TASK) {
        ((global sift_candidate *)sched_queue_items(queue))[place] = c;
    }
}

#endif
