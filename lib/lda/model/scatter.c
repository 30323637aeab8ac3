/* Sends the other ranks what they need of rank 0's model. Both calls are collective, and read
 * `model` on rank 0 only. Destroy `*metadata` even if they fail. */
#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/model/model.h"

/* Gives every rank a copy, from malloc, of what rank 0 passes. It needs freeing in any case. */
static clml_status broadcast(const clml_ranks *ranks, const void *data, size_t bytes, void **copy,
                             clml_error *error)
{
    ranks_blocks all;
    const clml_status status =
        ranks_gather(ranks, data, ranks->rank == 0 ? bytes : 0, true, &all, error);
    free(all.sizes);
    *copy = all.data;
    return status;
}

static clml_status copy_metadata(const clml_ranks *ranks, const clml_lda_model *from,
                                 clml_lda_model *to, clml_error *error)
{
    const clml_lda_info *info = &from->info;
    clml_lda_model numbers = {.info = *info, .corpus_hash = from->corpus_hash};
    numbers.info.alpha = NULL;
    numbers.info.topic_tokens = NULL;
    numbers.info.records = NULL;
    numbers.info.assignments = NULL;
    void *copy;
    clml_status status = broadcast(ranks, &numbers, sizeof numbers, &copy, error);
    if (status == CLML_OK) {
        *to = *(clml_lda_model *)copy;
    }
    free(copy);
    TRY(status);
    status = broadcast(ranks, info->alpha, info->topic_count * sizeof *info->alpha, &copy, error);
    to->info.alpha = copy;
    TRY(status);
    status =
        broadcast(ranks, info->records, info->record_count * sizeof *info->records, &copy, error);
    to->info.records = copy;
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

/* `counts` are the documents and the tokens of all ranks. */
static clml_status check_checkpoint(const clml_lda_model *model, const uint64_t counts[2],
                                    size_t words, uint64_t hash, clml_error *error)
{
    const clml_lda_info *saved = &model->info;
    if (!saved->assignments) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the model is no checkpoint: it was saved without its tokens' topics");
    }
    if (saved->document_count != counts[0] || saved->token_count != counts[1] ||
        saved->word_count != words || model->corpus_hash != hash) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the corpus (%zu documents, %llu tokens) is not the one that the model was "
                    "trained on (%zu, %llu)",
                    (size_t)counts[0], (unsigned long long)counts[1], saved->document_count,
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
        TRY(ranks_sum(ranks, &tokens, 1, CLML_UINT64, error));
        void *part;
        const clml_status status =
            broadcast(ranks, all ? all + first : NULL, tokens * sizeof *all, &part, error);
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

/* The ranks need a migrated model's old word numbers to check and reorder its checkpoint. */
static clml_status broadcast_old_numbers(const clml_ranks *ranks, const clml_lda_model *model,
                                         clml_lda_model *metadata, clml_error *error)
{
    const uint32_t *numbers = ranks->rank == 0 ? model->old_numbers : NULL;
    ranks_blocks all;
    const clml_status status =
        ranks_gather(ranks, numbers, numbers ? metadata->info.word_count * sizeof *numbers : 0,
                     true, &all, error);
    if (status == CLML_OK && all.bytes > 0) {
        metadata->old_numbers = all.data;
        all.data = NULL;
    }
    ranks_blocks_free(&all);
    return status;
}

static clml_status check_corpus(const clml_ranks *ranks, const clml_lda_model *model,
                                const clml_corpus *corpus, const clml_lda_model *metadata,
                                clml_error *error)
{
    const size_t words = corpus->info.word_count;
    uint64_t counts[] = {corpus->info.document_count, corpus->info.token_count};
    uint64_t hash;
    TRY(ranks_sum(ranks, counts, COUNT_OF(counts), CLML_UINT64, error));
    const uint32_t *old_numbers = words == metadata->info.word_count ? metadata->old_numbers : NULL;
    TRY(lda_hash_across_ranks(ranks, corpus, old_numbers, &hash, error));
    const clml_status checked =
        ranks->rank == 0 ? check_checkpoint(model, counts, words, hash, error) : CLML_OK;
    return ranks_share_failure(ranks, checked, error);
}

clml_status lda_scatter_checkpoint(const clml_ranks *ranks, const clml_lda_model *model,
                                   const clml_corpus *corpus, clml_lda_model **metadata,
                                   const uint16_t **assignments, clml_error *error)
{
    TRY(lda_broadcast_metadata(ranks, model, metadata, error));
    if (!*metadata) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "model is NULL");
    }
    clml_lda_model *own = *metadata;
    TRY(broadcast_old_numbers(ranks, model, own, error));
    TRY(check_corpus(ranks, model, corpus, own, error));
    const uint16_t *all = ranks->rank == 0 ? lda_stored_assignments(model) : NULL;
    TRY(scatter_assignments(ranks, all, corpus->info.token_count, own, error));
    *assignments = all ? all : own->info.assignments;
    if (own->old_numbers) {
        TRY(corpus_reorder_topics(corpus, *assignments, TOKENS_BY_WORD, &own->sorted_assignments,
                                  error));
        *assignments = own->sorted_assignments;
    }
    return CLML_OK;
}
