/* The sparse sampler in plain C. A step computes the per-topic tables, draws a topic for each of
 * its tokens from the current counts, word by word, and only then updates the counts. So no
 * draw of a step depends on another, and threads can make them in any order. */
#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "core/ranks.h"
#include "lda/device/sparse_plan.h"
#include "lda/model/counts.h"

enum {
    TASK_SLOTS = 1024,
    TASK_ROWS = 64,
    CACHE_LINE_BYTES = 64,
};

/* The non-zero counts of a document or a word, sorted by topic. The row never outgrows its
 * storage. */
typedef struct row {
    clml_lda_count *entries;
    uint32_t used;
} row;

/* What each thread has of its own. */
typedef struct scratch {
    /* For the current word: its phi for every topic, each topic's index in its row, and the prefix
     * sums of its entries' weights. */
    float *phi;
    uint32_t *places;
    int64_t *word_sums;
    uint32_t *topic_changes; /* To topic_tokens, from the words that it has updated. */
} scratch;

typedef struct reference {
    lda_backend backend;
    const lda_chain *chain;
    lda_scales scales;
    size_t threads;
    bool is_loading; /* Steps draw nothing: they count each token as a move from no topic. */
    uint32_t sweep;
    uint32_t step;
    /* It has one block for each step and one segment for each word. Its arena has the arrays below
     * too. */
    lda_sparse_plan plan;
    uint32_t *moves; /* Of the current step, by lda_move_place. */
    uint32_t *cells;
    row *documents;
    row *words; /* These follow the documents. */
    clml_lda_count *entries;
    uint32_t *topic_tokens;
    lda_topic *topics;
    int64_t *smoothing; /* Exclusive prefix sums of the weights, and their total. */
    scratch *scratches;
} reference;

static void row_add(row *r, uint32_t topic, int32_t change)
{
    uint32_t i = 0;
    for (uint32_t left = r->used; left > 0; left /= 2) {
        i += r->entries[i + left / 2].topic < topic ? left - left / 2 : 0;
    }
    clml_lda_count *entry = &r->entries[i];
    if (i == r->used || entry->topic != topic) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): every token has its rows. */
        memmove(entry + 1, entry, (r->used++ - i) * sizeof *entry);
        *entry = (clml_lda_count){topic, 0};
    }
    entry->count += change;
    if (entry->count == 0) {
        memmove(entry, entry + 1, (--r->used - i) * sizeof *entry);
    }
}

static void row_move(row *r, uint32_t move)
{
    if (lda_move_from(move) != LDA_NO_TOPIC) {
        row_add(r, lda_move_from(move), -1);
    }
    row_add(r, lda_move_to(move), 1);
}

static void count_move(uint32_t *counts, uint32_t move)
{
    if (lda_move_from(move) != LDA_NO_TOPIC) {
        counts[lda_move_from(move)]--;
    }
    counts[lda_move_to(move)]++;
}

static void fill_topic_tables(reference *ref)
{
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k] = lda_topic_of(ref->scales, ref->topics[k].alpha, ref->topic_tokens[k]);
        ref->scratches[0].phi[k] = lda_phi(ref->scales, ref->topics[k], 0);
        ref->smoothing[k + 1] =
            ref->smoothing[k] + lda_smoothing_weight(ref->scales, ref->topics[k]);
    }
    for (size_t thread = 1; thread < ref->threads; thread++) {
        memcpy(ref->scratches[thread].phi, ref->scratches[0].phi,
               ref->chain->topics * sizeof(float));
    }
}

static float document_weight(const float *phi, clml_lda_count entry, uint32_t own)
{
    return (float)(entry.count * (entry.topic != own)) * phi[entry.topic];
}

static uint32_t find_in_document(const float *phi, const row *document, uint32_t own,
                                 lda_way_point at)
{
    float sum = 0;
    for (size_t four = at.way;; four += LDA_WAYS) {
        for (size_t i = 0; i < LDA_ROW_ALIGNMENT; i++) {
            const clml_lda_count entry = document->entries[four * LDA_ROW_ALIGNMENT + i];
            sum += document_weight(phi, entry, own);
            if (sum > at.point) {
                return entry.topic;
            }
        }
    }
}

