/* A sparse chain in plain C. A step tables the topics, draws for each of its tokens from the counts
 * as they stand, word by word, and only then moves the tokens. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "lda/counts.h"
#include "lda/sparse_plan.h"

/* The non-zero counts of a document or a word, by rising topic, with room for all it can have. */
typedef struct row {
    lda_count *entries;
    uint32_t used;
} row;

typedef struct reference {
    lda_sampler sampler;
    const lda_chain *chain;
    lda_scales scales;
    lda_sparse_plan plan; /* With a piece for each word, and each slot's present topic. */
    uint16_t *drawn;
    row *documents;
    row *words; /* These follow the documents. */
    lda_count *entries;
    uint32_t *topic_tokens;
    lda_topic *topics;
    int64_t *smoothing; /* The weights of the topics before each, and of all. */
    /* For the word at hand: its phi for all topics, its topics' places in its row, and the weights
     * of the entries before each, and of all. */
    float *phi;
    uint32_t *places;
    int64_t *word_sums;
} reference;

/* Adds 1 or -1 to a count. */
static void row_add(row *r, uint32_t topic, int32_t change)
{
    uint32_t i = 0;
    for (uint32_t left = r->used; left > 0; left /= 2) {
        i += r->entries[i + left / 2].topic < topic ? left - left / 2 : 0;
    }
    lda_count *entry = &r->entries[i];
    if (i == r->used || entry->topic != topic) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): every token has its rows. */
        memmove(entry + 1, entry, (r->used++ - i) * sizeof *entry);
        *entry = (lda_count){topic, 0};
    }
    entry->count += change;
    if (entry->count == 0) {
        memmove(entry, entry + 1, (--r->used - i) * sizeof *entry);
    }
}

static void count_slot(reference *ref, uint32_t word, size_t slot, int32_t change)
{
    const uint32_t topic = ref->plan.slot_topics[slot];
    row_add(&ref->documents[ref->plan.slots[slot].document], topic, change);
    row_add(&ref->words[word], topic, change);
    ref->topic_tokens[topic] += change;
}

static void table_topics(reference *ref)
{
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k] = lda_topic_of(ref->scales, ref->topics[k].alpha, ref->topic_tokens[k]);
        ref->phi[k] = lda_phi(ref->scales, ref->topics[k], 0);
        ref->smoothing[k + 1] =
            ref->smoothing[k] + lda_smoothing_weight(ref->scales, ref->topics[k]);
    }
}

static float document_weight(const reference *ref, lda_count entry, uint32_t own)
{
    return (float)(entry.count * (entry.topic != own)) * ref->phi[entry.topic];
}

static uint32_t find_in_document(const reference *ref, const row *document, uint32_t own,
                                 lda_way_point at)
{
    float sum = 0;
    for (size_t four = at.way;; four += LDA_WAYS) {
        for (size_t i = 0; i < LDA_ROW_ALIGNMENT; i++) {
            const lda_count entry = document->entries[four * LDA_ROW_ALIGNMENT + i];
            sum += document_weight(ref, entry, own);
            if (sum > at.point) {
                return entry.topic;
            }
        }
    }
}

/* `sums` has the weights before each of `count` things, and of all. This is all but `own`'s. */
static int64_t sum_without(const int64_t *sums, uint32_t count, uint32_t own)
{
    return sums[count] - (sums[own + 1] - sums[own]);
}

/* Picks one of those things other than `own`. */
static uint32_t pick_without(const int64_t *sums, uint32_t count, uint32_t own, uint64_t random)
{
    int64_t point = (int64_t)sched_random_below(random, sum_without(sums, count, own));
    if (point >= sums[own]) {
        point += sums[own + 1] - sums[own];
    }
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(sums[middle] > point ? &high : &low) = middle;
    }
    return low;
}

static uint32_t draw(const reference *ref, const row *document, const row *word, uint32_t own,
                     sched_random random)
{
    float sums[LDA_WAYS] = {0};
    uint32_t own_count = 0;
    for (size_t i = 0; i < document->used; i++) {
        const lda_count entry = document->entries[i];
        own_count += entry.count * (entry.topic == own);
        sums[i / LDA_ROW_ALIGNMENT % LDA_WAYS] += document_weight(ref, entry, own);
    }
    const uint32_t topics = ref->chain->topics;
    const uint32_t place = ref->places[own];
    const float stay =
        lda_stay_weight(ref->scales, ref->topics[own], own_count, word->entries[place].count);
    switch (lda_pick_bucket(ref->scales, lda_ways_total(sums),
                            sum_without(ref->word_sums, word->used, place),
                            sum_without(ref->smoothing, topics, own), stay, random.first)) {
    case LDA_DOCUMENT:
        return find_in_document(ref, document, own, lda_pick_way(sums, random.second));
    case LDA_WORD:
        return word->entries[pick_without(ref->word_sums, word->used, place, random.second)].topic;
    case LDA_SMOOTHING:
        return pick_without(ref->smoothing, topics, own, random.second);
    default:
        return own;
    }
}

static void draw_for_word(reference *ref, const lda_piece *piece, uint32_t sweep, uint16_t *drawn)
{
    const row *word = &ref->words[piece->word];
    for (uint32_t i = 0; i < word->used; i++) {
        const lda_count entry = word->entries[i];
        const lda_topic topic = ref->topics[entry.topic];
        ref->phi[entry.topic] = lda_phi(ref->scales, topic, entry.count);
        ref->places[entry.topic] = i;
        ref->word_sums[i + 1] = ref->word_sums[i] + lda_word_weight(topic, entry.count);
    }
    for (size_t i = 0; i < piece->slots; i++) {
        const lda_slot slot = ref->plan.slots[piece->first_slot + i];
        drawn[i] = draw(ref, &ref->documents[slot.document], word,
                        ref->plan.slot_topics[piece->first_slot + i],
                        sched_random_at(ref->chain->seed, slot.token, sweep, LDA_STREAM_SAMPLE));
    }
    for (uint32_t i = 0; i < word->used; i++) {
        const uint32_t k = word->entries[i].topic;
        ref->phi[k] = lda_phi(ref->scales, ref->topics[k], 0);
    }
}

