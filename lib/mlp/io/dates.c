/* Settles how a column's dates are written, and reads them. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

/* How a column reads in each order. It holds counts and extremes, so the rows' order plays no part.
 */
typedef struct date_votes {
    size_t column;
    size_t filled;
    size_t clocks;
    size_t open; /* Cells that need an order. */
    size_t fits[DATE_ORDERS];
    double low[DATE_ORDERS];
    double high[DATE_ORDERS];
    size_t differing[DATE_ORDERS][DATE_ORDERS]; /* Cells that give two different days. */
} date_votes;

static void add_vote(date_votes *votes, const char *cell, size_t count)
{
    date_cell date;
    votes->filled += count;
    if (!date_parse(cell, &date)) {
        return;
    }
    votes->clocks += date.is_clock ? count : 0;
    votes->open += date.needs_order ? count : 0;
    double times[DATE_ORDERS];
    for (clml_date_order o = CLML_DATE_DMY; !date.is_clock && o <= CLML_DATE_YMD; o++) {
        const bool fits = date_to_seconds(&date, o, &times[o]);
        times[o] = fits ? times[o] : NAN;
        votes->fits[o] += fits ? count : 0;
        votes->low[o] = fmin(votes->low[o], times[o]);
        votes->high[o] = fmax(votes->high[o], times[o]);
        for (clml_date_order other = CLML_DATE_DMY; other < o; other++) {
            votes->differing[other][o] += islessgreater(times[other], times[o]);
        }
    }
}

static clml_status vote_block(reader *in, const row_block *block, size_t index, void *user,
                              clml_error *error)
{
    (void)error;
    date_votes *votes = (date_votes *)user + index;
    const cell_run cells = block_column(block, votes->column);
    cell_groups groups;
    cells_group(&cells, NULL, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        if (!cell_lacks_number(cell.text)) {
            add_vote(votes, cell.text, groups.size[g]);
        }
    }
    return CLML_OK;
}

/* The order that fits the most cells. If another fits as many and gives other days, that is the
 * `rival`. Nearly any 31/01/24 can start with its year, which counts only if the dates then lie as
 * close together. */
static clml_date_order find_order(const date_votes *votes, clml_date_order *rival)
{
    clml_date_order best = CLML_DATE_DMY;
    *rival = CLML_DATE_AUTO;
    for (clml_date_order o = CLML_DATE_MDY; o <= CLML_DATE_YMD; o++) {
        if (votes->fits[o] > votes->fits[best]) {
            best = o;
            *rival = CLML_DATE_AUTO;
        } else if (!*rival && votes->fits[o] == votes->fits[best] && votes->differing[best][o] &&
                   (o != CLML_DATE_YMD ||
                    votes->high[o] - votes->low[o] <= votes->high[best] - votes->low[best])) {
            *rival = o;
        }
    }
    return best;
}

/* The order of all columns that settle their own, if they agree. */
static clml_date_order find_usual_order(const date_votes *votes, size_t count)
{
    clml_date_order usual = CLML_DATE_AUTO;
    for (size_t i = 0; i < count; i++) {
        clml_date_order rival;
        const clml_date_order own = find_order(&votes[i], &rival);
        if (!rival && votes[i].fits[CLML_DATE_DMY] != votes[i].fits[CLML_DATE_MDY] &&
            is_nearly_all((double)votes[i].fits[own], (double)votes[i].filled)) {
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
                    date_order_name((clml_date_order)date->order),
                    date_format(times[1], false, days[1]), date_order_name(check->rival));
    }
    date_cell parsed;
    if (date->order && date_parse(cell, &parsed) && parsed.needs_order) {
        return FAIL(error, CLML_ERROR_MALFORMED, "is no date in the order %s (--date-order)",
                    date_order_name((clml_date_order)date->order));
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
static clml_status settle_column(reader *in, const date_votes *votes, clml_date_order usual,
                                 bool must)
{
    mlp_date *date = &in->profiles[votes->column].date;
    date_check check = {votes->column, CLML_DATE_AUTO};
    const clml_date_order own = find_order(votes, &check.rival);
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
    date_votes *votes = arena_alloc(&memory, columns->count, sizeof *votes);
    TRY(arena_check(&memory, "the columns", in->error));
    for (size_t i = 0; i < columns->count; i++) {
        votes[i].column = columns_get(columns, i);
        for (size_t o = 0; o < DATE_ORDERS; o++) {
            votes[i].low[o] = votes[i].high[o] = NAN;
        }
    }
    rows_narrow_next_pass(in, columns);
    TRY(rows_visit_columns(in, columns->count, vote_block, votes));
    const clml_date_order usual = find_usual_order(votes, columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        TRY(settle_column(in, &votes[i], usual, must || in->profiles[votes[i].column].is_chosen));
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
