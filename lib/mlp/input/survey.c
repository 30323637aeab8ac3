/* What each column of a table holds, and which decimal mark its numbers have. */
#include <glib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "io/cell.h"
#include "mlp/input/reader.h"

enum {
    FEW_VALUES = 10, /* So few are categories even if none comes twice. */
    MOST_INFERRED_CATEGORIES = 1000,
    TEXT_WORDS = 3, /* In the average cell of free text. */
    SHORTEST_RUN = 20,
    FIRST_SERIAL = 1000, /* Runs of row numbers start at 0, at 1, or from here on. */
    FEW_DATES = 20,      /* So few are categories if they repeat, and only may be dates. */
    THREE_DIGITS = 100,
};
static const double NEARLY_ALL = 0.9;

static bool is_measure(const char *cell)
{
    const char *unit = cell + strspn(cell, "0123456789+-.,");
    const bool has_number = unit > cell && g_ascii_isdigit(unit[-1]);
    return has_number && !strpbrk(unit + (*unit == ' '), " 0123456789");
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
    survey->low = survey->numbers && survey->low < value ? survey->low : value;
    survey->high = survey->numbers && survey->high > value ? survey->high : value;
    survey->numbers++;
    survey->whole_numbers += value == floor(value);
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
    for (text_span rest = span_of(cell); span_length(span_next_field(&rest));) {
        survey->words++;
    }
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

static double find_span(const column_survey *survey)
{
    return survey->high - survey->low + 1;
}

static bool is_nearly_all(double part, double whole)
{
    return part >= NEARLY_ALL * whole;
}

/* Fractions are numbers however many there are, and to count them would be to hold them. */
static bool needs_distinct(const column_survey *survey)
{
    return survey->distinct <= CLML_DATASET_MAX_CATEGORIES &&
           (survey->whole_numbers == survey->numbers || !survey_is_numeric(survey));
}

typedef struct value_counter {
    word_table seen;
    uint8_t
        *bits; /* Instead, for a long column that may be a run: one for each number in its span. */
} value_counter;

static bool may_be_long_run(const column_survey *survey)
{
    const double filled = (double)survey->filled;
    return survey->filled > CLML_DATASET_MAX_CATEGORIES &&
           survey->whole_numbers == survey->filled && is_nearly_all(filled, find_span(survey)) &&
           is_nearly_all(find_span(survey), filled);
}

static void count_in_run(column_survey *survey, const char *cell, uint8_t *bits)
{
    double value;
    if (cell_read_number(cell, '.', &value) && value >= survey->low && value <= survey->high) {
        const size_t place = (size_t)(value - survey->low);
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
        if (may_be_long_run(&in->surveys[c])) {
            counters[c].bits = calloc((size_t)find_span(&in->surveys[c]) / CHAR_BIT + 1, 1);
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
                           survey->whole_numbers == survey->numbers &&
                           (double)survey->numbers < NEARLY_ALL * (double)survey->filled;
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
        survey->has_quoted_gap &= !survey_is_numeric(survey);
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
    TRY(count_distinct(in));
    settle_marks(in);
    return CLML_OK;
}

static bool is_numeric_identifier(const reader *in, size_t column)
{
    const column_survey *survey = &in->surveys[column];
    if (survey->whole_numbers != survey->filled) {
        return false;
    }
    const name_sense sense = names_find_sense(reader_column_name(in, column));
    const size_t counted = may_be_long_run(survey)
                               ? survey->filled
                               : size_min(survey->filled, CLML_DATASET_MAX_CATEGORIES);
    if (sense == NAME_IDENTIFIER &&
        2 * survey->distinct > size_min(counted, CLML_DATASET_MAX_CATEGORIES)) {
        return true;
    }
    /* The only input beside the target is meant as one, as in a table of y against x. */
    if (sense == NAME_QUANTITY || table_width(&in->sheet) <= 2 ||
        survey->distinct < (sense == NAME_OTHER ? SHORTEST_RUN : FEW_VALUES)) {
        return false;
    }
    const bool are_different = is_nearly_all((double)survey->distinct, (double)counted);
    const bool is_run = is_nearly_all((double)survey->distinct, find_span(survey));
    if (sense != NAME_OTHER) {
        return are_different || (is_run && 3 * survey->distinct > survey->filled);
    }
    const bool are_years = cell_is_year(survey->low) && cell_is_year(survey->high);
    return is_run && is_nearly_all((double)survey->distinct, (double)survey->filled) &&
           (survey->low == 0 || survey->low == 1 || (survey->low >= FIRST_SERIAL && !are_years));
}

static bool holds_dates(const column_survey *survey)
{
    const double filled = (double)survey->filled;
    const bool are_few = survey->distinct <= FEW_DATES && 2 * survey->distinct <= survey->filled;
    return is_nearly_all((double)(are_few ? survey->sure_dates : survey->dates), filled);
}

clml_column_role survey_role(const reader *in, size_t column)
{
    const column_survey *survey = &in->surveys[column];
    /* Notes beside a table have no name. */
    const bool is_margin = column > 0 && !*reader_column_name(in, column);
    if ((is_margin ? 1 : 2) * survey->filled < in->row_count) {
        return CLML_COLUMN_MOSTLY_EMPTY;
    }
    if (survey_is_numeric(survey)) {
        return is_numeric_identifier(in, column) ? CLML_COLUMN_IDENTIFIER : CLML_COLUMN_NUMBER;
    }
    if (holds_dates(survey)) {
        return CLML_COLUMN_DATE;
    }
    if (survey->distinct > MOST_INFERRED_CATEGORIES ||
        (survey->distinct > FEW_VALUES && 2 * survey->distinct > survey->filled)) {
        if ((double)survey->measures >= NEARLY_ALL * (double)survey->filled) {
            return CLML_COLUMN_NUMBER; /* Refused by its first cell, rather than lost. */
        }
        return survey->words >= TEXT_WORDS * survey->filled ? CLML_COLUMN_FREE_TEXT
                                                            : CLML_COLUMN_IDENTIFIER;
    }
    return CLML_COLUMN_CATEGORY;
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
