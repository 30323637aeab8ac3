/* How often each count occurs, which is all that the likelihood and the fitting of priors need. */
#include "lda/layout.h"
#include "sched/queue.cl"
#include "sched/team.cl"

/* A task is a document or, after those, a word. `table` has `width` counts for each topic, and then
 * for the words. */
SCHED_KERNEL void lda_tally(lda_setup setup, global const lda_row *document_rows,
                            global const uint *document_entries, global const lda_row *word_rows,
                            global const uint2 *word_entries, uint width, global uint *table,
                            global sched_queue_header *large)
{
    const size_t task = sched_task();
    const bool is_word = task >= setup.documents;
    if (is_word && task - setup.documents >= setup.words) {
        return;
    }
    const lda_row row = is_word ? word_rows[task - setup.documents] : document_rows[task];
    for (size_t i = sched_lane(); i < row.used; i += SCHED_TEAM_ITEMS) {
        const uint entry = is_word ? word_entries[row.first + i].y
                                   : document_entries[(size_t)row.first * LDA_ROW_ALIGNMENT + i];
        const uint topic = is_word ? setup.topics : entry & ((1U << setup.topic_bits) - 1);
        const uint count = is_word ? entry : entry >> setup.topic_bits;
        if (count < width) {
            atomic_inc(table + topic * width + count);
            continue;
        }
        const uint place = sched_queue_push(large);
        if (place != SCHED_NO_TASK) {
            ((global lda_large_count *)sched_queue_items(large))[place] =
                (lda_large_count){topic, count};
        }
    }
}