/* `sums` are the prefix sums of `count` weights. Returns their total without the one at `own`. */
static int64_t sum_without(const int64_t *sums, uint32_t count, uint32_t own)
{
    return sums[count] - (sums[own + 1] - sums[own]);
}

/* Picks an index other than `own`, with probability proportional to its weight. */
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

static uint32_t draw(const reference *ref, const scratch *tables, const row *document,
                     const row *word, uint32_t own, sched_random random)
{
    float sums[LDA_WAYS] = {0};
    uint32_t own_count = 0;
    for (size_t i = 0; i < document->used; i++) {
        const clml_lda_count entry = document->entries[i];
        own_count += entry.count * (entry.topic == own);
        sums[i / LDA_ROW_ALIGNMENT % LDA_WAYS] += document_weight(tables->phi, entry, own);
    }
    const uint32_t topics = ref->chain->topics;
    const uint32_t place = tables->places[own];
    const float stay =
        lda_stay_weight(ref->scales, ref->topics[own], own_count, word->entries[place].count);
    switch (lda_pick_bucket(ref->scales, lda_ways_total(sums),
                            sum_without(tables->word_sums, word->used, place),
                            sum_without(ref->smoothing, topics, own), stay, random.first)) {
    case LDA_DOCUMENT:
        return find_in_document(tables->phi, document, own, lda_pick_way(sums, random.second));
    case LDA_WORD:
        return word->entries[pick_without(tables->word_sums, word->used, place, random.second)]
            .topic;
    case LDA_SMOOTHING:
        return pick_without(ref->smoothing, topics, own, random.second);
    default:
        return own;
    }
}

/* Leaves the move of a segment's slot `i` where its document and its word will look for it. */
static void list_move(const reference *ref, const lda_segment *segment, size_t i, lda_slot slot,
                      uint32_t move)
{
    ref->moves[lda_move_place(slot, __builtin_ctz(ref->chain->steps))] = move;
    if (segment->is_frequent) {
        count_move(ref->cells + segment->first_cell, move);
    } else {
        ref->cells[segment->first_cell + i] = move;
    }
}

static void draw_for_word(const reference *ref, const scratch *tables, const lda_segment *segment)
{
    const row *word = &ref->words[segment->word];
    for (uint32_t i = 0; i < word->used; i++) {
        const clml_lda_count entry = word->entries[i];
        const lda_topic topic = ref->topics[entry.topic];
        tables->phi[entry.topic] = lda_phi(ref->scales, topic, entry.count);
        tables->places[entry.topic] = i;
        tables->word_sums[i + 1] = tables->word_sums[i] + lda_word_weight(topic, entry.count);
    }
    const size_t first = ref->plan.slot_starts[ref->step] + segment->first_slot;
    const lda_slot *slots = ref->plan.slots + first;
    uint16_t *topics = ref->plan.slot_topics + first;
    for (size_t i = 0; i < segment->slots; i++) {
        const uint32_t token = ref->chain->first_token + slots[i].token;
        const uint32_t drawn =
            draw(ref, tables, &ref->documents[slots[i].document], word, topics[i],
                 sched_random_at(ref->chain->seed, token, ref->sweep, LDA_STREAM_SAMPLE));
        if (drawn != topics[i]) {
            list_move(ref, segment, i, slots[i], lda_move(topics[i], drawn));
            topics[i] = drawn;
        }
    }
    for (uint32_t i = 0; i < word->used; i++) {
        const uint32_t k = word->entries[i].topic;
        tables->phi[k] = lda_phi(ref->scales, ref->topics[k], 0);
    }
}

static void load_word(const reference *ref, const lda_segment *segment)
{
    const size_t first = ref->plan.slot_starts[ref->step] + segment->first_slot;
    for (size_t i = 0; i < segment->slots; i++) {
        list_move(ref, segment, i, ref->plan.slots[first + i],
                  lda_move(LDA_NO_TOPIC, ref->plan.slot_topics[first + i]));
    }
}

