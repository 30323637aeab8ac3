#include "lda/sparse_plan.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/threads.h"

static const char PURPOSE[] = "arranging the corpus";

typedef struct ranked_word {
    uint32_t word;
    uint32_t tokens;
} ranked_word;

typedef struct planner {
    const lda_chain *chain;
    const uint16_t *assignments;
    lda_sparse_plan *plan;
    ranked_word *words; /* The most frequent first. */
    /* For each word in each step: its number of slots, and later the next of them to fill. */
    uint32_t *places;
} planner;

static int compare_ranks(const void *first, const void *second)
{
    const ranked_word *a = first;
    const ranked_word *b = second;
    return a->tokens != b->tokens ? (a->tokens < b->tokens) - (a->tokens > b->tokens)
                                  : (a->word > b->word) - (a->word < b->word);
}

static uint32_t *places_in(const planner *p, size_t step)
{
    return p->places + step * p->chain->corpus->word_count;
}

static void count_slots(size_t step, void *shared)
{
    const planner *p = shared;
    const clml_corpus_info *corpus = p->chain->corpus;
    uint32_t *places = places_in(p, step);
    for (size_t d = 0; d < corpus->document_count; d++) {
        LDA_FOR_TOKENS (i, p->chain, step, d) {
            places[corpus->words[i]]++;
        }
    }
}

static void fill_slots(size_t step, void *shared)
{
    const planner *p = shared;
    const clml_corpus_info *corpus = p->chain->corpus;
    uint32_t *places = places_in(p, step);
    for (size_t d = 0; d < corpus->document_count; d++) {
        LDA_FOR_TOKENS (i, p->chain, step, d) {
            const uint32_t slot = places[corpus->words[i]]++;
            p->plan->slots[slot] = (lda_slot){i, d};
            p->plan->slot_topics[slot] = p->assignments[i];
        }
    }
}

static void place_and_rank_rows(planner *p)
{
    const lda_chain *chain = p->chain;
    const clml_corpus_info *corpus = chain->corpus;
    lda_sparse_plan *plan = p->plan;
    for (size_t d = 0; d < corpus->document_count; d++) {
        const size_t length = corpus->offsets[d + 1] - corpus->offsets[d];
        plan->offsets[d + 1] = corpus->offsets[d + 1];
        plan->document_rows[d].first = plan->document_fours;
        plan->document_fours += size_div_up(size_min(length, chain->topics), LDA_ROW_ALIGNMENT);
    }
    for (size_t word = 0; word < corpus->word_count; word++) {
        p->words[word].word = word;
        for (size_t step = 0; step < chain->steps; step++) {
            p->words[word].tokens += places_in(p, step)[word];
        }
        plan->word_rows[word].first = plan->word_entries;
        plan->word_entries += size_min(p->words[word].tokens, chain->topics);
    }
    qsort(p->words, corpus->word_count, sizeof(ranked_word), compare_ranks);
}

/* Turns a step's counts of slots into first slots, and cuts each word's slots into pieces. */
static clml_status cut_step(planner *p, lda_cuts cuts, lda_step *step, clml_error *error)
{
    lda_sparse_plan *plan = p->plan;
    step->first_piece = plan->pieces.count;
    for (size_t rank = 0; rank < p->chain->corpus->word_count; rank++) {
        uint32_t *place = places_in(p, step->number) + p->words[rank].word;
        const uint32_t slots = *place;
        *place = step->first_slot + step->slots;
        step->slots += slots;
        lda_piece *piece =
            array_extend(&plan->pieces, size_div_up(slots, cuts.piece_slots), sizeof *piece);
        if (!piece) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        for (size_t done = 0; done < slots; done += cuts.piece_slots) {
            *piece++ = (lda_piece){.word = p->words[rank].word,
                                   .first_slot = *place + done,
                                   .slots = size_min(slots - done, cuts.piece_slots),
                                   .word_slots = done == 0 ? slots : 0,
                                   .changes = rank < plan->change_rows ? rank + 1 : 0};
        }
    }
    step->pieces = plan->pieces.count - step->first_piece;
    plan->most_slots = size_max(plan->most_slots, step->slots);
    return CLML_OK;
}

static clml_status arrange(planner *p, lda_cuts cuts, clml_error *error)
{
    const lda_chain *chain = p->chain;
    lda_sparse_plan *plan = p->plan;
    threads_run(chain->steps, count_slots, p);
    place_and_rank_rows(p);
    while (plan->change_rows < chain->corpus->word_count &&
           p->words[plan->change_rows].tokens / chain->steps > cuts.most_moves) {
        plan->change_rows++;
    }
    uint32_t slots = 0;
    for (uint32_t step = 0; step < chain->steps; step++) {
        plan->steps[step] = (lda_step){.number = step, .first_slot = slots};
        TRY(cut_step(p, cuts, &plan->steps[step], error));
        slots += plan->steps[step].slots;
    }
    threads_run(chain->steps, fill_slots, p);
    return CLML_OK;
}

clml_status lda_sparse_plan_make(const lda_chain *chain, const uint16_t *assignments, lda_cuts cuts,
                                 lda_sparse_plan *plan, clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    *plan = (lda_sparse_plan){
        .slots = calloc(corpus->token_count, sizeof(lda_slot)),
        .slot_topics = calloc(corpus->token_count, sizeof(uint16_t)),
        .offsets = calloc(corpus->document_count + 1, sizeof(uint32_t)),
        .document_rows = calloc(corpus->document_count, sizeof(lda_row)),
        .word_rows = calloc(corpus->word_count, sizeof(lda_row)),
    };
    planner p = {
        .chain = chain,
        .assignments = assignments,
        .plan = plan,
        .words = calloc(corpus->word_count, sizeof(ranked_word)),
        .places = calloc(corpus->word_count, chain->steps * sizeof(uint32_t)),
    };
    const bool has_memory = plan->slots && plan->slot_topics && plan->offsets &&
                            plan->document_rows && plan->word_rows && p.words && p.places;
    const clml_status status = has_memory ? arrange(&p, cuts, error) : FAIL_MEMORY(error, PURPOSE);
    free(p.words);
    free(p.places);
    return status;
}

void lda_sparse_plan_free(lda_sparse_plan *plan)
{
    free(plan->slots);
    free(plan->slot_topics);
    free(plan->pieces.items);
    free(plan->offsets);
    free(plan->document_rows);
    free(plan->word_rows);
}
