#include "lda/device/sparse_plan.h"

#include <stdlib.h>

#include "core/parallel.h"
#include "lda/device/word_frequencies.h"

static const char PURPOSE[] = "arranging the corpus";

/* The private state of the task that arranges one step. */
typedef struct step_plan {
    size_t next_slot;
    array segments;
    bool lacks_memory;
} step_plan;

typedef struct planner {
    const lda_chain *chain;
    const uint16_t *assignments;
    lda_sparse_plan *plan;
    lda_word_frequencies frequencies;
    size_t segment_slots;
    uint32_t *first_cells; /* For each word, in order of frequency. */
    step_plan steps[LDA_MAX_STEPS];
} planner;

static size_t document_fours(size_t length, const lda_chain *chain)
{
    return size_div_up(size_min(length, chain->topics), LDA_ROW_ALIGNMENT);
}

/* At worst every slot is a segment. */
static size_t document_bytes(size_t length, const void *user)
{
    const lda_chain *chain = user;
    const size_t slot_bytes =
        sizeof(lda_slot) + sizeof(uint16_t) + sizeof(lda_segment) + sizeof(uint32_t);
    return sizeof(lda_row) + 2 * sizeof(uint32_t) +
           document_fours(length, chain) * LDA_ROW_ALIGNMENT * sizeof(uint32_t) +
           size_div_up(length, chain->steps) * slot_bytes;
}

static size_t word_entries(const planner *p, size_t index)
{
    return size_min(p->frequencies.words[index].tokens, p->chain->topics);
}

static size_t word_bytes(size_t index, const void *user)
{
    const planner *p = user;
    return sizeof(lda_row) + sizeof(lda_segment) +
           (2 * word_entries(p, index) + p->frequencies.words[index].cells) * sizeof(uint32_t);
}

static void place_documents(const planner *p, size_t shard)
{
    lda_sparse_plan *plan = p->plan;
    const uint64_t *documents = plan->sharding.documents.starts + shard;
    const uint64_t *offsets = p->chain->corpus->offsets;
    size_t fours = 0;
    for (size_t d = documents[0]; d < documents[1]; d++) {
        plan->document_rows[d].first = fours;
        fours += document_fours(offsets[d + 1] - offsets[d], p->chain);
        const lda_slot next = {offsets[d + 1] - offsets[documents[0]], d + 1 - documents[0]};
        plan->move_ends[d] = lda_move_place(next, __builtin_ctz(p->chain->steps));
        plan->max_moves = size_max(plan->max_moves, plan->move_ends[d]);
    }
    plan->four_starts[shard + 1] = plan->four_starts[shard] + fours;
}

static void place_words(const planner *p, size_t word_shard)
{
    lda_sparse_plan *plan = p->plan;
    const uint64_t *range = plan->sharding.words.starts + word_shard;
    size_t entries = 0;
    size_t cells = 0;
    for (size_t index = range[0]; index < range[1]; index++) {
        plan->word_rows[index].first = entries;
        entries += word_entries(p, index);
        p->first_cells[index] = cells;
        cells += p->frequencies.words[index].cells;
    }
    plan->entry_starts[word_shard + 1] = plan->entry_starts[word_shard] + entries;
    plan->cell_starts[word_shard + 1] = plan->cell_starts[word_shard] + cells;
}

static uint32_t *row_of(const planner *p, uint32_t *table, size_t step)
{
    return table + step * p->chain->corpus->word_count;
}

static lda_segment whole_word(const planner *p, size_t word_shard, size_t index, uint32_t slots)
{
    return (lda_segment){.word = index - p->plan->sharding.words.starts[word_shard],
                         .slots = slots,
                         .first_cell = p->first_cells[index],
                         .is_frequent = p->frequencies.words[index].is_frequent};
}

static bool add_segment(array *segments, lda_segment segment)
{
    return array_add(segments, &segment, 1, sizeof segment);
}

static bool list_updates(const planner *p, size_t step, size_t word_shard)
{
    lda_sparse_plan *plan = p->plan;
    const lda_shards *word_shards = &plan->sharding.words;
    for (size_t index = word_shards->starts[word_shard];
         index < word_shards->starts[word_shard + 1]; index++) {
        const uint32_t slots =
            row_of(p, p->frequencies.all, step)[p->frequencies.words[index].word];
        if (slots > 0 && !add_segment(&plan->updates, whole_word(p, word_shard, index, slots))) {
            return false;
        }
    }
    plan->update_starts[step * word_shards->count + word_shard + 1] = plan->updates.count;
    return true;
}

