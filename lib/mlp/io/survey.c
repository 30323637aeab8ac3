/* What each column of a table holds, and which decimal mark its numbers have. */
#include <glib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/io/reader.h"
#include "text/cell.h"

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

static bool survey_number(column_survey *survey, const char *cell)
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
    widen(&survey->values, value, survey->numbers == 0);
    widen(&survey->with_comma, fits_comma ? with_comma : value, survey->numbers == 0);
    survey->numbers++;
    survey->point_votes += mark && !fits_comma;
    survey->comma_votes += !fits_point;
    if (!mark && fabs(value) > survey->largest_bare) {
        survey->largest_bare = fabs(value);
    } else if (fits_point && fits_comma && *mark == '.') {
        survey->has_group = true;
        survey->has_padded_group |= mark[strspn(mark + 1, "0123456789")] == '0';
    }
    return true;
}

static void survey_cell(column_survey *survey, const char *cell)
{
    survey->filled++;
    if (survey_number(survey, cell)) {
        return;
    }
    const cell_date date = cell_find_date(cell);
    survey->dates += date != CELL_NO_DATE;
    survey->sure_dates += date == CELL_DATE;
    survey->measures += is_measure(cell);
    survey->words += span_count_fields(span_of(cell));
}

static bool is_quoted_word(const reader *in, size_t row, size_t column)
{
    return !in->set->encoding.has_first_rules &&
           span_length(span_trim(span_of(reader_cell(in, row, column)))) > 0 &&
           table_is_quoted(&in->sheet, row - in->first_row, column);
}

bool survey_is_missing(const reader *in, size_t row, size_t column)
{
    return mlp_is_missing(&in->set->encoding, reader_cell(in, row, column)) &&
           !(in->surveys[column].has_quoted_gap && is_quoted_word(in, row, column));
}

static clml_status survey_row(reader *in, size_t row, void *user)
{
    (void)user;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_survey *survey = &in->surveys[c];
        const char *cell = reader_cell(in, row, c);
        if (!cell_lacks_number(cell)) {
            survey_cell(survey, cell);
        } else if (!mlp_is_missing(&in->set->encoding, cell)) {
            survey->dashes++;
        } else if (is_quoted_word(in, row, c)) {
            survey->dashes++;
            survey->has_quoted_gap = true;
        }
    }
    return CLML_OK;
}

/* Fractions are numbers however many there are, and to count them would be to hold them. */
static bool needs_distinct(const column_survey *survey)
{
    return survey->distinct <= CLML_DATASET_MAX_CATEGORIES &&
           (survey->values.whole == survey->numbers || !survey_is_numeric(survey));
}

typedef struct value_counter {
    word_table seen;
    uint8_t
        *bits; /* Instead, for a long column that may be a run: one for each number in its span. */
} value_counter;

bool survey_may_be_long_run(const column_survey *survey)
{
    const double filled = (double)survey->filled;
    return survey->filled > CLML_DATASET_MAX_CATEGORIES && survey->values.whole == survey->filled &&
           is_nearly_all(filled, survey_span(survey)) && is_nearly_all(survey_span(survey), filled);
}

static void count_in_run(column_survey *survey, const char *cell, uint8_t *bits)
{
    double value;
    if (cell_read_number(cell, survey->mark == ',' ? ',' : '.', &value) &&
        value >= survey->values.low && value <= survey->values.high) {
        const size_t place = (size_t)(value - survey->values.low);
        const uint8_t bit = (uint8_t)(1U << place % CHAR_BIT);
        survey->distinct += !(bits[place / CHAR_BIT] & bit);
        bits[place / CHAR_BIT] |= bit;
    }
}

static clml_status count_in_row(reader *in, size_t row, void *user)
{
    value_counter *counters = user;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const char *cell = reader_cell(in, row, c);
        if (counters[c].bits) {
            count_in_run(&in->surveys[c], cell, counters[c].bits);
        } else if (needs_distinct(&in->surveys[c]) && !cell_lacks_number(cell) &&
                   word_table_find(&counters[c].seen, span_of(cell)) == NO_WORD) {
            TRY(word_table_add(&counters[c].seen, span_of(cell), 0, in->error));
            in->surveys[c].distinct++;
        }
    }
    return CLML_OK;
}

static clml_status count_with(reader *in, value_counter *counters)
{
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        if (survey_may_be_long_run(&in->surveys[c])) {
            counters[c].bits = calloc((size_t)survey_span(&in->surveys[c]) / CHAR_BIT + 1, 1);
            TRY(counters[c].bits ? CLML_OK : FAIL_MEMORY(in->error, "the columns"));
        }
    }
    return rows_visit(in, count_in_row, counters);
}

