/* The Gibbs sampler on dense counts. A work-item samples a token, with the ways as the lanes of a
 * vector, and then updates the counts with atomic additions. */
#include "lda/histogram.cl"
#include "sched/grid_barrier.cl"
#include "sched/prefetch.cl"

/* The number of tokens that a work-item samples together. */
#define BATCH (SCHED_GROUP_ITEMS == 1 ? 16 : 1)
/* A CPU stores a token's running sums. On a GPU those of all work-items would overflow the caches,
 * so it recomputes the weights of the picked way. */
#define KEEPS_SUMS (SCHED_GROUP_ITEMS == 1)
#define MAX_VECTORS (LDA_MAX_DENSE_TOPICS / LDA_WAYS)

/* A row of floats, which is written by topic and read by vector. */
typedef union topic_floats {
    float8 vectors[MAX_VECTORS];
    float of[LDA_MAX_DENSE_TOPICS];
} topic_floats;

typedef struct topic_tables {
    topic_floats alpha;
    topic_floats inverse;
    topic_floats inverse_less;
} topic_tables;

typedef struct dense_state {
    lda_setup setup;
    uint pitch;
    lda_dense_word_shard word_shard;
    global const lda_dense_slot *slots;
    global ushort *drawn;
    global ushort *counted; /* Each slot's topic as the counts have it. */
    global int *documents;
    global const int *words;
    global const int *totals;
    global int *word_changes; /* The counts themselves, or deltas for lda_dense_apply. */
    global int *total_changes;
} dense_state;

SCHED_INLINE bool is_in_word_shard(const dense_state *c, uint slot)
{
    return c->slots[slot].word - c->word_shard.first_word < c->word_shard.words;
}

SCHED_INLINE size_t document_at(const dense_state *c, uint slot)
{
    return (size_t)c->slots[slot].document * c->pitch;
}

SCHED_INLINE size_t word_at(const dense_state *c, uint slot)
{
    return (size_t)(c->slots[slot].word - c->word_shard.first_word) * c->pitch;
}

typedef struct token {
    uint slot;
    global const int *document;
    global const int *word;
    int own;
    float stay;
    ulong random;
    float sums[LDA_WAYS];
    lda_way_point at;
#if KEEPS_SUMS
    topic_floats running; /* Each way's inclusive prefix sums. */
#endif
} token;

SCHED_INLINE void start_token(const dense_state *c, local const topic_tables *tables, token *t)
{
    t->document = c->documents + document_at(c, t->slot);
    t->word = c->words + word_at(c, t->slot);
    t->own = c->counted[t->slot];
    const lda_topic topic = {.alpha = tables->alpha.of[t->own],
                             .inverse_less = tables->inverse_less.of[t->own]};
    t->stay = lda_stay_weight(c->setup.scales, topic, t->document[t->own], t->word[t->own]);
}

SCHED_INLINE void weigh(const dense_state *c, local const topic_tables *tables, token *t)
{
    global const int8 *document = (global const int8 *)t->document;
    global const int8 *word = (global const int8 *)t->word;
    const float8 stay = t->stay;
    float8 sum = 0;
    int8 from_own = (int8)(0, 1, 2, 3, 4, 5, 6, 7) - t->own;
    for (uint i = 0; i < c->pitch / LDA_WAYS; i++, from_own += LDA_WAYS) {
        const float8 weight =
            LDA_WEIGHT(convert_float8(document[i]), tables->alpha.vectors[i],
                       convert_float8(word[i]), c->setup.scales.beta, tables->inverse.vectors[i]);
        sum += from_own == 0 ? stay : weight;
#if KEEPS_SUMS
        t->running.vectors[i] = sum;
#endif
    }
    vstore8(sum, 0, t->sums);
}

