/* Whether one of a table's first records, `top`, names its columns. */
#include <math.h>

#include "text/cell.h"
#include "text/table_sample.h"

static const double STEP_ROUNDING = 1e-6;

size_t sample_count_rows_below(const table_sample *s, size_t top)
{
    size_t rows = 0;
    for (size_t r = top + 1; r < s->size; r++) {
        rows += sample_row(s, r)->filled > 0;
    }
    return rows;
}

/* A question is not prose, because questionnaires use questions as column names. */
static bool looks_like_prose(const char *cell)
{
    const size_t words = span_count_fields(span_of(cell));
    return (words >= SENTENCE_WORDS || strlen(cell) >= SENTENCE_BYTES) &&
           !g_str_has_suffix(cell, "?");
}

/* The numbers below a word. It is 0 if the cell is no word, or if words stand between the numbers.
 * A few words may follow them, as notes do. */
static size_t count_numbers_below_word(const table_sample *s, size_t top, size_t column)
{
    const char *name = sample_cell(s, top, column);
    if (cell_lacks_number(name) || cell_looks_numeric(name)) {
        return 0;
    }
    size_t numbers = 0;
    size_t words = 0;
    for (size_t r = top + 1; r < s->size; r++) {
        const char *cell = sample_cell(s, r, column);
        if (!cell_looks_numeric(cell)) {
            words += !cell_lacks_number(cell);
        } else if (words > 0) {
            return 0;
        } else {
            numbers++;
        }
    }
    return words <= numbers / TELLING_ROWS ? numbers : 0;
}

bool header_has_likely_name(const table_sample *s, size_t top)
{
    size_t numbers = 0;
    uint32_t last = NO_WORD;
    for (size_t c = 0; s->likely_names.count > 0 && c < sample_row(s, top)->count; c++) {
        const char *cell = sample_cell(s, top, c);
        char buffer[NAME_KEY_BYTES];
        const uint32_t name = word_table_find(&s->likely_names, name_key(cell, buffer));
        if (name == NO_WORD || name == last) {
            continue;
        }
        if (!cell_looks_numeric(cell)) {
            return true;
        }
        /* Small numbers in another order are more likely a row of data. */
        numbers += last == NO_WORD || name > last || strlen(cell) >= LONG_NUMBER_BYTES;
        last = name;
    }
    return numbers > 0 && numbers >= s->likely_numbers;
}

bool header_has_word_above_numbers(const table_sample *s, size_t top, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        if (count_numbers_below_word(s, top, c) > 0) {
            return true;
        }
    }
    return false;
}

bool header_has_word_above_prose(const table_sample *s, size_t top, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        const char *name = sample_cell(s, top, c);
        size_t sentences = 0;
        for (size_t r = top + 1; r < s->size; r++) {
            sentences += looks_like_prose(sample_cell(s, r, c));
        }
        if (*name && !strchr(name, ' ') && 2 * sentences > s->size - top - 1) {
            return true;
        }
    }
    return false;
}

