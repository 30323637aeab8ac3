/* The Gibbs sampler on rows of non-zero counts. A step is lda_topics, lda_sample and lda_update. */
#include "lda/histogram.cl"
#include "lda/sample.cl"
#include "lda/update.cl"

/* The tasks are the documents, and then the words. */
SCHED_KERNEL void lda_sparse_histogram(lda_setup setup, uint width, global uint *table,
                                       global sched_queue_header *large, uint documents, uint words,
                                       global const lda_row *document_rows,
                                       global const uint *document_entries,
                                       global const lda_row *word_rows,
                                       global const uint2 *word_entries)
{
    const histogram t = {width, table, large};
    for (uint d = get_group_id(0); d < documents; d += get_num_groups(0)) {
        const lda_row row = document_rows[d];
        SCHED_FOR_EACH (i, row.used) {
            const uint entry = document_entries[(size_t)row.first * LDA_ROW_ALIGNMENT + i];
            histogram_add(t, entry & ((1U << setup.topic_bits) - 1), entry >> setup.topic_bits);
        }
    }
    for (uint w = get_group_id(0); w < words; w += get_num_groups(0)) {
        const lda_row row = word_rows[w];
        SCHED_FOR_EACH (i, row.used) {
            histogram_add(t, setup.topics, word_entries[row.first + i].y);
        }
    }
}
