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

size_t totals_candidate(const table *sheet)
{
    const size_t last = table_height(sheet) - 1;
    return names_summary(table_cell(sheet, last, 0)) ? table_get_row(sheet, last)->line : 0;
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

typedef struct adder {
    sum (*sums)[COUNT_OF(MARKS)]; /* For each column, as each decimal mark reads it. */
    bool adds_up;
    bool is_word_data; /* The word is also a category or a class. */
} adder;

static clml_status add_row(reader *in, size_t row, void *user)
{
    adder *with = user;
    const bool is_last = row + 1 == in->row_count;
    with->is_word_data |= !is_last && names_summary(reader_cell(in, row, 0));
    const bool is_sum = is_last && says(reader_cell(in, row, 0), TOTAL_WORDS);
    const bool is_mean = is_last && !is_sum && !in->set->encoding.has_first_rules;
    for (size_t c = 1; c < table_width(&in->sheet); c++) {
        for (size_t m = 0; m < COUNT_OF(MARKS); m++) {
            sum *above = &with->sums[c][m];
            double value;
            const char *cell = reader_cell(in, row, c);
            if (cell_read_number(cell, MARKS[m], &value)) {
                with->adds_up |= above->terms >= MIN_SUMMED_ROWS &&
                                 ((is_sum && fabs(value - above->value) < ROUNDING * fabs(value)) ||
                                  (is_mean && shows_mean(above, cell, MARKS[m], value)));
                *above = (sum){above->value + value, above->terms + (value != 0), above->count + 1};
            }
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
    if (in->model) {
        g_auto(string_list) names = {0};
        TRY(model_columns_name(in, &names));
        if (is_value_of_model(&in->set->encoding, strings_get(&names, 0))) {
            return CLML_OK;
        }
    }
    adder with = {.sums = arena_alloc(&in->memory, table_width(&in->sheet), sizeof *with.sums)};
    TRY(arena_check(&in->memory, "the columns", in->error));
    TRY(rows_visit(in, add_row, &with));
    if (with.adds_up && !with.is_word_data) {
        in->set->info.totals_line = in->totals_line;
        in->row_count--;
    }
    return CLML_OK;
}