static clml_status count_distinct(reader *in)
{
    value_counter *counters = calloc(size_max(table_width(&in->sheet), 1), sizeof *counters);
    if (!counters) {
        return FAIL_MEMORY(in->error, "the columns");
    }
    const clml_status status = count_with(in, counters);
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        word_table_free(&counters[c].seen);
        free(counters[c].bits);
    }
    free(counters);
    return status;
}

/* Stray words do not make a column of numbers anything else; many different codes do. */
bool survey_is_numeric(const column_survey *survey)
{
    const size_t others = survey->filled - survey->numbers;
    const bool has_codes = others > FEW_VALUES && 2 * survey->distinct > survey->filled &&
                           survey->values.whole == survey->numbers &&
                           !is_nearly_all((double)survey->numbers, (double)survey->filled);
    return (survey->numbers > others || (survey->numbers && others == 1)) && !has_codes;
}

static char mark_by_votes(size_t point_votes, size_t comma_votes)
{
    return (char)(comma_votes > point_votes ? ',' : point_votes ? '.' : 0);
}

/* As 654 beside 5.471 does, or 7 beside 5.470: a program that wrote 5.470 would write 7.000. */
static bool suggests_thousands(const column_survey *survey)
{
    return survey_is_numeric(survey) && survey->has_group &&
           survey->largest_bare >= (survey->has_padded_group ? 1 : THREE_DIGITS);
}

/* The options decide, then the column's cells, the other columns', and the model's training file.
 */
static void settle_marks(reader *in)
{
    size_t points = 0;
    size_t commas = 0;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        points += survey_is_numeric(&in->surveys[c]) ? in->surveys[c].point_votes : 0;
        commas += survey_is_numeric(&in->surveys[c]) ? in->surveys[c].comma_votes : 0;
    }
    char usual = (char)(points && commas ? 0 : mark_by_votes(points, commas));
    if (!points && !commas && in->model &&
        mlp_reading_mark(in->model, MLP_READING_DELIMITER) == in->sheet.delimiter) {
        usual = mlp_reading_mark(in->model, MLP_READING_DECIMAL_MARK);
    }
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_survey *survey = &in->surveys[c];
        survey->mark = mark_by_votes(survey->point_votes, survey->comma_votes);
        survey->mark = (char)(survey->mark ? survey->mark : usual);
        if (in->options.decimal_comma != CLML_CHOICE_DEFAULT) {
            survey->mark = in->options.decimal_comma == CLML_CHOICE_YES ? ',' : '.';
        }
        in->set->info.has_decimal_comma |= survey->mark == ',' && survey_is_numeric(survey);
        survey->values = survey->mark == ',' ? survey->with_comma : survey->values;
        in->doubts_points |=
            !survey->mark && suggests_thousands(survey) && !in->set->encoding.has_first_rules;
    }
    /* Semicolons are the sign of a locale in which a point may part thousands. */
    in->doubts_points |= in->sheet.delimiter == ';';
}

clml_status survey_sheet(reader *in)
{
    in->surveys = calloc(size_max(table_width(&in->sheet), 1), sizeof *in->surveys);
    if (!in->surveys) {
        return FAIL_MEMORY(in->error, "the columns");
    }
    TRY(rows_visit(in, survey_row, NULL));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_survey *survey = &in->surveys[c];
        survey->filled += survey->numbers || survey->dates ? 0 : survey->dashes;
    }
    settle_marks(in);
    TRY(count_distinct(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        in->surveys[c].has_quoted_gap &= !survey_is_numeric(&in->surveys[c]);
    }
    return CLML_OK;
}

clml_status survey_read_number(reader *in, size_t row, size_t column, double *value)
{
    const char *cell = reader_cell(in, row, column);
    if (cell_lacks_number(cell)) {
        *value = NAN;
        return CLML_OK;
    }
    const char mark = in->surveys[column].mark;
    const char *problem = NULL;
    double other;
    if (!cell_read_number(cell, mark == ',' ? ',' : '.', value)) {
        problem = cell_read_number(cell, mark == ',' ? '.' : ',', &other)
                      ? "has another decimal mark than the column"
                  : in->model ? "is not a number"
                              : "is not a number; correct it, or make the column categorical "
                                "(--categorical), or ignore it (--ignore)";
    } else if (!mark && strpbrk(cell, in->doubts_points ? ".," : ",") &&
               cell_read_number(cell, ',', &other) && other != *value) {
        problem = strchr(cell, ',') ? "is ambiguous: its comma may mark decimals (--decimal-comma "
                                      "yes) or part thousands (--decimal-comma no)"
                                    : "is ambiguous: its point may mark decimals (--decimal-comma "
                                      "no) or part thousands (--decimal-comma yes)";
    }
    if (problem) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "line %zu, column '%s': '%.60s' %s",
                    table_get_row(&in->sheet, row - in->first_row)->line,
                    reader_column_name(in, column), cell, problem);
    }
    return CLML_OK;
}
