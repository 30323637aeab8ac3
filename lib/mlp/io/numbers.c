/* Reads the numbers of a column whose decimal mark is settled, and finds the first cell that is
 * none. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

static char mark_of(const reader *in, size_t column)
{
    return in->profiles[column].mark == ',' ? ',' : '.';
}

void numbers_read_with(const reader *in, const cell_run *cells, char mark, double *values)
{
    if (!cells_read_numbers(cells, mark, values)) {
        return;
    }
    cell_groups groups;
    cells_group_texts(cells, &groups);
    double of_group[BLOCK_ROWS];
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, cells, groups.first_row[g], &cell);
        double value;
        of_group[g] = cell_read_number(cell.text, mark, &value) ? value : NAN;
    }
    for (size_t r = 0; r < cells->count; r++) {
        if (packed_is_text(cells_get(cells, r))) {
            values[r] = of_group[groups.of_row[r]];
        }
    }
}

void numbers_read(const reader *in, const row_block *block, size_t column, double *values)
{
    const cell_run cells = block_column(block, column);
    numbers_read_with(in, &cells, mark_of(in, column), values);
}

static const char *find_problem(const reader *in, size_t column, const char *cell)
{
    if (cell_lacks_number(cell)) {
        return NULL;
    }
    const char mark = mark_of(in, column);
    double value;
    double other;
    if (!cell_read_number(cell, mark, &value)) {
        return cell_read_number(cell, mark == ',' ? '.' : ',', &other)
                   ? "has another decimal mark than the column"
               : in->model ? "is not a number"
                           : "is not a number; correct it, or make the column categorical "
                             "(--categorical), or ignore it (--ignore)";
    }
    if (!in->profiles[column].mark && strpbrk(cell, in->has_ambiguous_points ? ".," : ",") &&
        cell_read_number(cell, ',', &other) && other != value) {
        return strchr(cell, ',') ? "is ambiguous: its comma may mark decimals (--decimal-comma "
                                   "yes) or separate thousands (--decimal-comma no)"
                                 : "is ambiguous: its point may mark decimals (--decimal-comma "
                                   "no) or separate thousands (--decimal-comma yes)";
    }
    return NULL;
}

static bool may_have_problem(const reader *in, const column_profile *profile)
{
    return profile->words > 0 ||
           (profile->mark == ',' ? profile->point_votes : profile->comma_votes) > 0 ||
           (!profile->mark &&
            (profile->has_comma_group || (profile->has_group && in->has_ambiguous_points)));
}

/* The first of the rows before `end` that is in use and has a problem; else `end`. */
static size_t find_bad_row(const reader *in, const row_block *block, size_t column, size_t end)
{
    cell_run cells = block_column(block, column);
    cells.count = end;
    double values[BLOCK_ROWS];
    cells_read_numbers(&cells, mark_of(in, column), values);
    bool is_doubtful[BLOCK_ROWS];
    for (size_t r = 0; r < end; r++) {
        is_doubtful[r] = (!in->places || in->places[block->first_row + r] != NO_PLACE) &&
                         (isnan(values[r]) || !in->profiles[column].mark);
    }
    cell_groups groups;
    cells_group(&cells, is_doubtful, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        if (find_problem(in, column, cell.text)) {
            return groups.first_row[g];
        }
    }
    return end;
}

static clml_status check_block(reader *in, const row_block *block, size_t thread, void *user,
                               clml_error *error)
{
    (void)thread;
    const array *columns = user;
    size_t bad_row = block->count;
    size_t bad_column = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const size_t row = find_bad_row(in, block, columns_get(columns, i), bad_row);
        bad_column = row < bad_row ? columns_get(columns, i) : bad_column;
        bad_row = row;
    }
    if (bad_row == block->count) {
        return CLML_OK;
    }
    const cell_run cells = block_column(block, bad_column);
    cell_view cell;
    reader_get_cell(in, &cells, bad_row, &cell);
    return FAIL(error, CLML_ERROR_MALFORMED, "%s %zu, column '%s': '%.60s' %s",
                in->frame ? "row" : "line", cell.line, reader_column_name(in, bad_column),
                cell.text, find_problem(in, bad_column, cell.text));
}

static bool holds_numbers(const reader *in, size_t column)
{
    const clml_column_role role = format_is_table(in->set->info.format)
                                      ? dataset_column(in->set, column)->role
                                      : CLML_COLUMN_TARGET;
    return role == CLML_COLUMN_NUMBER ||
           (role == CLML_COLUMN_TARGET && in->set->encoding.task == CLML_TASK_REGRESS &&
            in->set->info.rows_without_target < in->row_count);
}

/* A message quotes the cell, so a failure is found anew once all cells have their spellings. */
static clml_status check_columns(reader *in, array *columns)
{
    rows_narrow_next_pass(in, columns);
    const clml_status status = rows_visit_blocks(in, rows_threads(in), check_block, columns);
    if (status != CLML_ERROR_MALFORMED) {
        return status;
    }
    TRY(rows_keep_spellings(in, columns));
    rows_narrow_next_pass(in, columns);
    return rows_visit_blocks(in, rows_threads(in), check_block, columns);
}

clml_status numbers_check(reader *in)
{
    g_auto(array) columns = {0};
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        if (holds_numbers(in, c) && may_have_problem(in, &in->profiles[c])) {
            TRY(columns_add(&columns, c, in->error));
        }
    }
    return columns.count ? check_columns(in, &columns) : CLML_OK;
}

clml_status numbers_check_column(reader *in, size_t column)
{
    array columns = {&column, 1, 1};
    return may_have_problem(in, &in->profiles[column]) ? check_columns(in, &columns) : CLML_OK;
}