/* The step's first segment that starts at or after this slot. */
static const lda_segment *segment_from(const reference *ref, size_t slot)
{
    const lda_segment *segments = ref->plan.segments.items;
    size_t low = ref->plan.segment_starts[ref->step];
    for (size_t high = ref->plan.segment_starts[ref->step + 1]; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (segments[middle].first_slot < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return segments + low;
}

/* A task has the words whose slots start in its range. */
static void draw_for_words(size_t task, size_t thread, void *user)
{
    const reference *ref = user;
    const lda_segment *end = segment_from(ref, (task + 1) * TASK_SLOTS);
    for (const lda_segment *word = segment_from(ref, task * TASK_SLOTS); word < end; word++) {
        if (ref->is_loading) {
            load_word(ref, word);
        } else {
            draw_for_word(ref, &ref->scratches[thread], word);
        }
    }
}

/* Applies the documents' moves to their rows, and zeroes them. */
static void update_documents(size_t task, size_t thread, void *user)
{
    (void)thread;
    const reference *ref = user;
    const size_t end = size_min((task + 1) * TASK_ROWS, ref->chain->corpus->document_count);
    for (size_t d = task * TASK_ROWS; d < end; d++) {
        for (size_t i = d > 0 ? ref->plan.move_ends[d - 1] : 0; i < ref->plan.move_ends[d]; i++) {
            if (ref->moves[i] != 0) {
                row_move(&ref->documents[d], ref->moves[i]);
                ref->moves[i] = 0;
            }
        }
    }
}

/* Applies the word's cells to its row, and zeroes them. */
static void update_word(const reference *ref, const lda_segment *word, uint32_t *topic_changes)
{
    uint32_t *cells = ref->cells + word->first_cell;
    for (uint32_t i = 0; i < (word->is_frequent ? ref->chain->topics : word->slots); i++) {
        if (cells[i] != 0 && word->is_frequent) {
            row_add(&ref->words[word->word], i, (int32_t)cells[i]);
            topic_changes[i] += cells[i];
        } else if (cells[i] != 0) {
            row_move(&ref->words[word->word], cells[i]);
            count_move(topic_changes, cells[i]);
        }
        cells[i] = 0;
    }
}

static void update_words(size_t task, size_t thread, void *user)
{
    const reference *ref = user;
    const uint64_t *starts = ref->plan.update_starts + ref->step;
    const size_t first = starts[0] + task * TASK_ROWS;
    for (size_t i = first; i < size_min(first + TASK_ROWS, starts[1]); i++) {
        update_word(ref, (const lda_segment *)ref->plan.updates.items + i,
                    ref->scratches[thread].topic_changes);
    }
}

static void update_topics(reference *ref)
{
    for (const scratch *own = ref->scratches; own < ref->scratches + ref->threads; own++) {
        for (uint32_t k = 0; k < ref->chain->topics; k++) {
            ref->topic_tokens[k] += own->topic_changes[k];
            own->topic_changes[k] = 0;
        }
    }
}

static clml_status run_steps(reference *ref, clml_error *error)
{
    const lda_sparse_plan *plan = &ref->plan;
    const size_t documents = ref->chain->corpus->document_count;
    for (ref->step = 0; ref->step < ref->chain->steps; ref->step++) {
        const size_t slots = plan->slot_starts[ref->step + 1] - plan->slot_starts[ref->step];
        const size_t words = plan->update_starts[ref->step + 1] - plan->update_starts[ref->step];
        if (!ref->is_loading) {
            fill_topic_tables(ref);
        }
        parallel_for(size_div_up(slots, TASK_SLOTS), ref->threads, draw_for_words, ref);
        parallel_for(size_div_up(documents, TASK_ROWS), ref->threads, update_documents, ref);
        TRY(ranks_sum_changes(&ref->chain->ranks, ref->cells, plan->cell_starts[1], error));
        parallel_for(size_div_up(words, TASK_ROWS), ref->threads, update_words, ref);
        update_topics(ref);
    }
    return CLML_OK;
}

static clml_status sweep(lda_backend *backend, uint32_t number, clml_error *error)
{
    reference *ref = (reference *)backend;
    ref->sweep = number;
    ref->is_loading = false;
    return run_steps(ref, error);
}

static clml_status set_priors(lda_backend *backend, const double *alpha, double beta,
                              clml_error *error)
{
    (void)error;
    reference *ref = (reference *)backend;
    ref->scales = lda_chain_scales(ref->chain, alpha, beta);
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k].alpha = (float)alpha[k];
    }
    return CLML_OK;
}

