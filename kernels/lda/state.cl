/* The buffers that the phases of a step share. */
#ifndef LDA_STATE_CL
#define LDA_STATE_CL

#include "lda/layout.h"
#include "sched/queue.cl"
#include "sched/team.cl"

typedef struct state {
    lda_setup setup;
    global const uint *offsets; /* Each document's first token, and the end. */
    global const lda_slot *slots;
    global const lda_piece *pieces;
    global const float *alpha;
    global ushort *assignments;
    global ushort *counted; /* Each token's topic as its document's row has it. */
    global ushort2 *moves;  /* For each slot of the step: its topic before and after. */
    global lda_row *document_rows;
    global uint4 *document_entries;
    global lda_row *word_rows;
    global uint2 *word_entries;
    global uint *topic_tokens;
    global float4 *topics;  /* lda_topic, typed so that it is one load. */
    global long *bare_phi;  /* For a word with no count in the topic. */
    global long *smoothing; /* The weights of the topics before each, and of all. */
    SCHED_CACHED uchar *memory;
    local long *scratch; /* SCHED_SUM_SCRATCH_LONGS */
} state;

SCHED_INLINE lda_topic topic_at(const state *s, uint k)
{
    const float4 fields = s->topics[k];
    return (lda_topic){fields.x, fields.y, fields.z, fields.w};
}

/* The work-item's share of `count` things, as a range: its first, and the end. */
SCHED_INLINE uint2 own_range(uint count)
{
    const uint each = sched_div_up(count, SCHED_GROUP_ITEMS);
    return min((uint2)(sched_item(), sched_item() + 1) * each, (uint2)count);
}

#endif
