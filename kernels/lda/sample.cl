/* Drawing topics. A group holds one word's phi as a dense row, so a token costs one look-up for
 * each topic that its document has. Between words the row holds the values for a count of 0, and
 * only the word's own topics are written and put back. */
#ifndef LDA_SAMPLE_CL
#define LDA_SAMPLE_CL

#include "lda/state.cl"

#ifndef TOKEN_LANES
#define TOKEN_LANES 2 /* Work-items that share a token. */
#endif

/* A document's row is summed in chunks, so that finding a point in it reads only one again. */
#define CHUNKS (TOKEN_LANES > 1 ? TOKEN_LANES : SCHED_GROUP_ITEMS > 1 ? 8 : 1)

typedef struct word {
    SCHED_CACHED long *phi;
    SCHED_CACHED ushort *places; /* Of each of its topics, in its entries. */
    global const uint2 *entries;
    uint used;
    local long *before; /* For each work-item's range of entries: the weights of those before it. */
    long total;
} word;

/* Collective. */
SCHED_INLINE void table_topics(const state *s)
{
    const uint2 range = own_range(s->setup.topics);
    long own = 0;
    for (uint k = range.x; k < range.y; k++) {
        const lda_topic topic = lda_topic_of(s->setup.scales, s->alpha[k], s->topic_tokens[k]);
        s->topics[k] = (float4)(topic.alpha, topic.inverse, topic.inverse_less, topic.word_gain);
        s->bare_phi[k] = lda_phi(s->setup.scales, topic, 0);
        own += lda_smoothing_weight(s->setup.scales, topic);
    }
    const long2 scanned = sched_group_scan(own, s->scratch);
    long before = scanned.x;
    for (uint k = range.x; k < range.y; k++) {
        s->smoothing[k] = before;
        before += lda_smoothing_weight(s->setup.scales, topic_at(s, k));
    }
    if (sched_item() == 0) {
        s->smoothing[s->setup.topics] = scanned.y;
    }
    sched_barrier();
}

/* Collective. */
SCHED_INLINE word start_sampling(const state *s, local long *before)
{
    SCHED_CACHED long *phi = (SCHED_CACHED long *)s->memory;
    SCHED_FOR_EACH (k, s->setup.topics) {
        phi[k] = s->bare_phi[k];
    }
    return (word){
        .phi = phi, .places = (SCHED_CACHED ushort *)(phi + s->setup.topics), .before = before};
}

/* Collective. */
SCHED_INLINE void load_word(const state *s, word *w, uint index)
{
    const lda_row row = s->word_rows[index];
    w->entries = s->word_entries + row.first;
    w->used = row.used;
    const uint2 range = own_range(row.used);
    long own = 0;
    for (uint i = range.x; i < range.y; i++) {
        const uint2 entry = w->entries[i];
        const lda_topic topic = topic_at(s, entry.x);
        w->phi[entry.x] = lda_phi(s->setup.scales, topic, entry.y);
        w->places[entry.x] = i;
        own += lda_word_weight(topic, entry.y);
    }
    const long2 scanned = sched_group_scan(own, s->scratch);
    w->before[sched_item()] = scanned.x;
    w->total = scanned.y;
    sched_barrier();
}

/* Collective. */
SCHED_INLINE void unload_word(const state *s, const word *w)
{
    sched_barrier();
    SCHED_FOR_EACH (i, w->used) {
        w->phi[w->entries[i].x] = s->bare_phi[w->entries[i].x];
    }
    sched_barrier();
}

typedef struct token {
    uint index;
    uint topic;
    uint topic_bits;
    global const uint4 *row; /* Its document's. */
    uint fours;
    uint chunk_fours;
    uint own_count; /* Of its topic in the row, once that is summed. */
    long sums[CHUNKS];
} token;

SCHED_INLINE long entry_weight(const word *w, const token *t, uint entry, uint *own_count)
{
    const uint topic = entry & ((1U << t->topic_bits) - 1);
    const uint count = entry >> t->topic_bits;
    const uint own = topic == t->topic ? count : 0;
    *own_count += own;
    return (ulong)(count - own) * w->phi[topic];
}

SCHED_INLINE long sum_chunk(const word *w, token *t, uint chunk)
{
    long sum = 0;
    const uint end = min((chunk + 1) * t->chunk_fours, t->fours);
    for (uint i = chunk * t->chunk_fours; i < end; i++) {
        const uint4 four = t->row[i];
        sum +=
            entry_weight(w, t, four.x, &t->own_count) + entry_weight(w, t, four.y, &t->own_count) +
            entry_weight(w, t, four.z, &t->own_count) + entry_weight(w, t, four.w, &t->own_count);
    }
    return sum;
}

/* Collective. Leaves the sums and the own count with each token's first lane. */
SCHED_INLINE void sum_document(const word *w, token *t, local long2 *exchange)
{
#if TOKEN_LANES == 1
    (void)exchange;
#pragma unroll
    for (uint chunk = 0; chunk < CHUNKS; chunk++) {
        t->sums[chunk] = sum_chunk(w, t, chunk);
    }
#else
    t->sums[0] = sum_chunk(w, t, sched_item() % TOKEN_LANES);
    exchange[sched_item()] = (long2)(t->sums[0], t->own_count);
    sched_barrier();
    const uint first = sched_item() - sched_item() % TOKEN_LANES;
#pragma unroll
    for (uint chunk = 1; chunk < CHUNKS; chunk++) {
        t->sums[chunk] = exchange[first + chunk].x;
        t->own_count += exchange[first + chunk].y;
    }
#endif
}

