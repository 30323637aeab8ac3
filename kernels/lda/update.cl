/* Bringing sparse rows of counts up to date. A group adds a row's moves and its old entries into a
 * dense array, marking the topics that it touches, and reads the marked ones back in order. The
 * array is zero again afterwards, so a row costs its entries and its moves, not the number of
 * topics. */
#ifndef LDA_UPDATE_CL
#define LDA_UPDATE_CL

#include "lda/state.cl"

typedef struct updater {
    uint topics;
    SCHED_CACHED uint *counts;
    SCHED_CACHED uint *total_changes; /* To each topic's tokens, over all of the group's words. */
    SCHED_CACHED uint *marks;
    SCHED_CACHED uint *summary; /* Follows the marks. */
} updater;

/* Where a row's entries go: one of the two is not NULL. */
typedef struct row_entries {
    global uint2 *pairs;
    global uint *packed;
    uint topic_bits;
} row_entries;

/* Collective. */
SCHED_INLINE updater start_updating(const state *s)
{
    const uint topics = s->setup.topics;
    SCHED_CACHED uint *words = (SCHED_CACHED uint *)s->memory;
    SCHED_FOR_EACH (i, 2 * topics + lda_mark_words(topics) + lda_summary_words(topics)) {
        words[i] = 0;
    }
    return (updater){topics, words, words + topics, words + 2 * topics,
                     words + 2 * topics + lda_mark_words(topics)};
}

/* Collective. */
SCHED_INLINE void finish_updating(const state *s, const updater *u)
{
    SCHED_FOR_EACH (k, u->topics) {
        if (u->total_changes[k] != 0) {
            atomic_add(s->topic_tokens + k, u->total_changes[k]);
        }
    }
    sched_barrier();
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

/* The bits of word `index` whose numbers, over all words, are from `first` up to `end`. */
SCHED_INLINE uint bits_within(SCHED_CACHED const uint *words, uint index, uint first, uint end)
{
    if (SCHED_GROUP_ITEMS == 1) {
        return words[index];
    }
    const uint low = first > 32 * index ? first - 32 * index : 0;
    const uint high = min(end - 32 * index, 32U);
    return words[index] & (uint)((1UL << high) - (1UL << low));
}

/* Goes through the marked topics of a range whose counts are not 0, and gives `place` plus their
 * number. If `is_final`, it also writes them from `place` on, and zeroes them. */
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
SCHED_INLINE void rewrite_row(const state *s, const updater *u, global lda_row *row,
                              row_entries entries)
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

    const uint2 range = own_range(u->topics);
    const uint own = SCHED_GROUP_ITEMS == 1 ? 0 : read_back(u, range, entries, 0, false);
    const uint end = read_back(u, range, entries, sched_group_scan(own, s->scratch).x, true);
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

SCHED_INLINE void add_move(const updater *u, uint from, uint to)
{
    add_count(u, to, 1);
    if (from != LDA_NO_TOPIC) {
        add_count(u, from, -1);
    }
}

/* Collective. */
SCHED_INLINE void update_word(const state *s, const updater *u, lda_step step, lda_piece piece)
{
    global const ushort2 *moves = s->moves + (piece.first_slot - step.first_slot);
    SCHED_FOR_EACH (i, piece.word_slots) {
        const ushort2 move = moves[i];
        if (move.x != move.y) {
            add_move(u, move.x, move.y);
            sched_tile_add(u->total_changes + move.y, 1);
            if (move.x != LDA_NO_TOPIC) {
                sched_tile_add(u->total_changes + move.x, -1);
            }
        }
    }
    global lda_row *row = s->word_rows + piece.word;
    rewrite_row(s, u, row, (row_entries){.pairs = s->word_entries + row->first});
}

/* Collective. */
SCHED_INLINE void update_document(const state *s, const updater *u, uint step, uint document)
{
    const uint steps = s->setup.steps;
    const size_t end = s->offsets[document + 1];
    for (size_t i = (size_t)s->offsets[document] + lda_first_position(step, document, steps) +
                    sched_item() * steps;
         i < end; i += SCHED_GROUP_ITEMS * steps) {
        if (s->counted[i] != s->assignments[i]) {
            add_move(u, s->counted[i], s->assignments[i]);
            s->counted[i] = s->assignments[i];
        }
    }
    global lda_row *row = s->document_rows + document;
    rewrite_row(s, u, row,
                (row_entries){.packed = (global uint *)(s->document_entries + row->first),
                              .topic_bits = s->setup.topic_bits});
}

#endif