bool sample_is_repeated(const table_sample *s, size_t row, size_t column, size_t first)
{
    const char *cell = sample_cell(s, row, column);
    for (size_t r = first; r < s->size; r++) {
        if (r != row && strcmp(sample_cell(s, r, column), cell) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_word_of_data(const table_sample *s, size_t top, size_t column)
{
    const char *cell = sample_cell(s, top, column);
    return looks_like_prose(cell) ||
           (!cell_lacks_number(cell) && sample_is_repeated(s, top, column, top));
}

bool header_has_data(const table_sample *s, size_t top, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        if (cell_looks_numeric(sample_cell(s, top, c)) || is_word_of_data(s, top, c)) {
            return true;
        }
    }
    return false;
}

static bool is_evident(const table_sample *s, size_t top)
{
    const record *row = sample_row(s, top);
    const size_t width = records_unpadded_width(&s->list, row, 0);
    const size_t rows = sample_count_rows_below(s, top);
    size_t fuller = 0;
    for (size_t r = top + 1; r < s->size; r++) {
        fuller += sample_row(s, r)->filled > row->filled;
    }
    bool is_above_numbers = false;
    for (size_t c = 0; c < width && !is_above_numbers; c++) {
        const size_t numbers = count_numbers_below_word(s, top, c);
        is_above_numbers = numbers > 1 && 2 * numbers > rows;
    }
    return is_above_numbers && 2 * fuller < rows && row->filled == width &&
           !header_has_data(s, top, width);
}

size_t header_find_evident(const table_sample *s)
{
    size_t fullest = 1;
    for (size_t r = 0; r < s->size && s->delimiter != ' '; r++) {
        const size_t filled = sample_row(s, r)->filled;
        if (filled > fullest && is_evident(s, r)) {
            return r;
        }
        fullest = size_max(fullest, filled);
    }
    return NO_RECORD;
}

/* The numbers in a record, described so as to tell whether they could be column names. */
typedef struct series {
    size_t count;
    size_t periods; /* Cells such as 2024-01 or 15-64, which are not counted. */
    bool are_years; /* Rising or falling. */
    bool is_even;   /* In equal steps. */
    bool is_rising;
    bool counts_from_zero;
    bool has_fractions;
} series;

static series find_series(const table_sample *s, size_t row)
{
    series found = {
        .are_years = true, .is_even = true, .is_rising = true, .counts_from_zero = true};
    double last = 0;
    double step = 0;
    for (size_t c = 0; c < sample_row(s, row)->count; c++) {
        const char *cell = sample_cell(s, row, c);
        double value;
        if (!cell_read_any_number(cell, &value)) {
            found.periods += cell_looks_numeric(cell);
            continue;
        }
        step = found.count == 1 ? value - last : step;
        found.are_years &= cell_is_year(value) && (!found.count || (value - last) * step > 0);
        found.is_even &= !found.count || fabs(value - last - step) < STEP_ROUNDING * fabs(step);
        found.is_rising &= !found.count || value > last;
        found.counts_from_zero &= value == (double)found.count && !strpbrk(cell, ".,");
        found.has_fractions |= strpbrk(cell, ".,") != NULL;
        found.count++;
        last = value;
    }
    return found;
}

static bool may_be_names(series numbers)
{
    return numbers.count == 0
               ? numbers.periods > 1
               : numbers.are_years || (numbers.counts_from_zero && numbers.count > 1) ||
                     (numbers.is_even && numbers.count >= SHORT_SERIES);
}

typedef struct column_summary {
    size_t missing;
    size_t numbers;
    size_t fractions;
    bool is_far; /* The top cell is a number, further from those below than their range is wide. */
} column_summary;

static column_summary summarize_below(const table_sample *s, size_t top, size_t column)
{
    column_summary below = {0};
    double low = INFINITY;
    double high = -INFINITY;
    double value;
    for (size_t r = top + 1; r < s->size; r++) {
        const char *cell = sample_cell(s, r, column);
        below.missing += sample_row(s, r)->filled && cell_lacks_number(cell);
        if (cell_read_any_number(cell, &value)) {
            below.numbers++;
            below.fractions += strpbrk(cell, ".,") != NULL;
            low = fmin(low, value);
            high = fmax(high, value);
        }
    }
    below.is_far = below.numbers > 0 && cell_read_any_number(sample_cell(s, top, column), &value) &&
                   (value > high + (high - low) || value < low - (high - low));
    return below;
}

/* Whether the numbers rise, as wavelengths do, and are all far from their columns. */
static bool is_scale(const table_sample *s, size_t top, series numbers)
{
    if (!numbers.is_rising || numbers.count < SHORT_SERIES) {
        return false;
    }
    size_t far = 0;
    for (size_t c = 0; c < sample_row(s, top)->count; c++) {
        far += summarize_below(s, top, c).is_far;
    }
    return far == numbers.count;
}

/* A number is unlike its column above words, above fractions if it is whole, or if it is far from
 * the others. An empty first cell is unlike full ones, and a word is unlike numbers or repeated
 * words. */
static bool is_unlike_column(const table_sample *s, size_t top, size_t column)
{
    const char *name = sample_cell(s, top, column);
    const size_t rows = sample_count_rows_below(s, top);
    const column_summary below = summarize_below(s, top, column);
    if (cell_read_any_number(name, &(double){0})) {
        const bool is_above_fractions =
            !strpbrk(name, ".,") && 4 * below.fractions > 3 * below.numbers;
        return below.missing < rows && (below.numbers == 0 || is_above_fractions || below.is_far);
    }
    if (cell_lacks_number(name)) {
        return column == 0 && below.missing == 0;
    }
    bool are_repeated = true;
    for (size_t r = top + 1; are_repeated && r < s->size; r++) {
        are_repeated = sample_is_repeated(s, r, column, top + 1);
    }
    return are_repeated || below.numbers == rows;
}

/* Years, column numbers and the like are names if no other row has such numbers. */
static clml_choice infer_from_numbers(const table_sample *s, size_t top)
{
    const record *row = sample_row(s, top);
    const series numbers = find_series(s, top);
    const size_t unnamed = !*sample_cell(s, top, 0);
    if (numbers.counts_from_zero && numbers.count + unnamed == row->count &&
        header_has_word_above_prose(s, top, row->count)) {
        return CLML_CHOICE_YES;
    }
    if (!may_be_names(numbers) && !is_scale(s, top, numbers)) {
        return CLML_CHOICE_NO;
    }
    const size_t rows = sample_count_rows_below(s, top);
    size_t alike = 0;
    for (size_t r = top + 1; r < s->size; r++) {
        const series below = find_series(s, r);
        alike += may_be_names(below) && (below.is_even || !numbers.is_even);
    }
    if (rows < TELLING_ROWS || alike > rows / TELLING_ROWS) {
        return CLML_CHOICE_NO;
    }
    bool is_unlike = numbers.count >= LONG_SERIES && numbers.is_even;
    for (size_t c = 0; c < row->count; c++) {
        if (!cell_looks_numeric(sample_cell(s, top, c)) && is_word_of_data(s, top, c)) {
            return CLML_CHOICE_NO;
        }
        is_unlike = is_unlike || is_unlike_column(s, top, c);
    }
    /* A curve may start at the point 0, 1. */
    if (is_unlike) {
        return numbers.counts_from_zero && row->count == 2 ? CLML_CHOICE_DEFAULT : CLML_CHOICE_YES;
    }
    const bool is_alone = alike == 0 || (numbers.are_years && numbers.is_even);
    return is_alone && numbers.count >= SHORT_SERIES && !numbers.has_fractions ? CLML_CHOICE_DEFAULT
                                                                               : CLML_CHOICE_NO;
}

static bool is_named_by_words(const table_sample *s, size_t top)
{
    const size_t width = sample_row(s, top)->count;
    return header_has_word_above_numbers(s, top, width) || !header_has_data(s, top, width);
}

clml_choice header_infer(const table_sample *s, size_t top)
{
    return is_named_by_words(s, top) ? CLML_CHOICE_YES : infer_from_numbers(s, top);
}

clml_choice header_choose(const table_sample *s, size_t top)
{
    if (s->options->header != CLML_CHOICE_DEFAULT) {
        return s->options->header;
    }
    if (header_has_likely_name(s, top) || is_named_by_words(s, top)) {
        return CLML_CHOICE_YES;
    }
    return s->options->has_no_numbered_header ? CLML_CHOICE_NO : infer_from_numbers(s, top);
}
