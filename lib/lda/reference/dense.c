/* The dense sampler in plain C. A step computes the per-topic constants, draws a topic for each of
 * its tokens from the current counts, and only then updates the counts. So no draw of a step
 * depends on another, and threads can make them in any order. */
#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "core/ranks.h"
#include "lda/device/dense_plan.h"

enum {
    SLOTS_AHEAD = 4, /* Word rows are read in random order, so they are prefetched. */
    CELLS_PER_CACHE_LINE = 16,
    WORDS_PER_RUN = 8, /* So many neighbouring rows fill whole cache lines. */
};

typedef struct reference {
    lda_backend backend;
    const lda_chain *chain;
    lda_scales scales;
    size_t pitch;
    size_t threads;
    size_t word_tasks; /* A power of two. They take runs of words in turn. */
    uint32_t sweep;
    uint32_t step;
    /* It holds each slot's topic as it is counted. Its arena has the arrays below too. */
    lda_dense_plan plan;
    uint16_t *drawn;
    int32_t *total_changes; /* A row for each word task. */
    int32_t *documents;
    int32_t *words;   /* With the totals as their last row. */
    int32_t *changes; /* `words` itself; or, with several ranks, this rank's deltas. */
    lda_topic topics[LDA_MAX_DENSE_TOPICS];
    /* Two fields of `topics` as arrays, which are 0 past the last topic. */
    float alpha[LDA_MAX_DENSE_TOPICS];
    float inverse[LDA_MAX_DENSE_TOPICS];
} reference;

static int32_t *row_at(const reference *ref, int32_t *counts, size_t row)
{
    return counts + row * ref->pitch;
}

static size_t word_cells(const reference *ref)
{
    return (ref->chain->corpus->word_count + 1) * ref->pitch;
}

static void count_move(int32_t *row, uint32_t from, uint32_t to)
{
    if (from != LDA_NO_TOPIC) {
        row[from]--;
    }
    row[to]++;
}

static clml_status exchange(reference *ref, clml_error *error)
{
    if (ref->changes == ref->words) {
        return CLML_OK;
    }
    const size_t cells = word_cells(ref);
    TRY(ranks_sum_changes(&ref->chain->ranks, (uint32_t *)ref->changes, cells, error));
    for (size_t i = 0; i < cells; i++) {
        ref->words[i] += ref->changes[i];
    }
    memset(ref->changes, 0, cells * sizeof *ref->changes);
    return CLML_OK;
}

static uint32_t draw(const reference *ref, const int32_t *document, const int32_t *word,
                     uint32_t own, uint64_t random)
{
    float weights[LDA_MAX_DENSE_TOPICS];
    for (size_t k = 0; k < ref->pitch; k++) {
        weights[k] = LDA_WEIGHT((float)document[k], ref->alpha[k], (float)word[k], ref->scales.beta,
                                ref->inverse[k]);
    }
    weights[own] = lda_stay_weight(ref->scales, ref->topics[own], document[own], word[own]);
    float sums[LDA_WAYS] = {0};
    for (const float *next = weights; next < weights + ref->pitch; next += LDA_WAYS) {
        for (size_t way = 0; way < LDA_WAYS; way++) {
            sums[way] += next[way];
        }
    }
    const lda_way_point at = lda_pick_way(sums, random);
    uint32_t topic = at.way;
    float sum = 0;
    for (size_t k = at.way; k < ref->pitch; k += LDA_WAYS) {
        sum += weights[k];
        topic += (sum <= at.point) * LDA_WAYS;
    }
    return topic;
}

/* The slots of the current step. */
static size_t first_slot(const reference *ref)
{
    return ref->plan.slot_starts[ref->step];
}

static size_t end_slot(const reference *ref)
{
    return ref->plan.slot_starts[ref->step + 1];
}

static void fill_topic_tables(reference *ref)
{
    const int32_t *totals = row_at(ref, ref->words, ref->chain->corpus->word_count);
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k] = lda_topic_of(ref->scales, ref->alpha[k], totals[k]);
        ref->inverse[k] = ref->topics[k].inverse;
    }
}

/* Only this task reads the part's documents, so it updates their rows once it has drawn. */
static void draw_for_part(size_t part, size_t thread, void *user)
{
    (void)thread;
    const reference *ref = user;
    const lda_dense_slot *slots = ref->plan.slots;
    const uint16_t *topics = ref->plan.slot_topics;
    const size_t first = ref->plan.parts[part].first_slots[ref->step];
    const size_t end = first + ref->plan.parts[part].slots[ref->step];
    for (size_t i = first; i < end; i++) {
        const int32_t *later =
            row_at(ref, ref->words, slots[size_min(i + SLOTS_AHEAD, end - 1)].word);
        for (size_t k = 0; k < ref->pitch; k += CELLS_PER_CACHE_LINE) {
            __builtin_prefetch(later + k);
        }
        const uint32_t number = ref->plan.steps[ref->step].first_draw + (i - first_slot(ref));
        ref->drawn[i - first_slot(ref)] =
            draw(ref, row_at(ref, ref->documents, slots[i].document),
                 row_at(ref, ref->words, slots[i].word), topics[i],
                 sched_random_at(ref->chain->seed, number, ref->sweep, LDA_STREAM_SAMPLE).first);
    }
    for (size_t i = first; i < end; i++) {
        count_move(row_at(ref, ref->documents, slots[i].document), topics[i],
                   ref->drawn[i - first_slot(ref)]);
    }
}