static clml_status fill_histogram(lda_backend *backend, lda_histogram *histogram, clml_error *error)
{
    const reference *ref = (reference *)backend;
    const size_t words = ref->chain->ranks.rank == 0 ? ref->chain->corpus->word_count : 0;
    for (const row *r = ref->documents; r < ref->words + words; r++) {
        for (size_t i = 0; i < r->used; i++) {
            TRY(lda_histogram_add(histogram,
                                  r < ref->words ? r->entries[i].topic : histogram->topics,
                                  r->entries[i].count, error));
        }
    }
    return CLML_OK;
}

static clml_status read_assignments(lda_backend *backend, uint16_t *assignments, clml_error *error)
{
    (void)error;
    const reference *ref = (reference *)backend;
    lda_sparse_topics_by_token(ref->chain, &ref->plan, ref->plan.slot_topics, assignments);
    return CLML_OK;
}

static void destroy(lda_backend *backend)
{
    reference *ref = (reference *)backend;
    lda_sparse_plan_free(&ref->plan);
    free(ref);
}

/* Puts the rows where the plan has them, and counts the tokens as moves from no topic. */
static clml_status fill_rows(reference *ref, clml_error *error)
{
    const clml_corpus_info *corpus = ref->chain->corpus;
    const lda_sparse_plan *plan = &ref->plan;
    ref->words = ref->documents + corpus->document_count;
    for (size_t word = 0; word < corpus->word_count; word++) {
        ref->words[word].entries = ref->entries + plan->word_rows[word].first;
    }
    for (size_t d = 0; d < corpus->document_count; d++) {
        ref->documents[d].entries = ref->entries + plan->entry_starts[1] +
                                    (size_t)plan->document_rows[d].first * LDA_ROW_ALIGNMENT;
    }
    ref->is_loading = true;
    return run_steps(ref, error);
}

/* The padding keeps two threads' tables out of one cache line. */
static scratch make_scratch(arena *memory, size_t topics)
{
    const size_t padded = topics + CACHE_LINE_BYTES / sizeof(float);
    return (scratch){.phi = arena_alloc(memory, padded, sizeof(float)),
                     .places = arena_alloc(memory, padded, sizeof(uint32_t)),
                     .word_sums = arena_alloc(memory, padded + 1, sizeof(int64_t)),
                     .topic_changes = arena_alloc(memory, padded, sizeof(uint32_t))};
}

clml_status lda_sparse_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                        lda_backend **out, clml_error *error)
{
    reference *ref = calloc(1, sizeof *ref);
    *out = (lda_backend *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the sampler");
    }
    ref->backend = (lda_backend){set_priors, sweep, fill_histogram, read_assignments, destroy};
    ref->chain = chain;
    ref->threads = lda_reference_threads(chain->corpus->token_count, chain->thread_limit);
    const size_t topics = chain->topics;
    const lda_plan_limits limits = {LDA_NO_SHARD_LIMITS, 1, UINT32_MAX, topics};
    TRY(lda_sparse_plan_make(chain, assignments, limits, &ref->plan, error));

    const size_t entries = ref->plan.entry_starts[1] + ref->plan.four_starts[1] * LDA_ROW_ALIGNMENT;
    arena *memory = &ref->plan.memory;
    ref->moves = arena_alloc(memory, ref->plan.max_moves + 1, sizeof(uint32_t));
    ref->cells = arena_alloc(memory, ref->plan.cell_starts[1], sizeof(uint32_t));
    ref->documents =
        arena_alloc(memory, chain->corpus->document_count + chain->corpus->word_count, sizeof(row));
    ref->entries = arena_alloc(memory, entries, sizeof(clml_lda_count));
    ref->topic_tokens = arena_alloc(memory, topics, sizeof(uint32_t));
    ref->topics = arena_alloc(memory, topics, sizeof(lda_topic));
    ref->smoothing = arena_alloc(memory, topics + 1, sizeof(int64_t));
    ref->scratches = arena_alloc(memory, ref->threads, sizeof(scratch));
    for (size_t thread = 0; ref->scratches && thread < ref->threads; thread++) {
        ref->scratches[thread] = make_scratch(memory, topics);
    }
    TRY(arena_check(memory, "the sampler", error));
    return fill_rows(ref, error);
}
