/* The sparse sampler's draws. A group holds one word's phi as a dense row, so a token costs one
 * look-up for each topic of its document. Between words the row holds the values for a count of 0,
 * so only the word's own topics need writing and restoring.
 *
 * Each work-item samples its own token. The documents' rows are most of the memory traffic, so
 * teams sum them, which coalesces the reads. */
#ifndef LDA_SAMPLE_CL
#define LDA_SAMPLE_CL

#include "lda/moves.cl"
#include "lda/topics.cl"
#include "sched/prefetch.cl"
#include "sched/queue.cl"

#ifndef ROW_LANES
#define ROW_LANES 2 /* Work-items that share a document's row; at most LDA_WAYS. */
#endif

#define LANES (ROW_LANES < SCHED_GROUP_ITEMS ? ROW_LANES : SCHED_GROUP_ITEMS)
#define WAYS_PER_LANE (LDA_WAYS / LANES)
/* The reads that a lane issues before it uses the first. A CPU prefetches in hardware. */
#define READS_AHEAD (SCHED_GROUP_ITEMS > 1 ? 4 : 1)

#define SLOTS_AHEAD 2

typedef struct sparse_state {
    lda_setup setup;
    lda_block block;
    global const lda_slot *slots;
    global const lda_row *document_rows;
    global const uint4 *document_entries;
    global const float4 *topics;
    global const float *zero_phi;
    global const long *smoothing;
    global ushort *slot_topics;
    move_lists lists;
    local lda_draw_state *draws;
    SCHED_CACHED float *phi;
    SCHED_CACHED ushort *places; /* Each topic's index in the word's row. */
} sparse_state;

typedef struct word {
    global const uint2 *entries;
    uint used;
    long total;
} word;

/* Collective. */
SCHED_INLINE word load_word(const sparse_state *s, global const uint2 *entries, uint used,
                            local long *scratch)
{
    const uint2 range = sched_item_range(used);
    long own = 0;
    for (uint i = range.x; i < range.y; i++) {
        const uint2 entry = entries[i];
        const lda_topic topic = topic_at(s->topics, entry.x);
        s->phi[entry.x] = lda_phi(s->setup.scales, topic, entry.y);
        s->places[entry.x] = i;
        own += lda_word_weight(topic, entry.y);
    }
    const long2 scanned = sched_group_scan(own, scratch);
    s->draws[sched_item()].before = scanned.x;
    sched_barrier();
    return (word){entries, used, scanned.y};
}

/* Collective. */
SCHED_INLINE void unload_word(const sparse_state *s, const word *w)
{
    sched_barrier();
    SCHED_FOR_EACH (i, w->used) {
        s->phi[w->entries[i].x] = s->zero_phi[w->entries[i].x];
    }
    sched_barrier();
}

SCHED_INLINE uint entry_topic(const sparse_state *s, uint entry)
{
    return entry & ((1U << s->setup.topic_bits) - 1);
}

/* Adds an entry's weight to `sum`; or, if it is of the topic `own`, its count to `own_count`. */
SCHED_INLINE float add_entry(const sparse_state *s, float sum, uint entry, uint own,
                             uint *own_count)
{
    const uint topic = entry_topic(s, entry);
    const uint count = entry >> s->setup.topic_bits;
    const uint others = topic == own ? 0 : count;
    *own_count += count - others;
    return sum + (float)others * s->phi[topic];
}

/* Gives the sum after each of four entries. */
SCHED_INLINE float4 add_four(const sparse_state *s, float sum, uint4 four, uint own,
                             uint *own_count)
{
    float4 sums;
    sums.x = add_entry(s, sum, four.x, own, own_count);
    sums.y = add_entry(s, sums.x, four.y, own, own_count);
    sums.z = add_entry(s, sums.y, four.z, own, own_count);
    sums.w = add_entry(s, sums.z, four.w, own, own_count);
    return sums;
}