/* Each task goes through all the step's slots, and counts the moves of its own words. */
static void update_words(size_t task, size_t thread, void *user)
{
    (void)thread;
    const reference *ref = user;
    const lda_dense_slot *slots = ref->plan.slots + first_slot(ref);
    const uint16_t *topics = ref->plan.slot_topics + first_slot(ref);
    int32_t totals[LDA_MAX_DENSE_TOPICS] = {0};
    for (size_t i = 0, count = end_slot(ref) - first_slot(ref); i < count; i++) {
        if ((slots[i].word / WORDS_PER_RUN & (ref->word_tasks - 1)) == task) {
            count_move(row_at(ref, ref->changes, slots[i].word), topics[i], ref->drawn[i]);
            count_move(totals, topics[i], ref->drawn[i]);
        }
    }
    memcpy(row_at(ref, ref->total_changes, task), totals, ref->pitch * sizeof *totals);
}

/* Moves the step's slots to their drawn topics, in all counts but the documents'. */
static clml_status apply_moves(reference *ref, clml_error *error)
{
    parallel_for(ref->word_tasks, ref->threads, update_words, ref);
    int32_t *totals = row_at(ref, ref->changes, ref->chain->corpus->word_count);
    for (size_t i = 0; i < ref->word_tasks * ref->pitch; i++) {
        totals[i % ref->pitch] += ref->total_changes[i];
    }
    memcpy(ref->plan.slot_topics + first_slot(ref), ref->drawn,
           (end_slot(ref) - first_slot(ref)) * sizeof *ref->drawn);
    return exchange(ref, error);
}

static clml_status sweep(lda_backend *backend, uint32_t number, clml_error *error)
{
    reference *ref = (reference *)backend;
    ref->sweep = number;
    for (ref->step = 0; ref->step < ref->chain->steps; ref->step++) {
        fill_topic_tables(ref);
        parallel_for(ref->plan.part_count, ref->threads, draw_for_part, ref);
        TRY(apply_moves(ref, error));
    }
    return CLML_OK;
}

static clml_status set_priors(lda_backend *backend, const double *alpha, double beta,
                              clml_error *error)
{
    (void)error;
    reference *ref = (reference *)backend;
    ref->scales = lda_chain_scales(ref->chain, alpha, beta);
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->alpha[k] = (float)alpha[k];
    }
    return CLML_OK;
}

static clml_status fill_histogram(lda_backend *backend, lda_histogram *histogram, clml_error *error)
{
    const reference *ref = (reference *)backend;
    const clml_corpus_info *corpus = ref->chain->corpus;
    TRY(lda_histogram_add_dense(histogram, ref->documents, corpus->document_count, false, error));
    return lda_histogram_add_dense(
        histogram, ref->words, ref->chain->ranks.rank == 0 ? corpus->word_count : 0, true, error);
}

static clml_status read_assignments(lda_backend *backend, uint16_t *assignments, clml_error *error)
{
    (void)error;
    const reference *ref = (reference *)backend;
    lda_dense_topics_by_token(ref->chain, &ref->plan, ref->plan.slot_topics, assignments);
    return CLML_OK;
}

static void destroy(lda_backend *backend)
{
    reference *ref = (reference *)backend;
    lda_dense_plan_free(&ref->plan);
    free(ref);
}

/* Takes each of the part's slots as drawn for its first topic, from none. */
static void load_part(size_t part, size_t thread, void *user)
{
    (void)thread;
    const reference *ref = user;
    const size_t first = ref->plan.parts[part].first_slots[ref->step];
    for (size_t i = first; i < first + ref->plan.parts[part].slots[ref->step]; i++) {
        const uint16_t topic = ref->drawn[i - first_slot(ref)] = ref->plan.slot_topics[i];
        ref->plan.slot_topics[i] = LDA_NO_TOPIC;
        count_move(row_at(ref, ref->documents, ref->plan.slots[i].document), LDA_NO_TOPIC, topic);
    }
}

static size_t most_step_slots(const reference *ref)
{
    size_t most = 0;
    for (size_t step = 0; step < ref->chain->steps; step++) {
        most = size_max(most, ref->plan.steps[step].slots);
    }
    return most;
}

clml_status lda_dense_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                       lda_backend **out, clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    reference *ref = malloc(sizeof *ref);
    *out = (lda_backend *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the sampler");
    }
    *ref = (reference){
        .backend = {set_priors, sweep, fill_histogram, read_assignments, destroy},
        .chain = chain,
        .pitch = lda_dense_pitch(chain->topics),
        .threads = lda_reference_threads(corpus->token_count, chain->thread_limit),
    };
    ref->word_tasks = size_floor_pow2(ref->threads);
    TRY(lda_dense_plan_make(chain, assignments, LDA_NO_SHARD_LIMITS, &ref->plan, error));
    arena *memory = &ref->plan.memory;
    ref->drawn = arena_alloc(memory, most_step_slots(ref), sizeof(uint16_t));
    ref->total_changes = arena_alloc(memory, ref->word_tasks, ref->pitch * sizeof(int32_t));
    ref->documents = arena_alloc(memory, corpus->document_count, ref->pitch * sizeof(int32_t));
    ref->words = arena_alloc(memory, word_cells(ref), sizeof(int32_t));
    ref->changes =
        chain->ranks.count > 1 ? arena_alloc(memory, word_cells(ref), sizeof(int32_t)) : ref->words;
    TRY(arena_check(memory, "the sampler", error));
    for (ref->step = 0; ref->step < chain->steps; ref->step++) {
        parallel_for(ref->plan.part_count, ref->threads, load_part, ref);
        TRY(apply_moves(ref, error));
    }
    return CLML_OK;
}
