#include "lda/model/histogram.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/ranks.h"

static const char PURPOSE[] = "the histogram of counts";

enum {
    TABLE_CELLS = 1 << 19,
    MIN_WIDTH = 16,
    MAX_WIDTH = 1024,
};

static uint32_t table_width(uint32_t topics)
{
    return size_min(size_max(TABLE_CELLS / topics, MIN_WIDTH), MAX_WIDTH);
}

static int compare_large(const void *first, const void *second)
{
    const lda_large_count *a = first;
    const lda_large_count *b = second;
    return a->topic != b->topic ? (int)a->topic - (int)b->topic
                                : (a->count > b->count) - (a->count < b->count);
}

/* Replaces the large counts with those of all ranks. */
static clml_status gather_large(lda_histogram *histogram, clml_error *error)
{
    array *large = &histogram->large;
    g_auto(array) all = {0};
    TRY(ranks_gather(&histogram->ranks, large->items, large->count * sizeof(lda_large_count), true,
                     &all, error));
    large->count = 0;
    return array_add(large, all.items, all.count / sizeof(lda_large_count), sizeof(lda_large_count))
               ? CLML_OK
               : FAIL_MEMORY(error, PURPOSE);
}

clml_status lda_histogram_create(const clml_corpus_info *corpus, const clml_ranks *ranks,
                                 uint32_t topics, lda_histogram *histogram, clml_error *error)
{
    *histogram = (lda_histogram){.topics = topics, .width = table_width(topics)};
    TRY(ranks_read(ranks, &histogram->ranks, error));
    histogram->table = calloc(lda_histogram_table_bytes(topics), 1);
    histogram->row_starts = calloc((size_t)topics + 2, sizeof *histogram->row_starts);
    histogram->topic_tokens = calloc((size_t)topics + 1, sizeof *histogram->topic_tokens);
    if (!histogram->table || !histogram->row_starts || !histogram->topic_tokens) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    /* The lengths never change, so their bins are made once, as if they were row 0's counts. */
    for (size_t d = 0; d < corpus->document_count; d++) {
        TRY(lda_histogram_add(histogram, 0, corpus->offsets[d + 1] - corpus->offsets[d], error));
    }
    TRY(lda_histogram_finish(histogram, error));
    histogram->lengths = histogram->bins;
    histogram->bins = (array){0};
    lda_histogram_clear(histogram);
    return CLML_OK;
}

void lda_histogram_free(lda_histogram *histogram)
{
    free(histogram->table);
    free(histogram->large.items);
    free(histogram->lengths.items);
    free(histogram->bins.items);
    free(histogram->row_starts);
    free(histogram->topic_tokens);
}

size_t lda_histogram_table_bytes(uint32_t topics)
{
    return ((size_t)topics + 1) * table_width(topics) * sizeof(uint32_t);
}

void lda_histogram_clear(lda_histogram *histogram)
{
    memset(histogram->table, 0, lda_histogram_table_bytes(histogram->topics));
    histogram->large.count = 0;
}

clml_status lda_histogram_add(lda_histogram *histogram, uint32_t row, uint32_t count,
                              clml_error *error)
{
    if (count < histogram->width) {
        histogram->table[(size_t)row * histogram->width + count]++;
        return CLML_OK;
    }
    const lda_large_count large = {row, count};
    return array_add(&histogram->large, &large, 1, sizeof large) ? CLML_OK
                                                                 : FAIL_MEMORY(error, PURPOSE);
}

clml_status lda_histogram_add_dense(lda_histogram *histogram, const int32_t *counts, size_t rows,
                                    bool are_words, clml_error *error)
{
    for (; rows > 0; rows--, counts += lda_dense_pitch(histogram->topics)) {
        for (uint32_t k = 0; k < histogram->topics; k++) {
            if (counts[k] > 0) {
                TRY(lda_histogram_add(histogram, are_words ? histogram->topics : k, counts[k],
                                      error));
            }
        }
    }
    return CLML_OK;
}

static clml_status add_bin(lda_histogram *histogram, uint32_t row, lda_histogram_bin bin,
                           clml_error *error)
{
    histogram->topic_tokens[row] += (uint64_t)bin.count * bin.times;
    return array_add(&histogram->bins, &bin, 1, sizeof bin) ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

clml_status lda_histogram_finish(lda_histogram *histogram, clml_error *error)
{
    TRY(ranks_sum_changes(&histogram->ranks, histogram->table,
                          lda_histogram_table_bytes(histogram->topics) / sizeof *histogram->table,
                          error));
    TRY(histogram->ranks.count > 1 ? gather_large(histogram, error) : CLML_OK);
    lda_large_count *large = histogram->large.items;
    if (histogram->large.count > 0) {
        qsort(large, histogram->large.count, sizeof *large, compare_large);
    }
    histogram->bins.count = 0;
    size_t next = 0;
    for (uint32_t row = 0; row <= histogram->topics; row++) {
        histogram->topic_tokens[row] = 0;
        const uint32_t *times = histogram->table + (size_t)row * histogram->width;
        for (uint32_t count = 1; count < histogram->width; count++) {
            if (times[count] > 0) {
                TRY(add_bin(histogram, row, (lda_histogram_bin){count, times[count]}, error));
            }
        }
        while (next < histogram->large.count && large[next].topic == row) {
            const size_t first = next;
            while (next < histogram->large.count &&
                   compare_large(&large[first], &large[next]) == 0) {
                next++;
            }
            TRY(add_bin(histogram, row, (lda_histogram_bin){large[first].count, next - first},
                        error));
        }
        histogram->row_starts[row + 1] = histogram->bins.count;
    }
    return CLML_OK;
}
