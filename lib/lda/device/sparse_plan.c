#include "lda/device/sparse_plan.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "lda/device/word_frequencies.h"

static const char PURPOSE[] = "arranging the corpus";

enum {
    SLOTS_AHEAD = 16 /* Tokens are visited in random order, so they are prefetched. */
};

/* The private state of the task that arranges one step. */
typedef struct step_plan {
    size_t next_slot;
    array segments;
    array updates;
    bool lacks_memory;
} step_plan;

typedef struct planner {
    const lda_chain *chain;
    const uint16_t *assignments;
    lda_sparse_plan *plan;
    lda_word_frequencies frequencies;
    size_t segment_slots;
    uint32_t *first_cells; /* For each word, in order of frequency. */
    size_t shard;          /* Of documents: the one that is being arranged. */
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

static uint32_t *row_of(const planner *p, uint32_t *table, size_t row)
{
    return table + row * p->chain->corpus->word_count;
}

static lda_segment whole_word(const planner *p, size_t word_shard, size_t index, uint32_t slots)
{
    return (lda_segment){.word = index - p->plan->sharding.words.starts[word_shard],
                         .slots = slots,
                         .first_cell = p->first_cells[index],
                         .is_frequent = p->frequencies.words[index].is_frequent};
}

static void add_segment(step_plan *own, array *list, lda_segment segment)
{
    own->lacks_memory |= !array_add(list, &segment, 1, sizeof segment);
}

/* It leaves each list's length in update_starts, for join_steps to sum. */
static void list_updates(size_t step, size_t thread, void *user)
{
    (void)thread;
    planner *p = user;
    step_plan own = p->steps[step];
    const lda_shards *word_shards = &p->plan->sharding.words;
    const uint32_t *all = row_of(p, p->frequencies.all, step);
    for (size_t word_shard = 0; word_shard < word_shards->count; word_shard++) {
        const size_t listed = own.updates.count;
        for (size_t index = word_shards->starts[word_shard];
             index < word_shards->starts[word_shard + 1]; index++) {
            const uint32_t slots = all[p->frequencies.words[index].word];
            if (slots > 0) {
                add_segment(&own, &own.updates, whole_word(p, word_shard, index, slots));
            }
        }
        p->plan->update_starts[step * word_shards->count + word_shard + 1] =
            own.updates.count - listed;
    }
    p->steps[step] = own;
}

/* Replaces the word's entry in frequencies.own, for each part, with the part's first slot. Returns
 * the word's number of slots. */
static uint32_t place_word(const planner *p, size_t step, uint32_t word, size_t first_slot)
{
    uint32_t slots = 0;
    for (size_t part = 0; part < p->frequencies.parts; part++) {
        uint32_t *place = row_of(p, p->frequencies.own, step * p->frequencies.parts + part) + word;
        const uint32_t count = *place;
        *place = first_slot + slots;
        slots += count;
    }
    return slots;
}

/* Splits each word's slots into segments. It leaves the block's number of segments in
 * segment_starts, for join_steps to sum. */
static void cut_block(const planner *p, step_plan *own, size_t step, size_t word_shard)
{
    lda_sparse_plan *plan = p->plan;
    const uint64_t *range = plan->sharding.words.starts + word_shard;
    const size_t first_slot = own->next_slot;
    const size_t first_segment = own->segments.count;
    for (size_t index = range[0]; index < range[1]; index++) {
        const uint32_t word = p->frequencies.words[index].word;
        uint32_t *before = row_of(p, p->frequencies.before, step) + word;
        const uint32_t slots = place_word(p, step, word, own->next_slot);
        for (size_t done = 0; done < slots; done += p->segment_slots) {
            lda_segment segment =
                whole_word(p, word_shard, index, size_min(slots - done, p->segment_slots));
            segment.first_slot = own->next_slot - first_slot + done;
            segment.first_cell += segment.is_frequent ? 0 : *before + done;
            add_segment(own, &own->segments, segment);
        }
        *before += slots;
        own->next_slot += slots;
    }
    const size_t block = lda_block_number(&plan->sharding, step, p->shard, word_shard);
    plan->segment_starts[block + 1] = own->segments.count - first_segment;
    plan->slot_starts[block + 1] = own->next_slot;
}

static void cut_step(size_t step, size_t thread, void *user)
{
    (void)thread;
    planner *p = user;
    step_plan own = p->steps[step]; /* A copy shares no cache line with another task's. */
    for (size_t word_shard = 0; word_shard < p->plan->sharding.words.count; word_shard++) {
        cut_block(p, &own, step, word_shard);
    }
    p->steps[step] = own;
}

static row_range shard_documents(const planner *p)
{
    const uint64_t *starts = p->plan->sharding.documents.starts + p->shard;
    return (row_range){starts[0], starts[1]};
}

/* A task has one part of the shard's documents in one step. */
static void fill_slots(size_t task, size_t thread, void *user)
{
    (void)thread;
    const planner *p = user;
    const lda_chain chain = *p->chain;
    const size_t parts = p->frequencies.parts;
    const row_range shard = shard_documents(p);
    const row_range part = rows_part(chain.corpus->offsets, shard, task % parts, parts);
    const uint64_t first_token = chain.corpus->offsets[shard.first];
    uint32_t *places = row_of(p, p->frequencies.own, task);
    for (size_t d = part.first; d < part.end; d++) {
        LDA_FOR_TOKENS (i, &chain, task / parts, d) {
            const uint32_t slot = places[chain.corpus->words[i]]++;
            p->plan->slots[slot] = (lda_slot){i - first_token, d - shard.first};
            p->plan->slot_topics[slot] = p->assignments[i];
        }
    }
}

static void arrange_shards(planner *p)
{
    const size_t steps = p->chain->steps;
    const size_t step_cells = p->frequencies.parts * p->chain->corpus->word_count;
    for (size_t step = 1, slots = 0; step < steps; step++) {
        for (size_t i = (step - 1) * step_cells; i < step * step_cells; i++) {
            slots += p->frequencies.own[i];
        }
        p->steps[step].next_slot = slots;
    }
    const size_t shards = p->plan->sharding.documents.count;
    for (p->shard = 0; p->shard < shards; p->shard++) {
        if (shards > 1) {
            lda_count_slots(p->chain, shard_documents(p), &p->frequencies);
        }
        const size_t threads = lda_pass_threads(p->chain, shard_documents(p));
        parallel_for(steps, threads, cut_step, p);
        parallel_for(steps * p->frequencies.parts, threads, fill_slots, p);
    }
}

/* Turns `count` lengths, which follow a 0, into starts. Then makes room for that many segments. */
static bool make_list(uint64_t *starts, size_t count, array *list)
{
    for (size_t i = 0; i < count; i++) {
        starts[i + 1] += starts[i];
    }
    *list = (array){memory_large(starts[count], sizeof(lda_segment)), starts[count], starts[count]};
    return list->items != NULL;
}

static void move_segments(array *from, array *to, size_t first)
{
    if (from->count > 0) {
        memcpy((lda_segment *)to->items + first, from->items, from->count * sizeof(lda_segment));
    }
    array_free(from);
}

static void join_step(size_t step, size_t thread, void *user)
{
    (void)thread;
    planner *p = user;
    lda_sparse_plan *plan = p->plan;
    move_segments(&p->steps[step].segments, &plan->segments,
                  plan->segment_starts[lda_block_number(&plan->sharding, step, 0, 0)]);
    move_segments(&p->steps[step].updates, &plan->updates,
                  plan->update_starts[step * plan->sharding.words.count]);
}

/* Puts the steps' own lists together, and frees them. */
static bool join_steps(planner *p, size_t threads)
{
    lda_sparse_plan *plan = p->plan;
    const size_t steps = p->chain->steps;
    bool has_memory =
        make_list(plan->segment_starts, lda_block_number(&plan->sharding, steps, 0, 0),
                  &plan->segments) &&
        make_list(plan->update_starts, steps * plan->sharding.words.count, &plan->updates);
    for (size_t step = 0; step < steps; step++) {
        has_memory &= !p->steps[step].lacks_memory;
    }
    parallel_for(has_memory ? steps : 0, threads, join_step, p);
    for (size_t step = 0; step < steps; step++) {
        array_free(&p->steps[step].segments);
        array_free(&p->steps[step].updates);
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
    plan->slot_topics = memory_large(corpus->token_count + 1, sizeof(uint16_t));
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
    const size_t threads = lda_pass_threads(chain, (row_range){0, chain->corpus->document_count});
    parallel_for(chain->steps, threads, list_updates, p);
    arrange_shards(p);
    return join_steps(p, threads) ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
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
    size_t parts; /* Of a step's slots in one shard. */
} ordering;

static void order_part(size_t task, size_t thread, void *user)
{
    (void)thread;
    const ordering *o = user;
    const lda_sharding *sharding = &o->plan->sharding;
    const size_t part = task % o->parts;
    const size_t shard = task / o->parts % sharding->documents.count;
    const size_t step = task / o->parts / sharding->documents.count;
    const uint64_t *starts = o->plan->slot_starts + lda_block_number(sharding, step, shard, 0);
    const uint64_t count = starts[sharding->words.count] - starts[0];
    const lda_slot *slots = o->plan->slots;
    uint16_t *own = o->assignments + o->chain->corpus->offsets[sharding->documents.starts[shard]];
    const size_t end = starts[0] + count * (part + 1) / o->parts;
    for (size_t slot = starts[0] + count * part / o->parts; slot < end; slot++) {
        __builtin_prefetch(own + slots[size_min(slot + SLOTS_AHEAD, end - 1)].token, true);
        own[slots[slot].token] = o->slot_topics[slot];
    }
}

void lda_sparse_topics_by_token(const lda_chain *chain, const lda_sparse_plan *plan,
                                const uint16_t *slot_topics, uint16_t *assignments)
{
    const size_t runs = chain->steps * plan->sharding.documents.count;
    const size_t parts = chain->corpus->token_count / runs / ROW_TASK_TOKENS + 1;
    parallel_for(runs * parts,
                 lda_pass_threads(chain, (row_range){0, chain->corpus->document_count}), order_part,
                 &(ordering){chain, plan, slot_topics, assignments, parts});
}
