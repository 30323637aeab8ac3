/* The different values of a column: its categories or classes. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/io/reader.h"

static uint32_t find_value(const reader *in, size_t column, const cell_view *cell,
                           const mlp_value_index *index, size_t *respelled)
{
    /* A model's value "NA" needs its quotes only where the file has them elsewhere. */
    const bool needs_quotes = in->profiles[column].has_quoted_missing;
    return needs_quotes && profile_is_missing(in, column, cell)
               ? MLP_MISSING_VALUE
               : mlp_find_value(&in->set->encoding, index, cell->text, !needs_quotes, respelled);
}

size_t values_find(const reader *in, const row_block *block, size_t column, const bool *wanted,
                   const mlp_value_index *index, uint32_t *values)
{
    const cell_run cells = block_column(block, column);
    cell_groups groups;
    cells_group(&cells, wanted, &groups);
    uint32_t of_group[BLOCK_ROWS];
    size_t respelled_cells = 0;
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        size_t respelled = 0;
        of_group[g] = find_value(in, column, &cell, index, &respelled);
        respelled_cells += respelled * groups.size[g];
    }
    for (size_t r = 0; r < cells.count; r++) {
        if (!wanted || wanted[r]) {
            values[r] = of_group[groups.of_row[r]];
        }
    }
    return respelled_cells;
}

typedef struct spelling_use {
    size_t value;
    size_t cells;
} spelling_use;

typedef struct counted_text {
    text_span text;
    size_t cells;
} counted_text;

/* Sorts numbers by size, and then words by their bytes. */
static int compare_values(const void *a, const void *b)
{
    const text_span *left = &((const counted_text *)a)->text;
    const text_span *right = &((const counted_text *)b)->text;
    double x;
    double y;
    x = cell_read_plain_number(*left, &x) ? x : INFINITY;
    y = cell_read_plain_number(*right, &y) ? y : INFINITY;
    return x != y ? (x > y) - (x < y) : strcmp(left->start, right->start);
}

static clml_status add_spelling(const reader *in, const char *cell, size_t count, value_set *values,
                                clml_error *error)
{
    /* Only a table's numbers may be codes. */
    const mlp_match way =
        format_is_table(in->set->info.format) ? MLP_MATCH_NORMALIZED : MLP_MATCH_NUMBER;
    const text_span text = span_trim(span_of(cell));
    char buffer[NAME_KEY_BYTES];
    const text_span key = mlp_match_key(&in->set->encoding, cell, way, buffer);
    TRY(word_table_add(&values->keys, key, (uint32_t)values->count, error));
    TRY(word_table_add(&values->seen, text, (uint32_t)values->uses.count, error));
    spelling_use *use = array_append(&values->uses, 1, sizeof *use);
    if (!use) {
        return FAIL_MEMORY(error, "the categories");
    }
    *use = (spelling_use){word_table_find(&values->keys, key), count};
    values->count += use->value == values->count;
    return strings_add_span(&values->spellings, text, error);
}

static clml_status add_cells(const reader *in, size_t column, const cell_view *cell, size_t count,
                             value_set *values, clml_error *error)
{
    if (profile_is_missing(in, column, cell)) {
        values->has_missing = true;
        return CLML_OK;
    }
    const uint32_t known = word_table_find(&values->seen, span_trim(span_of(cell->text)));
    if (known != NO_WORD) {
        ((spelling_use *)values->uses.items)[known].cells += count;
        return CLML_OK;
    }
    values->is_past_limit = values->uses.count == CLML_DATASET_MAX_CATEGORIES;
    return values->is_past_limit ? CLML_OK : add_spelling(in, cell->text, count, values, error);
}

clml_status values_add(const reader *in, const row_block *block, size_t column, const bool *wanted,
                       value_set *values, clml_error *error)
{
    const cell_run cells = block_column(block, column);
    cell_groups groups;
    cells_group(&cells, wanted, &groups);
    for (size_t g = 0; g < groups.count && !values->is_past_limit; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        TRY(add_cells(in, column, &cell, groups.size[g], values, error));
    }
    return CLML_OK;
}

clml_status values_check_limit(const reader *in, size_t column, const value_set *values)
{
    return values->is_past_limit ? FAIL(in->error, CLML_ERROR_LIMIT,
                                        "column '%s' is past the limit of %d categories or classes",
                                        reader_column_name(in, column), CLML_DATASET_MAX_CATEGORIES)
                                 : CLML_OK;
}

/* A tie goes to the shorter and then to small letters, so that the rows' order plays no part. */
static bool is_preferred(counted_text one, counted_text other)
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
    g_auto(arena) memory = {0};
    counted_text *best = arena_alloc(&memory, values->count, sizeof *best);
    TRY(arena_check(&memory, "the categories", in->error));
    const spelling_use *uses = values->uses.items;
    for (size_t s = 0; s < values->uses.count; s++) {
        const counted_text spelling = {span_of(strings_get(&values->spellings, s)), uses[s].cells};
        if (is_preferred(spelling, best[uses[s].value])) {
            best[uses[s].value] = spelling;
        }
    }
    qsort(best, values->count, sizeof *best, compare_values);
    for (size_t v = 0; v < values->count; v++) {
        TRY(strings_add_span(sorted, best[v].text, in->error));
    }
    return CLML_OK;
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
