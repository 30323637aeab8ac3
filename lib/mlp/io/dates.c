/* Settles how a column's dates are written, and reads them. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"
#include "text/date_order.h"

typedef struct column_votes {
    size_t column;
    date_votes of;
} column_votes;

static clml_status vote_block(reader *in, const row_block *block, size_t index, void *user,
                              clml_error *error)
{
    (void)error;
    column_votes *votes = (column_votes *)user + index;
    const cell_run cells = block_column(block, votes->column);
    cell_groups groups;
    cells_group(&cells, NULL, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        if (!cell_lacks_number(cell.text)) {
            date_votes_add(&votes->of, cell.text, groups.size[g]);
        }
    }
    return CLML_OK;
}

/* The order of all columns that settle their own, if they agree. */
static clml_date_order find_usual_order(const column_votes *votes, size_t count)
{
    clml_date_order usual = CLML_DATE_AUTO;
    for (size_t i = 0; i < count; i++) {
        clml_date_order rival;
        const clml_date_order own = date_votes_order(&votes[i].of, &rival);
        if (!rival && votes[i].of.fits[CLML_DATE_DMY] != votes[i].of.fits[CLML_DATE_MDY] &&
            is_nearly_all((double)votes[i].of.fits[own], (double)votes[i].of.filled)) {
            if (usual && usual != own) {
                return CLML_DATE_AUTO;
            }
            usual = own;
        }
    }
    return usual;
}

typedef struct date_check {
    size_t column;
    clml_date_order rival;
} date_check;

static clml_status check_cell(const reader *in, const date_check *check, const char *cell,
                              clml_error *error)
{
    const mlp_date *date = &in->profiles[check->column].date;
    double times[2];
    if (mlp_read_date(date, cell, &times[0])) {
        const mlp_date other = {.kind = date->kind, .order = check->rival};
        if (!check->rival || !mlp_read_date(&other, cell, &times[1]) ||
            !islessgreater(times[0], times[1])) {
            return CLML_OK;
        }
        char days[2][DATE_TEXT_BYTES];
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "is ambiguous: day and month may be read as %s (--date-order %s) or as %s "
                    "(--date-order %s)",
                    date_format(times[0], false, days[0]),
                    clml_date_order_name((clml_date_order)date->order),
                    date_format(times[1], false, days[1]), clml_date_order_name(check->rival));
    }
    date_cell parsed;
    if (date->order && date_parse(cell, &parsed) && parsed.needs_order) {
        return FAIL(error, CLML_ERROR_MALFORMED, "is no date in the order %s (--date-order)",
                    clml_date_order_name((clml_date_order)date->order));
    }
    return FAIL(error, CLML_ERROR_MALFORMED,
                "is not a %s; correct it, or list it as missing (--missing)%s",
                date->kind == MLP_CLOCK ? "time of day" : "date",
                in->model ? "" : ", or ignore the column (--ignore)");
}

static clml_status check_block(reader *in, const row_block *block, size_t thread, void *user,
                               clml_error *error)
{
    (void)thread;
    const date_check *check = user;
    const cell_run cells = block_column(block, check->column);
    for (size_t r = 0; r < cells.count; r++) {
        cell_view cell;
        reader_get_cell(in, &cells, r, &cell);
        if (!cell_lacks_number(cell.text) && check_cell(in, check, cell.text, error) != CLML_OK) {
            g_autofree char *problem = g_strdup(error ? error->message : "");
            return FAIL(error, CLML_ERROR_MALFORMED, "%s %zu, column '%s': '%.60s' %s",
                        in->frame ? "row" : "line", cell.line,
                        reader_column_name(in, check->column), cell.text, problem);
        }
    }
    return CLML_OK;
}

/* The options decide; else the model, the column's cells, or the other columns. Unless it `must`
 * hold dates, a column with many other cells is left without a kind. */
static clml_status settle_column(reader *in, size_t column, const date_votes *votes,
                                 clml_date_order usual, bool must)
{
    mlp_date *date = &in->profiles[column].date;
    date_check check = {column, CLML_DATE_AUTO};
    const clml_date_order own = date_votes_order(votes, &check.rival);
    const size_t readable = size_max(votes->clocks, votes->fits[own]);
    if (!must && !is_nearly_all((double)readable, (double)votes->filled)) {
        return CLML_OK;
    }
    if (!date->kind) {
        date->kind = votes->clocks > votes->fits[own] ? MLP_CLOCK : MLP_CALENDAR;
    }
    date->order = in->options.date_order ? in->options.date_order : date->order;
    if (!date->order && check.rival && votes->fits[usual] == votes->fits[own]) {
        date->order = usual;
    }
    check.rival = date->order ? CLML_DATE_AUTO : check.rival;
    date->order = date->order || !votes->open ? date->order : own;
    const size_t good =
        date->kind == MLP_CLOCK ? votes->clocks : votes->fits[date->order ? date->order : own];
    if (good == votes->filled && !check.rival) {
        return CLML_OK;
    }
    rows_narrow_next_pass(in, &(array){&check.column, 1, 1});
    return rows_visit_blocks(in, rows_threads(in), check_block, &check);
}

static clml_status settle(reader *in, const array *columns, bool must)
{
    g_auto(arena) memory = {0};
    column_votes *votes = arena_alloc(&memory, columns->count, sizeof *votes);
    TRY(arena_check(&memory, "the columns", in->error));
    for (size_t i = 0; i < columns->count; i++) {
        votes[i] = (column_votes){columns_get(columns, i), date_votes_start()};
    }
    rows_narrow_next_pass(in, columns);
    TRY(rows_visit_columns(in, columns->count, vote_block, votes));
    const clml_date_order usual = find_usual_order(votes, columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        const size_t column = votes[i].column;
        TRY(settle_column(in, column, &votes[i].of, usual, must || in->profiles[column].is_chosen));
    }
    return CLML_OK;
}

clml_status dates_settle(reader *in, size_t column)
{
    return in->profiles[column].date.kind ? CLML_OK : settle(in, &(array){&column, 1, 1}, true);
}

clml_status dates_choose_inputs(reader *in)
{
    g_auto(array) columns = {0};
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_DATE || role == CLML_COLUMN_DATE_INPUT) {
            TRY(columns_add(&columns, c, in->error));
        }
    }
    TRY(columns.count ? settle(in, &columns, false) : CLML_OK);
    for (size_t i = 0; i < columns.count; i++) {
        if (in->profiles[columns_get(&columns, i)].date.kind) {
            dataset_column(in->set, columns_get(&columns, i))->role = CLML_COLUMN_DATE_INPUT;
        }
    }
    return CLML_OK;
}

void dates_read(const reader *in, const row_block *block, size_t column, double *seconds)
{
    const cell_run cells = block_column(block, column);
    cell_groups groups;
    cells_group(&cells, NULL, &groups);
    for (size_t r = 0; r < cells.count; r++) {
        const size_t first = groups.first_row[groups.of_row[r]];
        if (first < r) {
            seconds[r] = seconds[first];
            continue;
        }
        cell_view cell;
        reader_get_cell(in, &cells, r, &cell);
        if (!mlp_read_date(&in->profiles[column].date, cell.text, &seconds[r])) {
            seconds[r] = NAN;
        }
    }
}
