/* Updates sparse rows of counts. A group accumulates a row's moves and its old entries in a dense
 * array, marks the topics that it touches, and reads the marked ones back in order. That leaves the
 * array zeroed, so a row's cost depends on its entries and moves, not on the number of topics. */
#ifndef LDA_UPDATE_CL
#define LDA_UPDATE_CL

#include "lda/topics.cl"
#include "sched/queue.cl"

typedef struct updater {
    uint topics;
    SCHED_CACHED uint *counts;
    SCHED_CACHED uint
        *total_changes; /* The change in each topic's total, over the group's words. */
    SCHED_CACHED uint *marks;
    SCHED_CACHED uint *summary; /* Follows the marks. */
    local long *scratch;
} updater;

/* A row's storage: `pairs` for a word, or `packed` for a document. The other is NULL. */
typedef struct row_entries {
    global uint2 *pairs;
    global uint *packed;
    uint topic_bits;
} row_entries;

/* Collective. */
SCHED_INLINE updater start_updating(uint topics, SCHED_CACHED uchar *tile, local long *scratch)
{
    SCHED_CACHED uint *words = (SCHED_CACHED uint *)tile;
    SCHED_FOR_EACH (i, lda_update_tile_words(topics)) {
        words[i] = 0;
    }
    SCHED_CACHED uint *marks = words + 2 * topics;
    return (updater){topics, words, words + topics, marks, marks + lda_mark_words(topics), scratch};
}

SCHED_INLINE void finish_updating(const updater *u, global uint *topic_tokens)
{
    SCHED_FOR_EACH (k, u->topics) {
        if (u->total_changes[k] != 0) {
            atomic_add(topic_tokens + k, u->total_changes[k]);
        }
    }
}

/* Counts are modulo 2^32, so -1 takes one off. */
SCHED_INLINE void add_count(const updater *u, uint topic, uint amount)
{
    sched_tile_add(u->counts + topic, amount);
    if (sched_tile_or(u->marks + topic / 32, 1U << topic % 32) == 0) {
        sched_tile_or(u->summary + topic / 1024, 1U << topic / 32 % 32);
    }
}

SCHED_INLINE uint lowest_bit(uint bits)
{
    return 31 - clz(bits & -bits);
}

/* Gives words[index], masked to the bitmap's bits from `first` up to `end`. */
SCHED_INLINE uint bits_within(SCHED_CACHED const uint *words, uint index, uint first, uint end)
{
    if (SCHED_GROUP_ITEMS == 1) {
        return words[index];
    }
    const uint low = first > 32 * index ? first - 32 * index : 0;
    const uint high = min(end - 32 * index, 32U);
    return words[index] & (uint)((1UL << high) - (1UL << low));
}

/* Counts the marked topics in `range` whose counts are not 0, and returns `place` plus that number.
 * If `is_final`, it also writes them to the row from `place` on, and zeroes them. */
SCHED_INLINE uint read_back(const updater *u, uint2 range, row_entries out, uint place,
                            bool is_final)
{
    const uint end_word = sched_div_up(range.y, 32);
    for (uint i = range.x / 1024; range.x < range.y && i < sched_div_up(end_word, 32); i++) {
        for (uint words = bits_within(u->summary, i, range.x / 32, end_word); words;
             words &= words - 1) {
            const uint index = 32 * i + lowest_bit(words);
            for (uint bits = bits_within(u->marks, index, range.x, range.y); bits;
                 bits &= bits - 1) {
                const uint topic = 32 * index + lowest_bit(bits);
                const uint count = u->counts[topic];
                if (is_final && count != 0) {
                    u->counts[topic] = 0;
                    if (out.pairs) {
                        out.pairs[place] = (uint2)(topic, count);
                    } else {
                        out.packed[place] = count << out.topic_bits | topic;
                    }
                }
                place += count != 0;
            }
            if (SCHED_GROUP_ITEMS == 1) {
                u->marks[index] = 0;
            }
        }
        if (SCHED_GROUP_ITEMS == 1) {
            u->summary[i] = 0;
        }
    }
    return place;
}