/* Computes one lane's ways of a token's document bucket. */
SCHED_INLINE void sum_document(const sparse_state *s, local lda_draw_state *state, uint lane)
{
    global const uint4 *row = s->document_entries + state->first_four;
    const uint fours = state->fours;
    const uint own = state->topic;
    float sums[WAYS_PER_LANE] = {0};
    uint own_count = 0;
    for (uint turn = 0; turn * LANES + lane < fours; turn += READS_AHEAD) {
        uint4 read[READS_AHEAD];
#pragma unroll
        for (uint i = 0; i < READS_AHEAD; i++) {
            const uint index = (turn + i) * LANES + lane;
            read[i] = index < fours ? row[index] : (uint4)0;
        }
#pragma unroll
        for (uint i = 0; i < READS_AHEAD; i++) {
            if ((turn + i) * LANES + lane < fours) {
                float *sum = &sums[(turn + i) % WAYS_PER_LANE];
                *sum = add_four(s, *sum, read[i], own, &own_count).w;
            }
        }
    }
#pragma unroll
    for (uint i = 0; i < WAYS_PER_LANE; i++) {
        state->sums[i * LANES + lane] = sums[i];
    }
    if (LANES == 1 || own_count > 0) {
        state->own_count = own_count;
    }
}

SCHED_INLINE uint find_in_document(const sparse_state *s, local const lda_draw_state *state,
                                   lda_way_point at)
{
    global const uint4 *next = s->document_entries + state->first_four + at.way;
    uint4 four;
    float4 sums = 0;
    for (uint unused = 0; sums.w <= at.point; next += LDA_WAYS) {
        four = *next;
        sums = add_four(s, sums.w, four, state->topic, &unused);
    }
    const uint2 pair = sums.y > at.point ? four.xy : four.zw;
    return entry_topic(s, (sums.y > at.point ? sums.x : sums.z) > at.point ? pair.x : pair.y);
}

/* `point` is a position in the word's weights with the entry at `own_place` left out. That entry
 * weighs `own_weight`. */
SCHED_INLINE uint find_in_word(const sparse_state *s, const word *w, uint own_place,
                               long own_weight, long point)
{
    const uint each = sched_div_up(w->used, SCHED_GROUP_ITEMS);
    uint item = 0;
    long skipped = 0;
#pragma unroll
    for (uint step = SCHED_GROUP_ITEMS / 2; step > 0; step /= 2) {
        const long before =
            s->draws[item + step].before - ((item + step) * each > own_place ? own_weight : 0);
        skipped = before <= point ? before : skipped;
        item += before <= point ? step : 0;
    }
    point -= skipped;
    for (uint i = item * each;; i++) {
        const uint2 entry = w->entries[i];
        point -= i == own_place ? 0 : lda_word_weight(topic_at(s->topics, entry.x), entry.y);
        if (point < 0) {
            return entry.x;
        }
    }
}

SCHED_INLINE uint find_in_smoothing(const sparse_state *s, long point)
{
    uint low = 0;
    for (uint high = s->setup.topics; high - low > 1;) {
        const uint middle = (low + high) / 2;
        const bool is_past = s->smoothing[middle] > point;
        low = is_past ? low : middle;
        high = is_past ? middle : high;
    }
    return low;
}

SCHED_INLINE uint draw(const sparse_state *s, const word *w, local const lda_draw_state *state,
                       uint token)
{
    const lda_scales scales = s->setup.scales;
    float sums[LDA_WAYS];
#pragma unroll
    for (uint way = 0; way < LDA_WAYS; way++) {
        sums[way] = state->sums[way];
    }
    const lda_topic own = topic_at(s->topics, state->topic);
    const uint own_place = s->places[state->topic];
    const uint word_count = w->entries[own_place].y;
    const long own_word = lda_word_weight(own, word_count);
    const long own_smoothing = lda_smoothing_weight(scales, own);
    const long smoothing = s->smoothing[s->setup.topics] - own_smoothing;

    const sched_random random = sched_random_at(s->setup.seed, s->block.first_token + token,
                                                s->setup.sweep, LDA_STREAM_SAMPLE);
    const float stay = lda_stay_weight(scales, own, state->own_count, word_count);
    switch (lda_pick_bucket(scales, lda_ways_total(sums), w->total - own_word, smoothing, stay,
                            random.first)) {
    case LDA_DOCUMENT:
        return find_in_document(s, state, lda_pick_way(sums, random.second));
    case LDA_WORD:
        return find_in_word(s, w, own_place, own_word,
                            sched_random_below(random.second, w->total - own_word));
    case LDA_SMOOTHING: {
        const long point = sched_random_below(random.second, smoothing);
        return find_in_smoothing(s, point < s->smoothing[state->topic] ? point
                                                                       : point + own_smoothing);
    }
    default:
        return state->topic;
    }
}