SCHED_INLINE uint find_in_document(const word *w, const token *t, long point)
{
    uint chunk = 0;
#pragma unroll
    for (uint i = 0; i + 1 < CHUNKS; i++) {
        const bool is_past = chunk == i && point >= t->sums[i];
        point -= is_past ? t->sums[i] : 0;
        chunk += is_past;
    }
    global const uint *entry = (global const uint *)(t->row + chunk * t->chunk_fours);
    for (uint unused = 0; (point -= entry_weight(w, t, *entry, &unused)) >= 0;) {
        entry++;
    }
    return *entry & ((1U << t->topic_bits) - 1);
}

/* `point` counts without the entry at `own_place`, which weighs `own_weight`. */
SCHED_INLINE uint find_in_word(const state *s, const word *w, uint own_place, long own_weight,
                               long point)
{
    const uint each = sched_div_up(w->used, SCHED_GROUP_ITEMS);
    uint item = 0;
    long skipped = 0;
#pragma unroll
    for (uint step = SCHED_GROUP_ITEMS / 2; step > 0; step /= 2) {
        const long before =
            w->before[item + step] - ((item + step) * each > own_place ? own_weight : 0);
        skipped = before <= point ? before : skipped;
        item += before <= point ? step : 0;
    }
    point -= skipped;
    for (uint i = item * each;; i++) {
        const uint2 entry = w->entries[i];
        point -= i == own_place ? 0 : lda_word_weight(topic_at(s, entry.x), entry.y);
        if (point < 0) {
            return entry.x;
        }
    }
}

SCHED_INLINE uint find_in_smoothing(const state *s, long point)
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

SCHED_INLINE uint draw(const state *s, const word *w, const token *t)
{
    long document = 0;
#pragma unroll
    for (uint chunk = 0; chunk < CHUNKS; chunk++) {
        document += t->sums[chunk];
    }
    const lda_topic own = topic_at(s, t->topic);
    const uint own_place = w->places[t->topic];
    const uint word_count = w->entries[own_place].y;
    const long own_word = lda_word_weight(own, word_count);
    const long own_smoothing = lda_smoothing_weight(s->setup.scales, own);
    const long smoothing = s->smoothing[s->setup.topics] - own_smoothing;

    const sched_random random =
        sched_random_at(s->setup.seed, t->index, s->setup.sweep, LDA_STREAM_SAMPLE);
    const float stay = lda_stay_mass(s->setup.scales, own, t->own_count, word_count);
    switch (lda_pick_bucket(s->setup.scales, document, w->total - own_word, smoothing, stay,
                            random.first)) {
    case LDA_DOCUMENT:
        return find_in_document(w, t, sched_random_below(random.second, document));
    case LDA_WORD:
        return find_in_word(s, w, own_place, own_word,
                            sched_random_below(random.second, w->total - own_word));
    case LDA_SMOOTHING: {
        const long point = sched_random_below(random.second, smoothing);
        return find_in_smoothing(s, point < s->smoothing[t->topic] ? point : point + own_smoothing);
    }
    default:
        return t->topic;
    }
}

/* Collective. */
SCHED_INLINE void sample_piece(const state *s, word *w, lda_step step, lda_piece piece,
                               local long2 *exchange)
{
    load_word(s, w, piece.word);
    for (uint base = 0; base < piece.slots; base += SCHED_GROUP_ITEMS / TOKEN_LANES) {
        const uint i = base + sched_item() / TOKEN_LANES;
        const bool is_leader = i < piece.slots && sched_item() % TOKEN_LANES == 0;
        token t = {.topic_bits = s->setup.topic_bits};
        if (i < piece.slots) {
            const lda_slot slot = s->slots[piece.first_slot + i];
            const lda_row row = s->document_rows[slot.document];
            t.index = slot.token;
            t.topic = s->assignments[slot.token];
            t.row = s->document_entries + row.first;
            t.fours = sched_div_up(row.used, LDA_ROW_ALIGNMENT);
            t.chunk_fours = sched_div_up(t.fours, CHUNKS);
        }
        sum_document(w, &t, exchange);
        if (is_leader) {
            const uint topic = draw(s, w, &t);
            s->moves[piece.first_slot - step.first_slot + i] = (ushort2)(t.topic, topic);
            if (topic != t.topic) {
                s->assignments[t.index] = topic;
            }
        }
        if (TOKEN_LANES > 1) {
            sched_barrier();
        }
    }
    unload_word(s, w);
}

/* Collective. Makes the piece's tokens arrive in their topics from nowhere. */
SCHED_INLINE void load_piece(const state *s, lda_step step, lda_piece piece)
{
    SCHED_FOR_EACH (i, piece.slots) {
        const ushort topic = s->assignments[s->slots[piece.first_slot + i].token];
        s->moves[piece.first_slot - step.first_slot + i] = (ushort2)(LDA_NO_TOPIC, topic);
    }
    sched_barrier();
}

#endif