/* Collective. Rewrites a row whose moves have been added. */
SCHED_INLINE void rewrite_row(const updater *u, global lda_row *row, row_entries entries)
{
    const uint used = row->used;
    sched_barrier();
    uint has_moves = 0;
    for (uint i = 0; i < lda_summary_words(u->topics); i++) {
        has_moves |= u->summary[i];
    }
    sched_barrier();
    SCHED_FOR_EACH (i, has_moves ? used : 0) {
        const uint2 entry = entries.pairs
                                ? entries.pairs[i]
                                : (uint2)(entries.packed[i] & ((1U << entries.topic_bits) - 1),
                                          entries.packed[i] >> entries.topic_bits);
        add_count(u, entry.x, entry.y);
    }
    sched_global_barrier();

    const uint2 range = sched_item_range(u->topics);
    const uint own = SCHED_GROUP_ITEMS == 1 ? 0 : read_back(u, range, entries, 0, false);
    const uint end = read_back(u, range, entries, sched_group_scan(own, u->scratch).x, true);
    if (has_moves && sched_item() == SCHED_GROUP_ITEMS - 1) {
        row->used = end;
        for (uint i = end; !entries.pairs && i % LDA_ROW_ALIGNMENT != 0; i++) {
            entries.packed[i] = 0;
        }
    }
    if (SCHED_GROUP_ITEMS > 1) {
        sched_barrier();
        SCHED_FOR_EACH (i, lda_mark_words(u->topics) + lda_summary_words(u->topics)) {
            u->marks[i] = 0;
        }
        sched_barrier();
    }
}

SCHED_INLINE void add_change(const updater *u, uint topic, uint amount, bool is_word)
{
    add_count(u, topic, amount);
    if (is_word) {
        sched_tile_add(u->total_changes + topic, amount);
    }
}

/* This and add_word_changes zero what they read. */
SCHED_INLINE void add_moves(const updater *u, global uint *moves, uint count, bool is_word)
{
    SCHED_FOR_EACH (i, count) {
        const uint move = moves[i];
        if (move != 0) {
            moves[i] = 0;
            add_change(u, lda_move_to(move), 1, is_word);
            if (lda_move_from(move) != LDA_NO_TOPIC) {
                add_change(u, lda_move_from(move), -1, is_word);
            }
        }
    }
}

SCHED_INLINE void add_word_changes(const updater *u, global uint *changes)
{
    SCHED_FOR_EACH (k, u->topics) {
        if (changes[k] != 0) {
            add_change(u, k, changes[k], true);
            changes[k] = 0;
        }
    }
}

/* The tasks are the word shard's words that occur in the step, and then the document shard's
 * documents. Either list may be empty. */
SCHED_KERNEL void lda_update(lda_setup setup, uint word_count, uint documents,
                             global const lda_segment *words, global uint *cells,
                             global uint *topic_tokens, global const uint *move_ends,
                             global uint *moves, global lda_row *document_rows,
                             global uint4 *document_entries, global lda_row *word_rows,
                             global uint2 *word_entries, global uint *counters, uint counter,
                             uint tile_bytes, SCHED_CACHED uint4 *tile)
{
    local long scratch[SCHED_SUM_SCRATCH_LONGS];
    local uint ticket;
    const updater u = start_updating(setup.topics, sched_tile_memory(tile, tile_bytes), scratch);
    const uint rows = word_count + documents;
    const uint chunk_size = sched_chunk_size(rows);
    for (uint2 chunk; chunk = sched_claim_chunk(counters + counter, rows, chunk_size, &ticket),
                      chunk.x < chunk.y;) {
        for (uint i = chunk.x; i < min(chunk.y, word_count); i++) {
            const lda_segment word = words[i];
            fetch_next_word(words, word_count, i, word_rows, word_entries);
            if (word.is_frequent) {
                add_word_changes(&u, cells + word.first_cell);
            } else {
                add_moves(&u, cells + word.first_cell, word.slots, true);
            }
            global lda_row *row = word_rows + word.word;
            rewrite_row(&u, row, (row_entries){.pairs = word_entries + row->first});
        }
        for (uint d = max(chunk.x, word_count) - word_count; d + word_count < chunk.y; d++) {
            const uint first = d > 0 ? move_ends[d - 1] : 0;
            add_moves(&u, moves + first, move_ends[d] - first, false);
            global lda_row *row = document_rows + d;
            rewrite_row(&u, row,
                        (row_entries){.packed = (global uint *)(document_entries + row->first),
                                      .topic_bits = setup.topic_bits});
        }
    }
    finish_updating(&u, topic_tokens);
}

#endif
