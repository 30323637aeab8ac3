/* Sends the other ranks what they need of rank 0's model. */
#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/model/model.h"

/* Gives every rank a copy, from malloc, of what rank 0 passes. It does nothing after a failure. */
static void *broadcast(const clml_ranks *ranks, const void *data, size_t bytes, clml_status *status,
                       clml_error *error)
{
    array all = {0};
    if (*status == CLML_OK) {
        *status = ranks_gather(ranks, data, ranks->rank == 0 ? bytes : 0, true, &all, error);
    }
    return all.items;
}

static clml_status copy_metadata(const clml_ranks *ranks, const clml_lda_model *from,
                                 clml_lda_model *to, clml_error *error)
{
    clml_status status = CLML_OK;
    const clml_lda_info *info = &from->info;
    clml_lda_model *sent = broadcast(ranks, from, sizeof *from, &status, error);
    if (status == CLML_OK) {
        /* Its pointers are rank 0's, so only its numbers are kept. */
        to->corpus_hash = sent->corpus_hash;
        to->info = sent->info;
        to->info.topic_tokens = NULL;
        to->info.assignments = NULL;
        to->info.alpha =
            broadcast(ranks, info->alpha, info->topic_count * sizeof *info->alpha, &status, error);
        to->info.records = broadcast(ranks, info->records,
                                     info->record_count * sizeof *info->records, &status, error);
    }
    if (status == CLML_OK && sent->old_numbers) {
        to->old_numbers = broadcast(ranks, from->old_numbers, info->word_count * sizeof(uint32_t),
                                    &status, error);
    }
    free(sent);
    TRY(status);
    TRY(ranks_gather_strings(ranks, &from->vocabulary, true, &to->vocabulary, error));
    return ranks_gather_strings(ranks, &from->tokenizer, true, &to->tokenizer, error);
}

clml_status lda_broadcast_metadata(const clml_ranks *ranks, const clml_lda_model *model,
                                   clml_lda_model **metadata, clml_error *error)
{
    *metadata = NULL;
    const bool gives = ranks->rank == 0 && model;
    uint32_t givers = gives;
    TRY(ranks_sum(ranks, &givers, 1, CLML_UINT32, error));
    if (givers == 0) {
        return CLML_OK;
    }
    *metadata = calloc(1, sizeof **metadata);
    return *metadata ? copy_metadata(ranks, gives ? model : &(clml_lda_model){0}, *metadata, error)
                     : FAIL_MEMORY(error, "a model");
}

/* Every rank has the metadata and the same sums, so all fail together. */
clml_status lda_check_training_corpus(const clml_ranks *ranks, const clml_lda_model *metadata,
                                      const clml_corpus *corpus, clml_error *error)
{
    const clml_lda_info *saved = &metadata->info;
    const size_t words = corpus->info.word_count;
    uint64_t sums[] = {corpus->info.document_count, corpus->info.token_count,
                       words != saved->word_count};
    uint64_t hash;
    TRY(ranks_sum(ranks, sums, COUNT_OF(sums), CLML_UINT64, error));
    TRY(lda_hash_across_ranks(ranks, corpus->thread_limit, corpus,
                              sums[2] ? NULL : metadata->old_numbers, &hash, error));
    if (saved->document_count != sums[0] || saved->token_count != sums[1] || sums[2] ||
        metadata->corpus_hash != hash) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the corpus (%zu documents, %llu tokens) is not the one that the model was "
                    "trained on (%zu, %llu)",
                    (size_t)sums[0], (unsigned long long)sums[1], saved->document_count,
                    (unsigned long long)saved->token_count);
    }
    return CLML_OK;
}

/* Rank 0 passes `all`, and sends one rank's part at a time, so that no other rank holds more than
 * two parts. */
static clml_status scatter_assignments(const clml_ranks *ranks, const uint16_t *all,
                                       uint64_t own_tokens, clml_lda_model *metadata,
                                       clml_error *error)
{
    uint64_t first = own_tokens;
    for (size_t rank = 1; rank < ranks->count; rank++) {
        uint64_t tokens = rank == ranks->rank ? own_tokens : 0;
        clml_status status = ranks_sum(ranks, &tokens, 1, CLML_UINT64, error);
        void *part =
            broadcast(ranks, all ? all + first : NULL, tokens * sizeof *all, &status, error);
        if (rank == ranks->rank) {
            metadata->info.assignments = part;
        } else {
            free(part);
        }
        TRY(status);
        first += tokens;
    }
    return CLML_OK;
}

clml_status lda_scatter_checkpoint(const clml_ranks *ranks, size_t thread_limit,
                                   const clml_lda_model *model, const clml_corpus *corpus,
                                   clml_lda_model **metadata, const uint16_t **assignments,
                                   clml_error *error)
{
    TRY(lda_broadcast_metadata(ranks, model, metadata, error));
    if (!*metadata) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "model is NULL");
    }
    clml_lda_model *own = *metadata;
    const uint16_t *all = ranks->rank == 0 ? lda_stored_assignments(model) : NULL;
    const clml_status status =
        ranks->rank > 0 || all
            ? CLML_OK
            : FAIL(error, CLML_ERROR_ARGUMENT,
                   "the model is no checkpoint: it was saved without its tokens' topics");
    TRY(ranks_share_failure(ranks, status, error));
    TRY(lda_check_training_corpus(ranks, own, corpus, error));
    TRY(scatter_assignments(ranks, all, corpus->info.token_count, own, error));
    *assignments = all ? all : own->info.assignments;
    if (own->old_numbers) {
        TRY(corpus_reorder_topics(corpus, *assignments, TOKENS_BY_WORD, thread_limit,
                                  &own->sorted_assignments, error));
        *assignments = own->sorted_assignments;
    }
    return CLML_OK;
}