static void run_step(reference *ref, uint32_t sweep, const lda_step *step)
{
    const lda_piece *first = (const lda_piece *)ref->plan.pieces.items + step->first_piece;
    table_topics(ref);
    for (const lda_piece *piece = first; piece < first + step->pieces; piece++) {
        draw_for_word(ref, piece, sweep, ref->drawn + (piece->first_slot - step->first_slot));
    }
    const uint16_t *drawn = ref->drawn;
    size_t slot = step->first_slot;
    for (const lda_piece *piece = first; piece < first + step->pieces; piece++) {
        for (size_t i = 0; i < piece->slots; i++, slot++, drawn++) {
            if (*drawn != ref->plan.slot_topics[slot]) {
                count_slot(ref, piece->word, slot, -1);
                ref->plan.slot_topics[slot] = *drawn;
                count_slot(ref, piece->word, slot, 1);
            }
        }
    }
}

static clml_status sweep(lda_sampler *sampler, uint32_t number, clml_error *error)
{
    (void)error;
    reference *ref = (reference *)sampler;
    for (uint32_t step = 0; step < ref->chain->steps; step++) {
        run_step(ref, number, &ref->plan.steps[step]);
    }
    return CLML_OK;
}

static clml_status set_priors(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error)
{
    (void)error;
    reference *ref = (reference *)sampler;
    ref->scales = lda_chain_scales(ref->chain, alpha, beta);
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k].alpha = (float)alpha[k];
    }
    return CLML_OK;
}

static clml_status tally_counts(lda_sampler *sampler, lda_tally *tally, clml_error *error)
{
    const reference *ref = (reference *)sampler;
    for (const row *r = ref->documents; r < ref->words + ref->chain->corpus->word_count; r++) {
        for (size_t i = 0; i < r->used; i++) {
            TRY(lda_tally_add(tally, r < ref->words ? r->entries[i].topic : tally->topics,
                              r->entries[i].count, error));
        }
    }
    return CLML_OK;
}

static clml_status read_assignments(lda_sampler *sampler, uint16_t *assignments, clml_error *error)
{
    (void)error;
    const reference *ref = (reference *)sampler;
    for (size_t slot = 0; slot < ref->chain->corpus->token_count; slot++) {
        assignments[ref->plan.slots[slot].token] = ref->plan.slot_topics[slot];
    }
    return CLML_OK;
}

static void destroy(lda_sampler *sampler)
{
    reference *ref = (reference *)sampler;
    void *arrays[] = {ref->drawn,     ref->documents, ref->entries, ref->topic_tokens, ref->topics,
                      ref->smoothing, ref->phi,       ref->places,  ref->word_sums};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    lda_sparse_plan_free(&ref->plan);
    free(ref);
}

/* Puts the rows where the plan has them, and counts the tokens. */
static void fill_rows(reference *ref)
{
    const clml_corpus_info *corpus = ref->chain->corpus;
    const lda_sparse_plan *plan = &ref->plan;
    ref->words = ref->documents + corpus->document_count;
    for (size_t word = 0; word < corpus->word_count; word++) {
        ref->words[word].entries = ref->entries + plan->word_rows[word].first;
    }
    for (size_t d = 0; d < corpus->document_count; d++) {
        ref->documents[d].entries = ref->entries + plan->word_entries +
                                    (size_t)plan->document_rows[d].first * LDA_ROW_ALIGNMENT;
    }
    for (size_t slot = 0; slot < corpus->token_count; slot++) {
        count_slot(ref, corpus->words[plan->slots[slot].token], slot, 1);
    }
}

clml_status lda_sparse_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                        lda_sampler **out, clml_error *error)
{
    reference *ref = calloc(1, sizeof *ref);
    *out = (lda_sampler *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the sampler");
    }
    ref->sampler = (lda_sampler){set_priors, sweep, tally_counts, read_assignments, destroy};
    ref->chain = chain;
    TRY(lda_sparse_plan_make(chain, assignments, (lda_cuts){UINT32_MAX, UINT32_MAX}, &ref->plan,
                             error));

    const size_t topics = chain->topics;
    const size_t entries = ref->plan.word_entries + ref->plan.document_fours * LDA_ROW_ALIGNMENT;
    ref->drawn = calloc(ref->plan.most_slots, sizeof(uint16_t));
    ref->documents = calloc(chain->corpus->document_count + chain->corpus->word_count, sizeof(row));
    ref->entries = calloc(entries, sizeof(lda_count));
    ref->topic_tokens = calloc(topics, sizeof(uint32_t));
    ref->topics = calloc(topics, sizeof(lda_topic));
    ref->smoothing = calloc(topics + 1, sizeof(int64_t));
    ref->phi = calloc(topics, sizeof(float));
    ref->places = calloc(topics, sizeof(uint32_t));
    ref->word_sums = calloc(topics + 1, sizeof(int64_t));
    if (!ref->drawn || !ref->documents || !ref->entries || !ref->topic_tokens || !ref->topics ||
        !ref->smoothing || !ref->phi || !ref->places || !ref->word_sums) {
        return FAIL_MEMORY(error, "the sampler");
    }
    fill_rows(ref);
    return CLML_OK;
}
