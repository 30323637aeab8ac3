#include "lda/device/dense_plan.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"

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

static void fill_slots(const lda_chain *chain, const uint16_t *assignments, lda_dense_plan *plan)
{
    const lda_shards *shards = &plan->sharding.documents;
    uint32_t slot = 0;
    for (size_t run = 0; run < shards->count * chain->steps; run++) {
        const uint64_t *documents = shards->starts + run / chain->steps;
        const uint32_t first = slot;
        for (size_t d = documents[0]; d < documents[1]; d++) {
            LDA_FOR_TOKENS (i, chain, run % chain->steps, d) {
                plan->slots[slot] = (lda_dense_slot){d - documents[0], chain->corpus->words[i]};
                plan->slot_topics[slot++] = assignments[i];
            }
        }
        plan->steps[run] = (lda_dense_step){.first_slot = first, .slots = slot - first};
        plan->slot_starts[run + 1] = slot;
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
    plan->slot_topics = calloc(chain->corpus->token_count + 1, sizeof *plan->slot_topics);
    if (plan->memory.lacks_memory || !plan->slot_topics) {
        return FAIL_MEMORY(error, "arranging the corpus");
    }
    fill_slots(chain, assignments, plan);
    return number_draws(chain, plan, error);
}

void lda_dense_plan_free(lda_dense_plan *plan)
{
    lda_sharding_free(&plan->sharding);
    arena_free(&plan->memory);
    free(plan->slot_topics);
}

void lda_dense_topics_by_token(const lda_chain *chain, const lda_dense_plan *plan,
                               const uint16_t *slot_topics, uint16_t *assignments)
{
    const lda_shards *shards = &plan->sharding.documents;
    for (size_t run = 0; run < shards->count * chain->steps; run++) {
        const uint64_t *documents = shards->starts + run / chain->steps;
        for (size_t d = documents[0]; d < documents[1]; d++) {
            LDA_FOR_TOKENS (i, chain, run % chain->steps, d) {
                assignments[i] = *slot_topics++;
            }
        }
    }
}
