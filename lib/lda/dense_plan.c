#include "lda/dense_plan.h"

#include <stdlib.h>

#include "core/error.h"

clml_status lda_dense_plan_make(const lda_chain *chain, const uint16_t *assignments,
                                lda_dense_plan *plan, clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    *plan = (lda_dense_plan){.slots = calloc(corpus->token_count, sizeof(lda_dense_slot)),
                             .slot_topics = calloc(corpus->token_count, sizeof(uint16_t))};
    if (!plan->slots || !plan->slot_topics) {
        return FAIL_MEMORY(error, "arranging the corpus");
    }
    uint32_t slot = 0;
    for (uint32_t step = 0; step < chain->steps; step++) {
        const uint32_t first = slot;
        for (size_t d = 0; d < corpus->document_count; d++) {
            LDA_FOR_TOKENS (i, chain, step, d) {
                plan->slots[slot] = (lda_dense_slot){d, corpus->document_count + corpus->words[i]};
                plan->slot_topics[slot++] = assignments[i];
            }
        }
        plan->steps[step] = (lda_step){.number = step, .first_slot = first, .slots = slot - first};
    }
    return CLML_OK;
}

void lda_dense_plan_free(lda_dense_plan *plan)
{
    free(plan->slots);
    free(plan->slot_topics);
}

void lda_dense_topics_by_token(const lda_chain *chain, const uint16_t *slot_topics,
                               uint16_t *assignments)
{
    for (uint32_t step = 0; step < chain->steps; step++) {
        for (size_t d = 0; d < chain->corpus->document_count; d++) {
            LDA_FOR_TOKENS (i, chain, step, d) {
                assignments[i] = *slot_topics++;
            }
        }
    }
}