SCHED_INLINE uint find_topic(const dense_state *c, local const topic_tables *tables, const token *t)
{
    const uint last = c->pitch - LDA_WAYS + t->at.way;
    uint topic = t->at.way;
#if KEEPS_SUMS
    (void)tables;
    for (uint k = t->at.way; k < last; k += LDA_WAYS) {
        topic += (t->running.of[k] <= t->at.point) * LDA_WAYS;
    }
#else
    for (float sum = 0; topic < last; topic += LDA_WAYS) {
        const float weight =
            LDA_WEIGHT((float)t->document[topic], tables->alpha.of[topic], (float)t->word[topic],
                       c->setup.scales.beta, tables->inverse.of[topic]);
        sum += (int)topic == t->own ? t->stay : weight;
        if (sum > t->at.point) {
            break;
        }
    }
#endif
    return topic;
}

/* A draw is a series of dependent, high-latency operations. A CPU hides that latency by taking a
 * batch of tokens through each stage together. */
SCHED_INLINE void draw(const dense_state *c, local const topic_tables *tables, lda_dense_step run)
{
    token tokens[BATCH];
    uint count = 0;
    for (uint i = 0; i < run.slots; i++) {
        token *t = &tokens[BATCH == 1 ? 0 : count];
        t->slot = run.first_slot + i;
        t->random =
            sched_random_at(c->setup.seed, run.first_draw + i, c->setup.sweep, LDA_STREAM_SAMPLE)
                .first;
        if (is_in_word_shard(c, t->slot)) {
            sched_prefetch(c->words + word_at(c, t->slot), c->pitch * sizeof(int));
            count++;
        }
    }
    for (uint i = 0; i < count; i++) {
        start_token(c, tables, &tokens[i]);
    }
    for (uint i = 0; i < count; i++) {
        weigh(c, tables, &tokens[i]);
    }
    for (uint i = 0; i < count; i++) {
        tokens[i].at = lda_pick_way(tokens[i].sums, tokens[i].random);
    }
    for (uint i = 0; i < count; i++) {
        c->drawn[tokens[i].slot] = find_topic(c, tables, &tokens[i]);
    }
}

SCHED_INLINE lda_dense_step part_of(lda_dense_step run, uint before, uint slots)
{
    return (lda_dense_step){run.first_slot + before, slots, run.first_draw + before};
}

/* Collective. */
SCHED_INLINE void sample(const dense_state *c, global const float *alpha,
                         local topic_tables *tables, lda_dense_step run)
{
    SCHED_FOR_EACH (k, c->pitch) {
        lda_topic topic = {0};
        if (k < c->setup.topics) {
            topic = lda_topic_of(c->setup.scales, alpha[k], c->totals[k]);
        }
        tables->alpha.of[k] = topic.alpha;
        tables->inverse.of[k] = topic.inverse;
        tables->inverse_less.of[k] = topic.inverse_less;
    }
    sched_barrier();
    SCHED_FOR_EACH (i, sched_div_up(run.slots, BATCH)) {
        draw(c, tables,
             part_of(run, i * BATCH, BATCH == 1 ? 1 : min(run.slots - i * BATCH, (uint)BATCH)));
    }
    sched_barrier();
}

SCHED_INLINE void count_slot(const dense_state *c, local int *total_changes, uint slot, uint topic,
                             int change)
{
    atomic_add(c->documents + document_at(c, slot) + topic, change);
    atomic_add(c->word_changes + word_at(c, slot) + topic, change);
    if (SCHED_GROUP_ITEMS == 1) {
        total_changes[topic] += change;
    } else {
        atomic_add(total_changes + topic, change);
    }
}

