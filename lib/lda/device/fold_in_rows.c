#include "lda/device/fold_in_rows.h"

#include "core/arena.h"
#include "lda/fold_in/layout.h"

static const char PURPOSE[] = "the words' topics";

size_t lda_fold_footprint(size_t count, size_t item_bytes, size_t buffer_bytes)
{
    const size_t bytes = size_mul(count, item_bytes);
    return bytes <= buffer_bytes ? rt_buffer_footprint(bytes) : SIZE_MAX;
}

size_t lda_fold_rows_bytes(size_t words, size_t runs, size_t buffer_bytes)
{
    const size_t entries = runs < UINT32_MAX ? size_mul(runs + 1, FOLD_IN_RUN) : SIZE_MAX;
    return size_add(lda_fold_footprint(words + 1, sizeof(uint32_t), buffer_bytes),
                    size_add(lda_fold_footprint(entries, sizeof(uint16_t), buffer_bytes),
                             lda_fold_footprint(entries, sizeof(uint32_t), buffer_bytes)));
}

size_t lda_fold_row_runs(const clml_lda_model *model, size_t word)
{
    return size_div_up(model->words.offsets[word + 1] - model->words.offsets[word], FOLD_IN_RUN);
}

size_t lda_fold_count_runs(const clml_lda_model *model, const uint32_t *words, size_t count)
{
    size_t runs = 0;
    for (size_t i = 0; i < count; i++) {
        runs += lda_fold_row_runs(model, words ? words[i] : i);
    }
    return runs;
}

clml_status lda_fold_rows_upload(lda_fold_rows *rows, rt_stream *stream,
                                 const clml_lda_model *model, const uint32_t *words, size_t count,
                                 clml_error *error)
{
    const lda_rows *from = &model->words;
    const size_t entries = (1 + lda_fold_count_runs(model, words, count)) * FOLD_IN_RUN;
    g_auto(arena) memory = {0};
    uint32_t *first_runs = arena_alloc(&memory, count + 1, sizeof *first_runs);
    uint16_t *topics = arena_alloc(&memory, entries, sizeof *topics);
    uint32_t *counts = arena_alloc(&memory, entries, sizeof *counts);
    TRY(arena_check(&memory, PURPOSE, error));
    first_runs[0] = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t word = words ? words[i] : i;
        size_t at = (size_t)first_runs[i] * FOLD_IN_RUN;
        for (size_t entry = from->offsets[word]; entry < from->offsets[word + 1]; entry++, at++) {
            topics[at] = (uint16_t)from->entries[entry].topic;
            counts[at] = from->entries[entry].count;
        }
        first_runs[i + 1] = (uint32_t)size_div_up(at, FOLD_IN_RUN);
    }
    TRY(rt_upload_table(stream, &rows->first_runs, first_runs, (count + 1) * sizeof *first_runs,
                        PURPOSE, error));
    TRY(rt_upload_table(stream, &rows->topics, topics, entries * sizeof *topics, PURPOSE, error));
    return rt_upload_table(stream, &rows->counts, counts, entries * sizeof *counts, PURPOSE, error);
}

void lda_fold_rows_release(lda_fold_rows *rows)
{
    g_clear_pointer(&rows->first_runs, rt_buffer_release);
    g_clear_pointer(&rows->topics, rt_buffer_release);
    g_clear_pointer(&rows->counts, rt_buffer_release);
}