/* Splits each word's slots into segments, and replaces its entry in frequencies.own with its first
 * slot. It leaves the block's number of segments in segment_starts, for arrange_steps to sum. */
static void cut_block(planner *p, size_t step, size_t shard, size_t word_shard)
{
    lda_sparse_plan *plan = p->plan;
    step_plan *own = &p->steps[step];
    const size_t block = lda_block_number(&plan->sharding, step, shard, word_shard);
    const uint64_t *range = plan->sharding.words.starts + word_shard;
    const size_t first_slot = own->next_slot;
    for (size_t index = range[0]; index < range[1]; index++) {
        uint32_t *place = row_of(p, p->frequencies.own, step) + p->frequencies.words[index].word;
        uint32_t *before =
            row_of(p, p->frequencies.before, step) + p->frequencies.words[index].word;
        const uint32_t slots = *place;
        for (size_t done = 0; done < slots; done += p->segment_slots) {
            lda_segment segment =
                whole_word(p, word_shard, index, size_min(slots - done, p->segment_slots));
            segment.first_slot = own->next_slot - first_slot + done;
            segment.first_cell += segment.is_frequent ? 0 : *before + done;
            own->lacks_memory |= !add_segment(&own->segments, segment);
            plan->segment_starts[block + 1]++;
        }
        *place = own->next_slot;
        *before += slots;
        own->next_slot += slots;
    }
    plan->slot_starts[block + 1] = own->next_slot;
}

static void fill_slots(const planner *p, size_t step, const uint64_t *documents)
{
    const clml_corpus_info *corpus = p->chain->corpus;
    const uint64_t first_token = corpus->offsets[documents[0]];
    uint32_t *places = row_of(p, p->frequencies.own, step);
    for (size_t d = documents[0]; d < documents[1]; d++) {
        LDA_FOR_TOKENS (i, p->chain, step, d) {
            const uint32_t slot = places[corpus->words[i]]++;
            p->plan->slots[slot] = (lda_slot){i - first_token, d - documents[0]};
            p->plan->slot_topics[slot] = p->assignments[i];
        }
    }
}

static void arrange_step(size_t step, size_t thread, void *shared)
{
    (void)thread;
    planner *p = shared;
    const lda_sharding *sharding = &p->plan->sharding;
    for (size_t shard = 0; shard < sharding->documents.count; shard++) {
        const uint64_t *documents = sharding->documents.starts + shard;
        if (sharding->documents.count > 1) {
            lda_count_slots(p->chain, step, documents[0], documents[1],
                            row_of(p, p->frequencies.own, step));
        }
        for (size_t word_shard = 0; word_shard < sharding->words.count; word_shard++) {
            cut_block(p, step, shard, word_shard);
        }
        fill_slots(p, step, documents);
    }
}

static bool arrange_steps(planner *p)
{
    lda_sparse_plan *plan = p->plan;
    const size_t steps = p->chain->steps;
    for (size_t step = 1; step < steps; step++) {
        p->steps[step].next_slot = p->steps[step - 1].next_slot;
        for (size_t word = 0; word < p->chain->corpus->word_count; word++) {
            p->steps[step].next_slot += row_of(p, p->frequencies.own, step - 1)[word];
        }
    }
    parallel_for(steps, p->chain->thread_limit, arrange_step, p);
    for (size_t block = 0; block < lda_block_number(&plan->sharding, steps, 0, 0); block++) {
        plan->segment_starts[block + 1] += plan->segment_starts[block];
    }
    bool has_memory = true;
    for (step_plan *own = p->steps; own < p->steps + steps; own++) {
        has_memory = has_memory && !own->lacks_memory &&
                     array_add(&plan->segments, own->segments.items, own->segments.count,
                               sizeof(lda_segment));
        array_free(&own->segments);
    }
    return has_memory;
}