/* Collective. */
SCHED_INLINE void update(const dense_state *c, local int *total_changes, uint first, uint count)
{
    SCHED_FOR_EACH (k, c->setup.topics) {
        total_changes[k] = 0;
    }
    sched_barrier();
    SCHED_FOR_EACH (i, count) {
        if (BATCH > 1 && i + BATCH < count && is_in_word_shard(c, first + i + BATCH)) {
            const uint later = first + i + BATCH;
            global const int *word = c->word_changes + word_at(c, later);
            sched_prefetch(word + c->drawn[later], 1);
            sched_prefetch(word + min((uint)c->counted[later], c->pitch - 1), 1);
        }
        const uint from = c->counted[first + i];
        const uint to = c->drawn[first + i];
        if (from != to && is_in_word_shard(c, first + i)) {
            c->counted[first + i] = to;
            count_slot(c, total_changes, first + i, to, 1);
            if (from != LDA_NO_TOPIC) {
                count_slot(c, total_changes, first + i, from, -1);
            }
        }
    }
    sched_barrier();
    SCHED_FOR_EACH (k, c->setup.topics) {
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the first loop set it. */
        atomic_add(c->total_changes + k, total_changes[k]);
    }
    sched_barrier();
}

/* Each group takes an equal range of the step's slots, and skips those whose word is outside the
 * word shard. `slots`, `drawn` and `counted` start at `first_slot`. */
SCHED_KERNEL void lda_dense_sweep(lda_setup setup, lda_dense_word_shard word_shard, uint first_slot,
                                  global const lda_dense_step *steps,
                                  global const lda_dense_slot *slots, global ushort *drawn,
                                  global ushort *counted, global const float *alpha,
                                  global int *documents, global const int *words,
                                  global const int *totals, global int *word_changes,
                                  global int *total_changes, uint2 range,
                                  global sched_grid_state *sync)
{
    local topic_tables tables;
    local int own_changes[LDA_MAX_DENSE_TOPICS];
    local uint shared[SCHED_GRID_LOCAL_WORDS];
    const dense_state c = {setup,        lda_dense_pitch(setup.topics),
                           word_shard,   slots,
                           drawn,        counted,
                           documents,    words,
                           totals,       word_changes,
                           total_changes};
    for (sched_grid p = sched_grid_start(range, sync, shared); sched_grid_is_running(&p);
         sched_grid_barrier(&p)) {
        lda_dense_step step = steps[p.phase / LDA_DENSE_PHASES];
        step.first_slot -= first_slot;
        const uint each = sched_div_up(step.slots, p.groups);
        const uint before = min(p.group * each, step.slots);
        const lda_dense_step run = part_of(step, before, min(each, step.slots - before));
        if (p.phase % LDA_DENSE_PHASES == LDA_DENSE_SAMPLE) {
            sample(&c, alpha, &tables, run);
        } else {
            update(&c, own_changes, run.first_slot, run.slots);
        }
    }
}

/* Adds the summed deltas to the counts, and zeroes the deltas. A task is one vector. */
SCHED_KERNEL void lda_dense_apply(uint vectors, global int8 *changes, global int8 *counts)
{
    const uint2 own = sched_group_slice(vectors);
    SCHED_FOR_EACH (i, own.y) {
        counts[own.x + i] += changes[own.x + i];
        changes[own.x + i] = 0;
    }
}

/* The tasks are the documents, and then the words. */
SCHED_KERNEL void lda_dense_histogram(lda_setup setup, uint width, global uint *table,
                                      global sched_queue_header *large, uint documents, uint words,
                                      global const uint *document_counts,
                                      global const uint *word_counts)
{
    const histogram t = {width, table, large};
    const size_t pitch = lda_dense_pitch(setup.topics);
    const uint rows_at_once = get_global_size(0) / SCHED_ROW_ITEMS;
    for (uint row = get_global_id(0) / SCHED_ROW_ITEMS; row < documents + words;
         row += rows_at_once) {
        global const uint *counts = row < documents ? document_counts + row * pitch
                                                    : word_counts + (row - documents) * pitch;
        SCHED_FOR_COLUMNS (k, setup.topics) {
            if (counts[k] > 0) {
                histogram_add(t, row < documents ? k : setup.topics, counts[k]);
            }
        }
    }
}
