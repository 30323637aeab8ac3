#include "lda/counts.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"

static const char PURPOSE[] = "the topic counts";

static int compare_topics(const void *a, const void *b)
{
    return (int)((const lda_count *)a)->topic - (int)((const lda_count *)b)->topic;
}

/* Appends one row. `dense` has a zero for each topic, before and after. */
static bool add_row(const uint16_t *assignments, size_t count, uint32_t topics, uint32_t *dense,
                    array *entries)
{
    const size_t room = size_min(count, topics);
    lda_count *row = array_append(entries, room, sizeof *row);
    if (!row) {
        return false;
    }
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (dense[assignments[i]]++ == 0) {
            row[used++].topic = assignments[i];
        }
    }
    qsort(row, used, sizeof *row, compare_topics);
    for (size_t i = 0; i < used; i++) {
        row[i].count = dense[row[i].topic];
        dense[row[i].topic] = 0;
    }
    entries->count -= room - used;
    return true;
}

static clml_status count_rows(const uint64_t *starts, size_t rows, const uint16_t *assignments,
                              uint32_t topics, lda_rows *out, clml_error *error)
{
    array entries = {0};
    uint32_t *dense = calloc(topics, sizeof *dense);
    out->offsets = calloc(rows + 1, sizeof *out->offsets);
    bool has_memory = dense && out->offsets;
    for (size_t row = 0; has_memory && row < rows; row++) {
        has_memory = add_row(assignments + starts[row], starts[row + 1] - starts[row], topics,
                             dense, &entries);
        out->offsets[row + 1] = entries.count;
    }
    out->entries = entries.items;
    free(dense);
    return has_memory ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

clml_status lda_count_documents(const clml_corpus_info *corpus, const uint16_t *assignments,
                                uint32_t topics, lda_rows *out, clml_error *error)
{
    return count_rows(corpus->offsets, corpus->document_count, assignments, topics, out, error);
}

clml_status lda_count_words(const clml_corpus_info *corpus, const uint16_t *assignments,
                            uint32_t topics, lda_rows *out, clml_error *error)
{
    *out = (lda_rows){0};
    uint64_t *starts = calloc(corpus->word_count + 2, sizeof *starts);
    uint16_t *by_word = calloc(corpus->token_count + 1, sizeof *by_word);
    clml_status status = starts && by_word ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
    if (status == CLML_OK) {
        /* A counting sort: filling word w moves starts[w + 1] from its start to its end. */
        for (size_t i = 0; i < corpus->token_count; i++) {
            starts[(size_t)corpus->words[i] + 2]++;
        }
        for (size_t word = 0; word < corpus->word_count; word++) {
            starts[word + 2] += starts[word + 1];
        }
        for (size_t i = 0; i < corpus->token_count; i++) {
            by_word[starts[(size_t)corpus->words[i] + 1]++] = assignments[i];
        }
        status = count_rows(starts, corpus->word_count, by_word, topics, out, error);
    }
    free(starts);
    free(by_word);
    return status;
}

void lda_rows_free(lda_rows *rows)
{
    free(rows->offsets);
    free(rows->entries);
    *rows = (lda_rows){0};
}
