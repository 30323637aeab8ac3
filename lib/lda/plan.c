#include "lda/plan.h"

#include <stdlib.h>

#include "core/error.h"

static const char PURPOSE[] = "arranging the corpus";

typedef struct ranked_word {
    uint32_t word;
    uint32_t tokens;
} ranked_word;

static int compare_ranks(const void *first, const void *second)
{
    const ranked_word *a = first;
    const ranked_word *b = second;
    return a->tokens != b->tokens ? (a->tokens < b->tokens) - (a->tokens > b->tokens)
                                  : (a->word > b->word) - (a->word < b->word);
}

/* `places` has a cell for each step of each word. This counts the tokens into them or, once they
 * hold first slots, deals the tokens out. */
static void visit_tokens(const lda_chain *chain, uint32_t *places, lda_slot *slots)
{
    const clml_corpus_info *corpus = chain->corpus;
    for (size_t d = 0; d < corpus->document_count; d++) {
        for (size_t i = corpus->offsets[d]; i < corpus->offsets[d + 1]; i++) {
            const size_t step = (i - corpus->offsets[d] + d) & (chain->steps - 1);
            const uint32_t place = places[(size_t)corpus->words[i] * chain->steps + step]++;
            if (slots) {
                slots[place] = (lda_slot){i, d};
            }
        }
    }
}

static void place_rows(const lda_chain *chain, const uint32_t *places, ranked_word *ranking,
                       lda_plan *plan)
{
    const clml_corpus_info *corpus = chain->corpus;
    for (size_t d = 0; d < corpus->document_count; d++) {
        plan->offsets[d + 1] = corpus->offsets[d + 1];
        plan->document_rows[d].first = plan->document_fours;
        plan->document_fours +=
            size_div_up(size_min(corpus->offsets[d + 1] - corpus->offsets[d], chain->topics),
                        LDA_ROW_ALIGNMENT);
    }
    for (size_t word = 0; word < corpus->word_count; word++) {
        ranking[word].word = word;
        for (size_t step = 0; step < chain->steps; step++) {
            ranking[word].tokens += places[word * chain->steps + step];
        }
        plan->word_rows[word].first = plan->word_entries;
        plan->word_entries += size_min(ranking[word].tokens, chain->topics);
    }
}

/* Turns the counts in `places` into first slots, and cuts each word's slots into pieces. */
static clml_status cut_pieces(const lda_chain *chain, const ranked_word *ranking,
                              uint32_t piece_slots, uint32_t *places, lda_plan *plan,
                              clml_error *error)
{
    size_t slot = 0;
    for (size_t step = 0; step < chain->steps; step++) {
        lda_step *s = &plan->steps[step];
        *s = (lda_step){.first_slot = slot, .first_piece = plan->pieces.count};
        for (size_t rank = 0; rank < chain->corpus->word_count; rank++) {
            uint32_t *place = &places[(size_t)ranking[rank].word * chain->steps + step];
            const uint32_t slots = *place;
            *place = slot;
            lda_piece *piece =
                array_append(&plan->pieces, size_div_up(slots, piece_slots), sizeof *piece);
            if (!piece) {
                return FAIL_MEMORY(error, PURPOSE);
            }
            for (size_t done = 0; done < slots; done += piece_slots) {
                *piece++ = (lda_piece){ranking[rank].word, slot + done,
                                       size_min(slots - done, piece_slots), done == 0 ? slots : 0};
            }
            slot += slots;
        }
        s->pieces = plan->pieces.count - s->first_piece;
        plan->most_slots = size_max(plan->most_slots, slot - s->first_slot);
        plan->most_pieces = size_max(plan->most_pieces, s->pieces);
    }
    return CLML_OK;
}

clml_status lda_plan_make(const lda_chain *chain, uint32_t piece_slots, lda_plan *plan,
                          clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    *plan = (lda_plan){
        .steps = calloc(chain->steps, sizeof(lda_step)),
        .slots = calloc(corpus->token_count, sizeof(lda_slot)),
        .offsets = calloc(corpus->document_count + 1, sizeof(uint32_t)),
        .document_rows = calloc(corpus->document_count, sizeof(lda_row)),
        .word_rows = calloc(corpus->word_count, sizeof(lda_row)),
    };
    uint32_t *places = calloc(corpus->word_count, chain->steps * sizeof *places);
    ranked_word *ranking = calloc(corpus->word_count, sizeof *ranking);
    clml_status status = plan->steps && plan->slots && plan->offsets && plan->document_rows &&
                                 plan->word_rows && places && ranking
                             ? CLML_OK
                             : FAIL_MEMORY(error, PURPOSE);
    if (status == CLML_OK) {
        visit_tokens(chain, places, NULL);
        place_rows(chain, places, ranking, plan);
        qsort(ranking, corpus->word_count, sizeof *ranking, compare_ranks);
        status = cut_pieces(chain, ranking, piece_slots, places, plan, error);
    }
    if (status == CLML_OK) {
        visit_tokens(chain, places, plan->slots);
    }
    free(places);
    free(ranking);
    return status;
}

void lda_plan_free(lda_plan *plan)
{
    free(plan->steps);
    free(plan->slots);
    free(plan->pieces.items);
    free(plan->offsets);
    free(plan->document_rows);
    free(plan->word_rows);
}
