/* What each column of a table holds, and which decimal mark its numbers have. */
#include <limits.h>
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    THREE_DIGITS = 100
};

static bool is_measure(const char *cell)
{
    const char *unit = cell + strspn(cell, "0123456789+-.,");
    const bool has_number = unit > cell && g_ascii_isdigit(unit[-1]);
    return has_number && !strpbrk(unit + (*unit == ' '), " 0123456789");
}

static void widen(number_range *range, double value, bool is_first)
{
    range->whole += value == floor(value);
    range->low = is_first || value < range->low ? value : range->low;
    range->high = is_first || value > range->high ? value : range->high;
}

static bool profile_number(column_profile *profile, const char *cell)
{
    double value = NAN;
    double with_comma = NAN;
    const char *mark = strpbrk(cell, ".,");
    const bool fits_point = cell_read_number(cell, '.', &value);
    const bool fits_comma = mark && cell_read_number(cell, ',', &with_comma);
    if (!fits_point && !fits_comma) {
        return false;
    }
    value = fits_point ? value : with_comma;
    widen(&profile->values, value, profile->numbers == 0);
    widen(&profile->with_comma, fits_comma ? with_comma : value, profile->numbers == 0);
    profile->numbers++;
    profile->point_votes += mark && !fits_comma;
    profile->comma_votes += !fits_point;
    if (!mark && fabs(value) > profile->largest_bare) {
        profile->largest_bare = fabs(value);
    } else if (fits_point && fits_comma && *mark == '.') {
        profile->has_group = true;
        profile->has_padded_group |= mark[strspn(mark + 1, "0123456789")] == '0';
    }
    return true;
}

static void profile_cell(column_profile *profile, const char *cell)
{
    profile->filled++;
    if (profile_number(profile, cell)) {
        return;
    }
    const cell_date date = cell_find_date(cell);
    profile->dates += date != CELL_NO_DATE;
    profile->sure_dates += date == CELL_DATE;
    profile->measures += is_measure(cell);
    profile->words += span_count_fields(span_of(cell));
}

static bool is_quoted_word(const reader *in, size_t row, size_t column)
{
    return !in->set->encoding.has_first_rules &&
           span_length(span_trim(span_of(reader_cell(in, row, column)))) > 0 &&
           table_is_quoted(&in->sheet, row - in->first_row, column);
}

bool profile_is_missing(const reader *in, size_t row, size_t column)
{
    return mlp_is_missing(&in->set->encoding, reader_cell(in, row, column)) &&
           !(in->profiles[column].has_quoted_missing && is_quoted_word(in, row, column));
}

static clml_status profile_row(reader *in, size_t row, void *user)
{
    (void)user;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_profile *profile = &in->profiles[c];
        const char *cell = reader_cell(in, row, c);
        if (!cell_lacks_number(cell)) {
            profile_cell(profile, cell);
        } else if (!mlp_is_missing(&in->set->encoding, cell)) {
            profile->maybe_missing++;
        } else if (is_quoted_word(in, row, c)) {
            profile->maybe_missing++;
            profile->has_quoted_missing = true;
        }
    }
    return CLML_OK;
}

/* A column of fractions is numeric in any case, and counting its values would take much memory. */
static bool needs_distinct(const column_profile *profile)
{
    return profile->distinct <= CLML_DATASET_MAX_CATEGORIES &&
           (profile->values.whole == profile->numbers || !profile_is_numeric(profile));
}

typedef struct value_counter {
    word_table seen;
    uint8_t *bits; /* A long column that may be a run has a bit for each number instead. */
} value_counter;

bool profile_may_be_long_run(const column_profile *profile)
{
    const double filled = (double)profile->filled;
    return profile->filled > CLML_DATASET_MAX_CATEGORIES &&
           profile->values.whole == profile->filled &&
           is_nearly_all(filled, profile_span(profile)) &&
           is_nearly_all(profile_span(profile), filled);
}

static void count_in_run(column_profile *profile, const char *cell, uint8_t *bits)
{
    double value;
    if (cell_read_number(cell, profile->mark == ',' ? ',' : '.', &value) &&
        value >= profile->values.low && value <= profile->values.high) {
        const size_t place = (size_t)(value - profile->values.low);
        const uint8_t bit = (uint8_t)(1U << place % CHAR_BIT);
        profile->distinct += !(bits[place / CHAR_BIT] & bit);
        bits[place / CHAR_BIT] |= bit;
    }
}

static clml_status count_in_row(reader *in, size_t row, void *user)
{
    value_counter *counters = user;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const char *cell = reader_cell(in, row, c);
        if (counters[c].bits) {
            count_in_run(&in->profiles[c], cell, counters[c].bits);
        } else if (needs_distinct(&in->profiles[c]) && !cell_lacks_number(cell) &&
                   word_table_find(&counters[c].seen, span_of(cell)) == NO_WORD) {
            TRY(word_table_add(&counters[c].seen, span_of(cell), 0, in->error));
            in->profiles[c].distinct++;
        }
    }
    return CLML_OK;
}