SCHED_INLINE void fetch_later_document(const sparse_state *s, uint slot)
{
    if (s->block.slots - slot > SLOTS_AHEAD) {
        const lda_row row = s->document_rows[s->slots[slot + SLOTS_AHEAD].document];
        sched_prefetch(s->document_entries + row.first, row.used * sizeof(uint));
    }
}

/* Collective. */
SCHED_INLINE void sample_segment(const sparse_state *s, const word *w, lda_segment segment)
{
    local lda_draw_state *state = s->draws + sched_item();
    for (uint done = 0; done < segment.slots; done += SCHED_GROUP_ITEMS) {
        const uint active = min(segment.slots - done, (uint)SCHED_GROUP_ITEMS);
        const uint slot = segment.first_slot + done + sched_item();
        lda_slot own = {0};
        if (sched_item() < active) {
            fetch_later_document(s, slot);
            own = s->slots[slot];
            const lda_row row = s->document_rows[own.document];
            state->first_four = row.first;
            state->fours = sched_div_up(row.used, LDA_ROW_ALIGNMENT);
            state->topic = s->slot_topics[slot];
        }
        sched_barrier();
        for (uint i = sched_item() / LANES; i < active; i += SCHED_GROUP_ITEMS / LANES) {
            sum_document(s, s->draws + i, sched_item() % LANES);
        }
        sched_barrier();
        if (sched_item() < active) {
            const uint topic = draw(s, w, state, own.token);
            if (topic != state->topic) {
                s->slot_topics[slot] = topic;
                list_move(s->lists, segment, slot, own, state->topic, topic);
            }
        }
    }
}

/* The tasks are the block's segments. */
SCHED_KERNEL void lda_sample(lda_setup setup, lda_block block, global const lda_segment *segments,
                             global const lda_slot *slots, global ushort *slot_topics,
                             global uint *moves, global uint *cells,
                             global const lda_row *document_rows,
                             global const uint4 *document_entries, global const lda_row *word_rows,
                             global const uint2 *word_entries, global const float4 *topics,
                             global const float *zero_phi, global const long *smoothing,
                             global uint *counters, uint counter, uint tile_bytes,
                             SCHED_CACHED uint4 *tile)
{
    local long scratch[SCHED_SUM_SCRATCH_LONGS];
    local lda_draw_state draws[SCHED_GROUP_ITEMS];
    local uint ticket;
    SCHED_CACHED float *phi = (SCHED_CACHED float *)sched_tile_memory(tile, tile_bytes);
    const sparse_state s = {setup,
                            block,
                            slots,
                            document_rows,
                            document_entries,
                            topics,
                            zero_phi,
                            smoothing,
                            slot_topics,
                            {setup.step_bits, moves, cells},
                            draws,
                            phi,
                            (SCHED_CACHED ushort *)(phi + setup.topics)};
    SCHED_FOR_EACH (k, setup.topics) {
        phi[k] = zero_phi[k];
    }
    const uint chunk_size = sched_chunk_size(block.segments);
    for (uint2 chunk;
         chunk = sched_claim_chunk(counters + counter, block.segments, chunk_size, &ticket),
         chunk.x < chunk.y;) {
        for (uint i = chunk.x; i < chunk.y; i++) {
            const lda_segment segment = segments[i];
            fetch_next_word(segments, block.segments, i, word_rows, word_entries);
            const lda_row row = word_rows[segment.word];
            const word w = load_word(&s, word_entries + row.first, row.used, scratch);
            sample_segment(&s, &w, segment);
            unload_word(&s, &w);
        }
    }
}

#endif
