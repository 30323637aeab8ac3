/* Gathers the parts of a model from all ranks. Calls that take `ranks` are collective. */
#include <stdlib.h>
#include <zlib.h>

#include "core/checksum.h"
#include "core/error.h"
#include "core/ranks.h"
#include "lda/model/model.h"

/* A CRC-32, with the length that crc32_combine needs. */
typedef struct checksum {
    uint64_t crc;
    uint64_t bytes;
} checksum;

typedef struct corpus_checksums {
    checksum offsets;
    checksum words;
} corpus_checksums;

static void checksum_add(checksum *sum, const void *data, size_t bytes)
{
    sum->crc = bytes > 0 ? crc32_z(sum->crc, data, bytes) : sum->crc;
    sum->bytes += bytes;
}

/* Concatenated offsets keep the leading zero of rank 0 only. */
static size_t first_gathered_offset(const clml_ranks *ranks)
{
    return ranks->rank > 0;
}

clml_status lda_hash_across_ranks(const clml_ranks *ranks, size_t thread_limit,
                                  const clml_corpus *corpus, const uint32_t *old_numbers,
                                  uint64_t *hash, clml_error *error)
{
    const clml_corpus_info *info = &corpus->info;
    /* One rank allocates nothing, since clml_lda_model_was_trained_on cannot report a failure. */
    const bool is_alone = ranks->count == 1;
    uint64_t first_token = 0;
    TRY(is_alone ? CLML_OK
                 : ranks_scan(ranks, info->token_count, &first_token, &(uint64_t){0}, error));
    corpus_checksums own = {0};
    for (size_t d = first_gathered_offset(ranks); d <= info->document_count; d++) {
        checksum_add(&own.offsets, &(uint64_t){first_token + info->offsets[d]}, sizeof(uint64_t));
    }
    if (old_numbers) {
        for (size_t i = 0; i < info->token_count; i++) {
            checksum_add(&own.words, &old_numbers[corpus->as_read.words[i]], sizeof(uint32_t));
        }
    } else {
        own.words.bytes = info->token_count * sizeof *info->words;
        own.words.crc = checksum_of(info->words, own.words.bytes, thread_limit);
    }
    g_auto(array) all = {0};
    TRY(is_alone ? CLML_OK : ranks_gather(ranks, &own, sizeof own, true, &all, error));
    uint64_t offsets = 0;
    uint64_t words = 0;
    const corpus_checksums *part = is_alone ? &own : all.items;
    for (size_t rank = 0; rank < ranks->count; rank++, part++) {
        offsets = crc32_combine(offsets, part->offsets.crc, (z_off_t)part->offsets.bytes);
        words = crc32_combine(words, part->words.crc, (z_off_t)part->words.bytes);
    }
    *hash = offsets << 32 | words;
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
    array all;
    *status = ranks_gather(ranks, (const char *)own + first, end - first, false, &all, error);
    free((void *)own);
    return all.items;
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
    const size_t offset_bytes = sends ? (count + 1) * sizeof *rows->offsets : 0;
    const size_t entry_bytes = sends ? rows->offsets[count] * sizeof *rows->entries : 0;
    g_auto(array) offsets = {0};
    g_auto(array) entries = {0};
    TRY(ranks_gather(ranks, rows->offsets, offset_bytes, false, &offsets, error));
    TRY(ranks_gather(ranks, rows->entries, entry_bytes, false, &entries, error));
    const lda_rows received = {offsets.items, entries.items};
    return ranks->rank == 0 ? lda_rows_add(rows, &received, count, error) : CLML_OK;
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