static clml_status count_distinct(reader *in)
{
    g_auto(arena) memory = {0};
    value_counter *counters = arena_alloc(&memory, table_width(&in->sheet), sizeof *counters);
    TRY(arena_check(&memory, "the columns", in->error));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        if (profile_may_be_long_run(&in->profiles[c])) {
            const size_t bytes = (size_t)profile_span(&in->profiles[c]) / CHAR_BIT + 1;
            counters[c].bits = arena_alloc(&memory, bytes, 1);
        }
    }
    TRY(arena_check(&memory, "the columns", in->error));
    const clml_status status = rows_visit(in, count_in_row, counters);
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        word_table_free(&counters[c].seen);
    }
    return status;
}

/* A column of numbers stays numeric despite stray words, unless it holds many different codes. */
bool profile_is_numeric(const column_profile *profile)
{
    const size_t others = profile->filled - profile->numbers;
    const bool has_codes = others > FEW_VALUES && 2 * profile->distinct > profile->filled &&
                           profile->values.whole == profile->numbers &&
                           !is_nearly_all((double)profile->numbers, (double)profile->filled);
    return (profile->numbers > others || (profile->numbers && others == 1)) && !has_codes;
}

static char mark_by_votes(size_t point_votes, size_t comma_votes)
{
    return (char)(comma_votes > point_votes ? ',' : point_votes ? '.' : 0);
}

/* 654 beside 5.471 suggests it. So does 7 beside 5.470: a program would have written 7.000. */
static bool suggests_thousands(const column_profile *profile)
{
    return profile_is_numeric(profile) && profile->has_group &&
           profile->largest_bare >= (profile->has_padded_group ? 1 : THREE_DIGITS);
}

/* The options decide; else the column's cells, the other columns, or the model's file. */
static void settle_marks(reader *in)
{
    size_t points = 0;
    size_t commas = 0;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        points += profile_is_numeric(&in->profiles[c]) ? in->profiles[c].point_votes : 0;
        commas += profile_is_numeric(&in->profiles[c]) ? in->profiles[c].comma_votes : 0;
    }
    char usual = (char)(points && commas ? 0 : mark_by_votes(points, commas));
    if (!points && !commas && in->model &&
        mlp_reading_mark(in->model, MLP_READING_DELIMITER) == in->sheet.delimiter) {
        usual = mlp_reading_mark(in->model, MLP_READING_DECIMAL_MARK);
    }
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_profile *profile = &in->profiles[c];
        profile->mark = mark_by_votes(profile->point_votes, profile->comma_votes);
        profile->mark = (char)(profile->mark ? profile->mark : usual);
        if (in->options.decimal_comma != CLML_CHOICE_DEFAULT) {
            profile->mark = in->options.decimal_comma == CLML_CHOICE_YES ? ',' : '.';
        }
        in->set->info.has_decimal_comma |= profile->mark == ',' && profile_is_numeric(profile);
        profile->values = profile->mark == ',' ? profile->with_comma : profile->values;
        in->has_ambiguous_points |=
            !profile->mark && suggests_thousands(profile) && !in->set->encoding.has_first_rules;
    }
    /* Semicolons are the sign of a locale in which a point may separate thousands. */
    in->has_ambiguous_points |= in->sheet.delimiter == ';';
}

clml_status profile_sheet(reader *in)
{
    in->profiles = arena_alloc(&in->memory, table_width(&in->sheet), sizeof *in->profiles);
    TRY(arena_check(&in->memory, "the columns", in->error));
    TRY(rows_visit(in, profile_row, NULL));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_profile *profile = &in->profiles[c];
        profile->filled += profile->numbers || profile->dates ? 0 : profile->maybe_missing;
    }
    settle_marks(in);
    TRY(count_distinct(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        in->profiles[c].has_quoted_missing &= !profile_is_numeric(&in->profiles[c]);
    }
    return CLML_OK;
}

clml_status profile_read_number(reader *in, size_t row, size_t column, double *value)
{
    const char *cell = reader_cell(in, row, column);
    if (cell_lacks_number(cell)) {
        *value = NAN;
        return CLML_OK;
    }
    const char mark = in->profiles[column].mark;
    const char *problem = NULL;
    double other;
    if (!cell_read_number(cell, mark == ',' ? ',' : '.', value)) {
        problem = cell_read_number(cell, mark == ',' ? '.' : ',', &other)
                      ? "has another decimal mark than the column"
                  : in->model ? "is not a number"
                              : "is not a number; correct it, or make the column categorical "
                                "(--categorical), or ignore it (--ignore)";
    } else if (!mark && strpbrk(cell, in->has_ambiguous_points ? ".," : ",") &&
               cell_read_number(cell, ',', &other) && other != *value) {
        problem = strchr(cell, ',') ? "is ambiguous: its comma may mark decimals (--decimal-comma "
                                      "yes) or separate thousands (--decimal-comma no)"
                                    : "is ambiguous: its point may mark decimals (--decimal-comma "
                                      "no) or separate thousands (--decimal-comma yes)";
    }
    if (problem) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "line %zu, column '%s': '%.60s' %s",
                    table_get_row(&in->sheet, row - in->first_row)->line,
                    reader_column_name(in, column), cell, problem);
    }
    return CLML_OK;
}
