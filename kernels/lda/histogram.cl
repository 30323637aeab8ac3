/* The histogram of counts on the device. See lib/lda/model/histogram.h. */
#ifndef LDA_HISTOGRAM_CL
#define LDA_HISTOGRAM_CL

#include "lda/layout.h"
#include "sched/queue.cl"

typedef struct histogram {
    uint width;
    global uint *table; /* `width` bins for each topic, and then for the words. */
    global sched_queue_header *large;
} histogram;

SCHED_INLINE void histogram_add(histogram t, uint topic, uint count)
{
    if (count < t.width) {
        atomic_inc(t.table + topic * t.width + count);
        return;
    }
    const uint place = sched_queue_push(t.large);
    if (place != SCHED_NO_TASK) {
        ((global lda_large_count *)sched_queue_items(t.large))[place] =
            (lda_large_count){topic, count};
    }
}

#endif
