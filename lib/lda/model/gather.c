/* Gathers the parts of a model from all ranks. Calls that take `ranks` are collective. */
#include <stdlib.h>
#include <zlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/model/model.h"

enum {
    HASH_BLOCK_OFFSETS = 1024
};

typedef struct checksum {
    uint64_t crc;
    uint64_t bytes;
} checksum;

static clml_status gather_checksums(const clml_ranks *ranks, checksum own, uint64_t *crc,
                                    clml_error *error)
{
    ranks_blocks all;
    const clml_status status = ranks_gather(ranks, &own, sizeof own, true, &all, error);
    const checksum *parts = all.data;
    *crc = 0;
    for (size_t rank = 0; status == CLML_OK && rank < ranks->count; rank++) {
        *crc = crc32_combine(*crc, parts[rank].crc, (z_off_t)parts[rank].bytes);
    }
    ranks_blocks_free(&all);
    return status;
}

/* Concatenated offsets keep the leading zero of rank 0 only. */
static size_t first_gathered_offset(const clml_ranks *ranks)
{
    return ranks->rank > 0;
}

static checksum check_offsets(const uint64_t *offsets, size_t count, uint64_t shift)
{
    uint64_t crc = 0;
    for (size_t first = 0; first < count; first += HASH_BLOCK_OFFSETS) {
        uint64_t block[HASH_BLOCK_OFFSETS];
        const size_t used = size_min(count - first, HASH_BLOCK_OFFSETS);
        for (size_t i = 0; i < used; i++) {
            block[i] = offsets[first + i] + shift;
        }
        crc = crc32_z(crc, (const Bytef *)block, used * sizeof *block);
    }
    return (checksum){crc, count * sizeof *offsets};
}

static checksum check_words(const clml_corpus *corpus, const uint32_t *old_numbers)
{
    const size_t count = corpus->info.token_count;
    const size_t bytes = count * sizeof *corpus->info.words;
    if (!old_numbers) {
        return (checksum){crc32_z(0, (const Bytef *)corpus->info.words, bytes), bytes};
    }
    uint64_t crc = 0;
    for (size_t i = 0; i < count; i++) {
        crc =
            crc32(crc, (const Bytef *)&old_numbers[corpus->as_read.words[i]], sizeof *old_numbers);
    }
    return (checksum){crc, bytes};
}

clml_status lda_hash_across_ranks(const clml_ranks *ranks, const clml_corpus *corpus,
                                  const uint32_t *old_numbers, uint64_t *hash, clml_error *error)
{
    const clml_corpus_info *info = &corpus->info;
    uint64_t first_token;
    TRY(ranks_scan(ranks, info->token_count, &first_token, &(uint64_t){0}, error));
    const size_t first = first_gathered_offset(ranks);
    const checksum own[] = {
        check_offsets(info->offsets + first, info->document_count + 1 - first, first_token),
        check_words(corpus, old_numbers),
    };
    uint64_t crcs[COUNT_OF(own)];
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        TRY(gather_checksums(ranks, own[i], &crcs[i], error));
    }
    *hash = crcs[0] << 32 | crcs[1];
    return CLML_OK;
}

/* Concatenates bytes `first` to `end` of each rank's array on rank 0; the others get NULL. Frees
 * `own`. After a failure it does nothing, and returns `own`. */
static void *gather_array(const clml_ranks *ranks, const void *own, size_t first, size_t end,
                          clml_status *status, clml_error *error)
{
    if (*status != CLML_OK) {
        return (void *)own;
    }
    ranks_blocks all;
    *status = ranks_gather(ranks, (const char *)own + first, end - first, false, &all, error);
    free((void *)own);
    free(all.sizes);
    return all.data;
}

static clml_status gather_documents(const clml_ranks *ranks, clml_lda_model *model,
                                    clml_error *error)
{
    clml_lda_info *info = &model->info;
    lda_rows *rows = &model->documents;
    const uint64_t entries = rows->offsets[info->document_count];
    uint64_t first_entry;
    TRY(ranks_scan(ranks, entries, &first_entry, &(uint64_t){0}, error));
    for (size_t d = 0; d <= info->document_count; d++) {
        rows->offsets[d] += first_entry;
    }
    clml_status status = CLML_OK;
    rows->offsets =
        gather_array(ranks, rows->offsets, first_gathered_offset(ranks) * sizeof *rows->offsets,
                     (info->document_count + 1) * sizeof *rows->offsets, &status, error);
    rows->entries =
        gather_array(ranks, rows->entries, 0, entries * sizeof *rows->entries, &status, error);
    const size_t bytes = info->token_count * sizeof *info->assignments;
    info->assignments = gather_array(ranks, info->assignments, 0, bytes, &status, error);
    if (model->sorted_assignments) {
        model->sorted_assignments =
            gather_array(ranks, model->sorted_assignments, 0, bytes, &status, error);
    }
    return status;
}

/* Adds one rank's word counts to rank 0's. Taking the ranks in turn bounds rank 0's memory. */
static clml_status add_words_of(const clml_ranks *ranks, size_t rank, lda_rows *rows, size_t count,
                                clml_error *error)
{
    const bool sends = ranks->rank == rank;
    ranks_blocks offsets;
    ranks_blocks entries = {0};
    clml_status status =
        ranks_gather(ranks, rows->offsets, sends ? (count + 1) * sizeof *rows->offsets : 0, false,
                     &offsets, error);
    if (status == CLML_OK) {
        status = ranks_gather(ranks, rows->entries,
                              sends ? rows->offsets[count] * sizeof *rows->entries : 0, false,
                              &entries, error);
    }
    if (status == CLML_OK && ranks->rank == 0) {
        status = lda_rows_add(rows, &(lda_rows){offsets.data, entries.data}, count, error);
    }
    ranks_blocks_free(&offsets);
    ranks_blocks_free(&entries);
    return status;
}

clml_status lda_gather_model(const clml_ranks *ranks, clml_lda_model *model, clml_error *error)
{
    if (ranks->count == 1) {
        return CLML_OK;
    }
    clml_lda_info *info = &model->info;
    for (size_t rank = 1; rank < ranks->count; rank++) {
        TRY(add_words_of(ranks, rank, &model->words, info->word_count, error));
    }
    TRY(gather_documents(ranks, model, error));
    const string_list none = {0};
    TRY(ranks_gather_strings(ranks, ranks->rank > 0 ? &model->ids : &none, false, &model->ids,
                             error));
    info->document_count = strings_count(&model->ids);
    return ranks_sum(ranks, &info->token_count, 1, CLML_UINT64, error);
}
