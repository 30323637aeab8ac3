/* Leaves out a spreadsheet's row of totals or means: it comes last, says so, and adds up. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    MIN_SUMMED_ROWS = 2,
    DECIMAL_BASE = 10,
};
static const char MARKS[] = {'.', ','};
static const double ROUNDING = 1e-3; /* Cells are saved with the digits that they show. */

static bool says(const char *cell, const char *words)
{
    char buffer[NAME_KEY_BYTES];
    return !g_ascii_isdigit(*cell) && span_is_listed(name_key(cell, buffer), words);
}

static bool names_summary(const char *cell)
{
    return says(cell, TOTAL_WORDS) || says(cell, MEAN_WORDS);
}

typedef struct last_row {
    size_t line; /* 0 unless its first cell says "total" or "mean". */
    bool is_sum;
} last_row;

static clml_status find_last_row(reader *in, const row_block *block, size_t thread, void *user,
                                 clml_error *error)
{
    (void)thread;
    (void)error;
    const cell_run cells = block_column(block, 0);
    char buffer[CELL_TEXT_BYTES];
    cell_view cell;
    reader_get_cell(in, &cells, block->count - 1, &cell);
    const bool is_summary = names_summary(cells_text(&cells, block->count - 1, buffer));
    *(last_row *)user = (last_row){is_summary ? cell.line : 0, says(cell.text, TOTAL_WORDS)};
    return CLML_OK;
}

typedef struct sum {
    double value;
    size_t terms; /* Those other than 0. */
    size_t count;
} sum;

/* Whether `cell`, which holds `value`, shows the mean to its last digit. */
static bool shows_mean(const sum *above, const char *cell, char mark, double value)
{
    const char *fraction = strchr(cell, mark);
    const double unit =
        pow(DECIMAL_BASE, fraction ? -(double)strspn(fraction + 1, "0123456789") : 0);
    return fabs(value - above->value / (double)above->count) <= unit / 2 + ROUNDING * fabs(value);
}

typedef struct column_sums {
    sum by_mark[COUNT_OF(MARKS)];
    bool adds_up;
} column_sums;

typedef struct adder {
    last_row last;
    column_sums *columns;
    bool is_word_data; /* The word is also a category or a class. */
} adder;

static bool has_summary_word(const reader *in, const cell_run *cells)
{
    cell_groups groups;
    cells_group_texts(cells, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, cells, groups.first_row[g], &cell);
        if (names_summary(cell.text)) {
            return true;
        }
    }
    return false;
}

static bool adds_up(const reader *in, const adder *with, const sum *above, const char *cell,
                    char mark)
{
    double value;
    if (above->terms < MIN_SUMMED_ROWS || !cell_read_number(cell, mark, &value)) {
        return false;
    }
    return with->last.is_sum
               ? fabs(value - above->value) < ROUNDING * fabs(value)
               : !in->set->encoding.has_first_rules && shows_mean(above, cell, mark, value);
}

static void add_cells(const reader *in, const cell_run *cells, char mark, sum *above)
{
    double values[BLOCK_ROWS];
    numbers_read_with(in, cells, mark, values);
    sum now = *above;
    for (size_t r = 0; r < cells->count; r++) {
        if (!isnan(values[r])) {
            now = (sum){now.value + values[r], now.terms + (values[r] != 0), now.count + 1};
        }
    }
    *above = now;
}

static clml_status add_block(reader *in, const row_block *block, size_t column, void *user,
                             clml_error *error)
{
    (void)error;
    adder *with = user;
    const bool has_last = block->first_row + block->count == in->row_count;
    cell_run cells = block_column(block, column);
    cells.count -= has_last;
    if (column == 0) {
        with->is_word_data = with->is_word_data || has_summary_word(in, &cells);
        return CLML_OK;
    }
    column_sums *own = &with->columns[column];
    for (size_t m = 0; m < COUNT_OF(MARKS); m++) {
        add_cells(in, &cells, MARKS[m], &own->by_mark[m]);
        if (has_last) {
            cell_view cell;
            reader_get_cell(in, &cells, cells.count, &cell);
            own->adds_up |= adds_up(in, with, &own->by_mark[m], cell.text, MARKS[m]);
        }
    }
    return CLML_OK;
}

static bool any_names_summary(const string_list *values, size_t first, size_t count)
{
    for (size_t v = first; v < first + count; v++) {
        if (names_summary(strings_get(values, v))) {
            return true;
        }
    }
    return false;
}

/* Whether the model has such a word as a category or a class of that column. */
static bool is_value_of_model(const mlp_encoding *model, const char *column)
{
    for (size_t c = 0; c < model->columns.count; c++) {
        const size_t count = ((const mlp_column *)model->columns.items)[c].category_count;
        if (names_equal(strings_get(&model->column_names, c), column) &&
            any_names_summary(&model->categories, mlp_column_index(model, c)->first, count)) {
            return true;
        }
    }
    return strings_count(&model->target_names) > 0 &&
           names_equal(strings_get(&model->target_names, 0), column) &&
           any_names_summary(&model->labels, 0, strings_count(&model->labels));
}

clml_status totals_leave_out(reader *in)
{
    adder with = {0};
    TRY(rows_visit_last(in, find_last_row, &with.last));
    if (!with.last.line) {
        return CLML_OK;
    }
    if (in->model) {
        g_auto(string_list) names = {0};
        TRY(model_columns_name(in, &names));
        if (is_value_of_model(&in->set->encoding, strings_get(&names, 0))) {
            return CLML_OK;
        }
    }
    const size_t width = table_width(&in->sheet);
    with.columns = arena_alloc(&in->memory, width, sizeof *with.columns);
    TRY(arena_check(&in->memory, "the columns", in->error));
    TRY(rows_visit_columns(in, width, add_block, &with));
    for (size_t c = 1; c < width && !with.is_word_data; c++) {
        if (with.columns[c].adds_up) {
            in->set->info.totals_line = with.last.line;
            in->row_count--;
            break;
        }
    }
    return CLML_OK;
}
