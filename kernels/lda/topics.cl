/* The per-topic tables that each step of the sparse sampler starts with, and the helpers that its
 * kernels share. */
#ifndef LDA_TOPICS_CL
#define LDA_TOPICS_CL

#include "lda/layout.h"
#include "sched/prefetch.cl"
#include "sched/team.cl"

/* The table holds lda_topic values as float4, so that each is one load. */
SCHED_INLINE lda_topic topic_at(global const float4 *topics, uint k)
{
    const float4 fields = topics[k];
    return (lda_topic){fields.x, fields.y, fields.z, fields.w};
}

SCHED_INLINE void fetch_next_word(global const lda_segment *segments, uint count, uint segment,
                                  global const lda_row *rows, global const uint2 *entries)
{
    if (segment + 1 < count) {
        const lda_row row = rows[segments[segment + 1].word];
        sched_prefetch(entries + row.first, row.used * sizeof(uint2));
    }
}

/* Runs as one work-group. `zero_phi` is the phi of a word with no tokens in the topic. `smoothing`
 * gets the exclusive prefix sums of the smoothing weights, and then their total. */
SCHED_KERNEL void lda_topics(lda_setup setup, global const float *alpha,
                             global const uint *topic_tokens, global float4 *topics,
                             global float *zero_phi, global long *smoothing)
{
    local long scratch[SCHED_SUM_SCRATCH_LONGS];
    const uint2 range = sched_item_range(setup.topics);
    long own = 0;
    for (uint k = range.x; k < range.y; k++) {
        const lda_topic topic = lda_topic_of(setup.scales, alpha[k], topic_tokens[k]);
        topics[k] = (float4)(topic.alpha, topic.inverse, topic.inverse_less, topic.word_gain);
        zero_phi[k] = lda_phi(setup.scales, topic, 0);
        own += lda_smoothing_weight(setup.scales, topic);
    }
    const long2 scanned = sched_group_scan(own, scratch);
    long before = scanned.x;
    for (uint k = range.x; k < range.y; k++) {
        smoothing[k] = before;
        before += lda_smoothing_weight(setup.scales, topic_at(topics, k));
    }
    if (sched_item() == 0) {
        smoothing[setup.topics] = scanned.y;
    }
}

#endif
