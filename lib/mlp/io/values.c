/* The different values of a column: its categories or classes. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/io/reader.h"

uint32_t values_find(const reader *in, size_t row, size_t column, const value_index *index,
                     size_t *respelled)
{
    const char *cell = reader_cell(in, row, column);
    /* A model's value "NA" needs its quotes only where the file has them elsewhere. */
    if (in->surveys[column].has_quoted_gap && survey_is_missing(in, row, column)) {
        return MISSING_VALUE;
    }
    for (size_t way = 0; way < index->ways; way++) {
        if (way == MLP_MATCH_SPELLING && survey_is_missing(in, row, column)) {
            return MISSING_VALUE;
        }
        char buffer[SPELLING_BYTES];
        const text_span key = mlp_match_key(&in->set->encoding, cell, way, buffer);
        if (word_table_find(&index->shared_keys[way], key) != NO_WORD) {
            break;
        }
        const uint32_t value = word_table_find(&index->keys[way], key);
        if (value != NO_WORD) {
            *respelled += way == MLP_MATCH_NUMBER ||
                          (way == MLP_MATCH_SPELLING && !field_read_number(key, &(double){0}));
            return value;
        }
    }
    return NO_WORD;
}

clml_status values_index(reader *in, const string_list *values, size_t first, size_t count,
                         value_index *index)
{
    const mlp_encoding *encoding = &in->set->encoding;
    *index = (value_index){.ways = mlp_match_count(encoding, values == &encoding->labels)};
    for (size_t way = 0; way < index->ways; way++) {
        for (size_t v = 0; v < count; v++) {
            char buffer[SPELLING_BYTES];
            const text_span key =
                mlp_match_key(encoding, strings_get(values, first + v), way, buffer);
            if (way == MLP_MATCH_NUMBER && !field_read_number(key, &(double){0})) {
                continue;
            }
            const bool is_new = word_table_find(&index->keys[way], key) == NO_WORD;
            TRY(word_table_add(is_new ? &index->keys[way] : &index->shared_keys[way], key,
                               (uint32_t)v, in->error));
        }
    }
    return CLML_OK;
}

void values_index_free(value_index *index)
{
    for (size_t way = 0; way < MLP_MATCHES; way++) {
        word_table_free(&index->keys[way]);
        word_table_free(&index->shared_keys[way]);
    }
}

typedef struct spelling_use {
    size_t value;
    size_t cells;
} spelling_use;

typedef struct favourite {
    text_span text;
    size_t cells;
} favourite;

/* Numbers by size, then words by their bytes. */
static int compare_values(const void *a, const void *b)
{
    const text_span *left = &((const favourite *)a)->text;
    const text_span *right = &((const favourite *)b)->text;
    double x;
    double y;
    x = field_read_number(*left, &x) ? x : INFINITY;
    y = field_read_number(*right, &y) ? y : INFINITY;
    return x != y ? (x > y) - (x < y) : strcmp(left->start, right->start);
}

static clml_status add_spelling(reader *in, const char *cell, value_set *values)
{
    /* Only a table's numbers may be codes. */
    const mlp_match way =
        in->set->info.format == CLML_DATASET_CSV ? MLP_MATCH_SPELLING : MLP_MATCH_NUMBER;
    const text_span text = span_trim(span_of(cell));
    char buffer[SPELLING_BYTES];
    const text_span key = mlp_match_key(&in->set->encoding, cell, way, buffer);
    TRY(word_table_add(&values->keys, key, (uint32_t)values->count, in->error));
    TRY(word_table_add(&values->seen, text, (uint32_t)values->uses.count, in->error));
    spelling_use *use = array_append(&values->uses, 1, sizeof *use);
    if (!use) {
        return FAIL_MEMORY(in->error, "the categories");
    }
    *use = (spelling_use){word_table_find(&values->keys, key), 1};
    values->count += use->value == values->count;
    return strings_add(&values->spellings, text.start, span_length(text), in->error);
}

clml_status values_note(reader *in, size_t row, size_t column, value_set *values)
{
    const char *cell = reader_cell(in, row, column);
    if (survey_is_missing(in, row, column)) {
        values->has_gaps = true;
        return CLML_OK;
    }
    const uint32_t known = word_table_find(&values->seen, span_trim(span_of(cell)));
    if (known != NO_WORD) {
        ((spelling_use *)values->uses.items)[known].cells++;
        return CLML_OK;
    }
    if (values->uses.count == CLML_DATASET_MAX_CATEGORIES) {
        return FAIL(in->error, CLML_ERROR_LIMIT,
                    "column '%s' is past the limit of %d categories or classes",
                    reader_column_name(in, column), CLML_DATASET_MAX_CATEGORIES);
    }
    return add_spelling(in, cell, values);
}

/* A tie goes to the shorter and then to small letters, so that the rows' order plays no part. */
static bool is_preferred(favourite one, favourite other)
{
    if (one.cells != other.cells || !other.text.start) {
        return one.cells > other.cells;
    }
    return span_length(one.text) != span_length(other.text)
               ? span_length(one.text) < span_length(other.text)
               : strcmp(one.text.start, other.text.start) > 0;
}

clml_status values_sort(reader *in, const value_set *values, string_list *sorted)
{
    favourite *best = calloc(size_max(values->count, 1), sizeof *best);
    if (!best) {
        return FAIL_MEMORY(in->error, "the categories");
    }
    const spelling_use *uses = values->uses.items;
    for (size_t s = 0; s < values->uses.count; s++) {
        const favourite spelling = {span_of(strings_get(&values->spellings, s)), uses[s].cells};
        if (is_preferred(spelling, best[uses[s].value])) {
            best[uses[s].value] = spelling;
        }
    }
    qsort(best, values->count, sizeof *best, compare_values);
    clml_status status = CLML_OK;
    for (size_t v = 0; v < values->count && status == CLML_OK; v++) {
        status = strings_add(sorted, best[v].text.start, span_length(best[v].text), in->error);
    }
    free(best);
    return status;
}

size_t values_respelled(const value_set *values)
{
    const spelling_use *uses = values->uses.items;
    size_t all = 0;
    size_t most = 0;
    for (size_t s = 0; s < values->uses.count; s++) {
        all += uses[s].cells;
        most = size_max(most, uses[s].cells);
    }
    return all - most;
}

void values_free(value_set *values)
{
    word_table_free(&values->seen);
    word_table_free(&values->keys);
    strings_free(&values->spellings);
    free(values->uses.items);
}
