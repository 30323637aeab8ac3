#include "lda/device/dense_plan.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/ranks.h"

enum {
    PART_TOKENS = 1 << 14
};

static size_t document_bytes(size_t length, const void *user)
{
    const lda_chain *chain = user;
    return lda_dense_row_bytes(chain) + size_div_up(length, chain->steps) * LDA_DENSE_TOKEN_BYTES;
}

/* A word has a row of counts and a row of deltas. */
static size_t word_bytes(size_t word, const void *chain)
{
    (void)word;
    return 2 * lda_dense_row_bytes(chain);
}

static size_t count_parts(const lda_chain *chain, row_range documents)
{
    return rows_weight(chain->corpus->offsets, documents) / PART_TOKENS + 1;
}

static row_range shard_documents(const lda_dense_plan *plan, size_t shard)
{
    const uint64_t *starts = plan->sharding.documents.starts + shard;
    return (row_range){starts[0], starts[1]};
}

static void count_slots(const lda_chain *chain, lda_dense_part *part)
{
    const uint64_t *offsets = chain->corpus->offsets;
    const unsigned step_bits = __builtin_ctz(chain->steps);
    for (size_t d = part->documents.first; d < part->documents.end; d++) {
        const uint64_t rounded_up = offsets[d + 1] - offsets[d] + chain->steps - 1;
        for (uint32_t step = 0; step < chain->steps; step++) {
            const uint32_t first =
                lda_first_position(step, chain->first_document + d, chain->steps);
            part->slots[step] += (rounded_up - first) >> step_bits;
        }
    }
}

/* Cuts a shard into the plan's next parts, and places its slots after those of the shard before. */
static void place_shard(const lda_chain *chain, size_t shard, lda_dense_plan *plan)
{
    const row_range documents = shard_documents(plan, shard);
    const size_t count = count_parts(chain, documents);
    lda_dense_part *parts = plan->parts + plan->part_count;
    plan->part_count += count;
    for (size_t i = 0; i < count; i++) {
        parts[i].documents = rows_part(chain->corpus->offsets, documents, i, count);
        parts[i].shard = shard;
        count_slots(chain, &parts[i]);
    }
    for (size_t step = 0, run = shard * chain->steps; step < chain->steps; step++, run++) {
        const uint32_t first = plan->slot_starts[run];
        uint32_t slot = first;
        for (size_t i = 0; i < count; i++) {
            parts[i].first_slots[step] = slot;
            slot += parts[i].slots[step];
        }
        plan->steps[run] = (lda_dense_step){.first_slot = first, .slots = slot - first};
        plan->slot_starts[run + 1] = slot;
    }
}

/* A pass over the parts, which copies topics from `from` to `to`. */
typedef struct copying {
    const lda_chain *chain;
    const lda_dense_plan *plan;
    const uint16_t *from;
    uint16_t *to;
} copying;

static void run_on_parts(copying *c, parallel_task *run)
{
    const row_range documents = {0, c->chain->corpus->document_count};
    parallel_for(c->plan->part_count, lda_pass_threads(c->chain, documents), run, c);
}

static void fill_slots(size_t index, size_t thread, void *user)
{
    (void)thread;
    const copying *c = user;
    const lda_dense_part *part = &c->plan->parts[index];
    const size_t first_document = shard_documents(c->plan, part->shard).first;
    for (size_t step = 0; step < c->chain->steps; step++) {
        size_t slot = part->first_slots[step];
        for (size_t d = part->documents.first; d < part->documents.end; d++) {
            LDA_FOR_TOKENS (i, c->chain, step, d) {
                c->plan->slots[slot] =
                    (lda_dense_slot){d - first_document, c->chain->corpus->words[i]};
                c->to[slot++] = c->from[i];
            }
        }
    }
}

/* Draws are numbered by step, and then in the order of the whole corpus. */
static clml_status number_draws(const lda_chain *chain, lda_dense_plan *plan, clml_error *error)
{
    const size_t runs = plan->sharding.documents.count * chain->steps;
    uint64_t in_earlier_steps = 0;
    for (size_t step = 0; step < chain->steps; step++) {
        uint64_t own = 0;
        for (size_t run = step; run < runs; run += chain->steps) {
            own += plan->steps[run].slots;
        }
        uint64_t before;
        uint64_t all;
        TRY(ranks_scan(&chain->ranks, own, &before, &all, error));
        for (size_t run = step; run < runs; run += chain->steps) {
            plan->steps[run].first_draw = in_earlier_steps + before;
            before += plan->steps[run].slots;
        }
        in_earlier_steps += all;
    }
    return CLML_OK;
}

clml_status lda_dense_plan_make(const lda_chain *chain, const uint16_t *assignments,
                                lda_shard_limits limits, lda_dense_plan *plan, clml_error *error)
{
    *plan = (lda_dense_plan){0};
    TRY(lda_sharding_make(chain, limits, (lda_memory_cost){document_bytes, word_bytes, chain},
                          &plan->sharding, error));
    const size_t runs = plan->sharding.documents.count * chain->steps;
    plan->steps = arena_alloc(&plan->memory, runs, sizeof *plan->steps);
    plan->slot_starts = arena_alloc(&plan->memory, runs + 1, sizeof *plan->slot_starts);
    plan->slots = arena_alloc(&plan->memory, chain->corpus->token_count, sizeof *plan->slots);
    plan->slot_topics = memory_large(chain->corpus->token_count + 1, sizeof *plan->slot_topics);
    size_t parts = 0;
    for (size_t shard = 0; shard < plan->sharding.documents.count; shard++) {
        parts += count_parts(chain, shard_documents(plan, shard));
    }
    plan->parts = arena_alloc(&plan->memory, parts, sizeof *plan->parts);
    if (plan->memory.lacks_memory || !plan->slot_topics) {
        return FAIL_MEMORY(error, "arranging the corpus");
    }
    for (size_t shard = 0; shard < plan->sharding.documents.count; shard++) {
        place_shard(chain, shard, plan);
    }
    run_on_parts(&(copying){chain, plan, assignments, plan->slot_topics}, fill_slots);
    return number_draws(chain, plan, error);
}

void lda_dense_plan_free(lda_dense_plan *plan)
{
    lda_sharding_free(&plan->sharding);
    arena_free(&plan->memory);
    free(plan->slot_topics);
}

static void order_topics(size_t index, size_t thread, void *user)
{
    (void)thread;
    const copying *c = user;
    const lda_dense_part *part = &c->plan->parts[index];
    for (size_t step = 0; step < c->chain->steps; step++) {
        size_t slot = part->first_slots[step];
        for (size_t d = part->documents.first; d < part->documents.end; d++) {
            LDA_FOR_TOKENS (i, c->chain, step, d) {
                c->to[i] = c->from[slot++];
            }
        }
    }
}

void lda_dense_topics_by_token(const lda_chain *chain, const lda_dense_plan *plan,
                               const uint16_t *slot_topics, uint16_t *assignments)
{
    run_on_parts(&(copying){chain, plan, slot_topics, assignments}, order_topics);
}