static clml_status allocate(const clml_corpus_info *corpus, size_t steps, lda_sparse_plan *plan,
                            clml_error *error)
{
    arena *memory = &plan->memory;
    const size_t word_shards = plan->sharding.words.count;
    const size_t blocks = lda_block_number(&plan->sharding, steps, 0, 0);
    plan->slots = arena_alloc(memory, corpus->token_count, sizeof(lda_slot));
    plan->slot_starts = arena_alloc(memory, blocks + 1, sizeof(uint64_t));
    plan->segment_starts = arena_alloc(memory, blocks + 1, sizeof(uint64_t));
    plan->update_starts = arena_alloc(memory, steps * word_shards + 1, sizeof(uint64_t));
    plan->move_ends = arena_alloc(memory, corpus->document_count, sizeof(uint32_t));
    plan->four_starts = arena_alloc(memory, plan->sharding.documents.count + 1, sizeof(uint64_t));
    plan->word_rows = arena_alloc(memory, corpus->word_count, sizeof(lda_row));
    plan->entry_starts = arena_alloc(memory, word_shards + 1, sizeof(uint64_t));
    plan->cell_starts = arena_alloc(memory, word_shards + 1, sizeof(uint64_t));
    plan->slot_topics = calloc(corpus->token_count + 1, sizeof(uint16_t));
    plan->document_rows = calloc(corpus->document_count + 1, sizeof(lda_row));
    return plan->slot_topics && plan->document_rows ? arena_check(memory, PURPOSE, error)
                                                    : FAIL_MEMORY(error, PURPOSE);
}

clml_status lda_sparse_plan_make(const lda_chain *chain, const uint16_t *assignments,
                                 lda_plan_limits limits, lda_sparse_plan *plan, clml_error *error)
{
    *plan = (lda_sparse_plan){0};
    planner *p = &(planner){.chain = chain, .assignments = assignments, .plan = plan};
    lda_sharding *sharding = &plan->sharding;
    g_auto(arena) scratch = {0};
    p->first_cells = arena_alloc(&scratch, chain->corpus->word_count, sizeof *p->first_cells);
    TRY(arena_check(&scratch, PURPOSE, error));
    TRY(lda_word_frequencies_count(chain, limits.max_moves, &scratch, &p->frequencies, error));
    TRY(lda_sharding_make(chain, limits.shards, (lda_memory_cost){document_bytes, word_bytes, p},
                          sharding, error));
    TRY(allocate(chain->corpus, chain->steps, plan, error));
    const size_t shard_slots =
        chain->corpus->token_count / chain->steps / sharding->documents.count;
    p->segment_slots = size_round_up(shard_slots / limits.segments + 1, limits.segment_quantum);
    for (size_t shard = 0; shard < sharding->documents.count; shard++) {
        place_documents(p, shard);
    }
    for (size_t word_shard = 0; word_shard < sharding->words.count; word_shard++) {
        place_words(p, word_shard);
    }
    for (size_t i = 0; i < chain->steps * sharding->words.count; i++) {
        if (!list_updates(p, i / sharding->words.count, i % sharding->words.count)) {
            return FAIL_MEMORY(error, PURPOSE);
        }
    }
    return arrange_steps(p) ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

void lda_sparse_plan_free(lda_sparse_plan *plan)
{
    arena_free(&plan->memory);
    free(plan->slot_topics);
    free(plan->document_rows);
    array_free(&plan->segments);
    array_free(&plan->updates);
    lda_sharding_free(&plan->sharding);
}

typedef struct ordering {
    const lda_chain *chain;
    const lda_sparse_plan *plan;
    const uint16_t *slot_topics;
    uint16_t *assignments;
} ordering;

static void order_step(size_t step, size_t thread, void *shared)
{
    (void)thread;
    const ordering *o = shared;
    const lda_sharding *sharding = &o->plan->sharding;
    for (size_t shard = 0; shard < sharding->documents.count; shard++) {
        uint16_t *own =
            o->assignments + o->chain->corpus->offsets[sharding->documents.starts[shard]];
        const uint64_t *starts = o->plan->slot_starts + lda_block_number(sharding, step, shard, 0);
        for (size_t slot = starts[0]; slot < starts[sharding->words.count]; slot++) {
            own[o->plan->slots[slot].token] = o->slot_topics[slot];
        }
    }
}

void lda_sparse_topics_by_token(const lda_chain *chain, const lda_sparse_plan *plan,
                                const uint16_t *slot_topics, uint16_t *assignments)
{
    parallel_for(chain->steps, chain->thread_limit, order_step,
                 &(ordering){chain, plan, slot_topics, assignments});
}
