/* What a column is, going by its name and its values. docs/formats.md states these rules. */
#include "mlp/io/reader.h"
#include "text/cell.h"

enum {
    MOST_INFERRED_CATEGORIES = 1000,
    TEXT_WORDS = 3, /* In the average cell of free text. */
    SHORTEST_RUN = 20,
    FIRST_SERIAL = 1000, /* Runs of row numbers start at 0, at 1, or from here on. */
    FEW_DATES = 20,      /* So few are categories if they repeat, and only may be dates. */
    FIRST_DAY = 10000,   /* A spreadsheet's numbers for the days from 1927 to 2119. */
    LAST_DAY = 80000,
};

static bool is_numeric_identifier(const reader *in, size_t column, name_sense sense)
{
    const column_survey *survey = &in->surveys[column];
    if (survey->values.whole != survey->filled) {
        return false;
    }
    const size_t counted = survey_may_be_long_run(survey)
                               ? survey->filled
                               : size_min(survey->filled, CLML_DATASET_MAX_CATEGORIES);
    if (sense == NAME_IDENTIFIER &&
        2 * survey->distinct > size_min(counted, CLML_DATASET_MAX_CATEGORIES)) {
        return true;
    }
    /* The only input beside the target is meant as one, as in a table of y against x. */
    if (sense == NAME_QUANTITY || sense == NAME_DATE || table_width(&in->sheet) <= 2 ||
        survey->distinct < (sense == NAME_OTHER ? SHORTEST_RUN : FEW_VALUES)) {
        return false;
    }
    const bool are_different = is_nearly_all((double)survey->distinct, (double)counted);
    const bool is_run = is_nearly_all((double)survey->distinct, survey_span(survey));
    if (sense != NAME_OTHER) {
        return are_different || (is_run && 3 * survey->distinct > survey->filled);
    }
    const bool are_years = cell_is_year(survey->values.low) && cell_is_year(survey->values.high);
    return is_run && is_nearly_all((double)survey->distinct, (double)survey->filled) &&
           (survey->values.low == 0 || survey->values.low == 1 ||
            (survey->values.low >= FIRST_SERIAL && !are_years));
}

static bool holds_dates(const column_survey *survey)
{
    const double filled = (double)survey->filled;
    const bool are_few = survey->distinct <= FEW_DATES && 2 * survey->distinct <= survey->filled;
    return is_nearly_all((double)(are_few ? survey->sure_dates : survey->dates), filled);
}

clml_column_role kinds_infer(const reader *in, size_t column)
{
    const column_survey *survey = &in->surveys[column];
    /* Notes beside a table have no name. */
    const bool is_margin = column > 0 && !*reader_column_name(in, column);
    if ((is_margin ? 1 : 2) * survey->filled < in->row_count) {
        return CLML_COLUMN_MOSTLY_EMPTY;
    }
    if (survey_is_numeric(survey)) {
        const name_sense sense = names_find_sense(reader_column_name(in, column));
        if (sense == NAME_DATE && survey->values.low >= FIRST_DAY &&
            survey->values.high <= LAST_DAY) {
            return CLML_COLUMN_DATE;
        }
        return is_numeric_identifier(in, column, sense) ? CLML_COLUMN_IDENTIFIER
                                                        : CLML_COLUMN_NUMBER;
    }
    if (holds_dates(survey)) {
        return CLML_COLUMN_DATE;
    }
    if (survey->distinct > MOST_INFERRED_CATEGORIES ||
        (survey->distinct > FEW_VALUES && 2 * survey->distinct > survey->filled)) {
        if (is_nearly_all((double)survey->measures, (double)survey->filled)) {
            return CLML_COLUMN_NUMBER; /* Refused by its first cell, rather than lost. */
        }
        return survey->words >= TEXT_WORDS * survey->filled ? CLML_COLUMN_FREE_TEXT
                                                            : CLML_COLUMN_IDENTIFIER;
    }
    return CLML_COLUMN_CATEGORY;
}
