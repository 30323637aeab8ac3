#include "text/table_header.h"

#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "text/cell.h"
#include "text/normalized_name.h"

enum {
    SENTENCE_WORDS = 5,
    SENTENCE_BYTES = 60,
    LONG_NUMBER_BYTES = 4,
    TELLING_ROWS = 8, /* Fewer do not show what a column holds. */
    SHORT_SERIES = 3, /* Fewer numbers are always evenly spaced. */
    LONG_SERIES = 6,  /* So many are not by chance. */
};
static const double STEP_ROUNDING = 1e-6;

bool header_looks_numeric(const char *cell)
{
    return strpbrk(cell, "0123456789") && !cell[strspn(cell, "0123456789+-.,eE%:/ ")];
}

/* Questions are left out, since surveys use them as names. */
static bool looks_like_prose(const char *cell)
{
    const size_t words = span_count_fields(span_of(cell));
    return (words >= SENTENCE_WORDS || strlen(cell) >= SENTENCE_BYTES) &&
           !g_str_has_suffix(cell, "?");
}

/* How many numbers stand below a word; 0 if it is none, or if there are other words among them. A
 * few may follow them, as notes do. */
static size_t count_numbers_below_word(const record_list *list, size_t top, size_t column)
{
    const char *name = records_cell(list, records_get(list, top), column);
    if (cell_lacks_number(name) || header_looks_numeric(name)) {
        return 0;
    }
    size_t numbers = 0;
    size_t words = 0;
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        const char *cell = records_cell(list, records_get(list, r), column);
        if (!header_looks_numeric(cell)) {
            words += !cell_lacks_number(cell);
        } else if (words > 0) {
            return 0;
        } else {
            numbers++;
        }
    }
    return words <= numbers / TELLING_ROWS ? numbers : 0;
}

clml_status hints_index(layout_hints *hints, clml_error *error)
{
    const string_list *names = hints->options->likely_names;
    for (size_t n = 0; names && n < strings_count(names); n++) {
        char buffer[SPELLING_BYTES];
        const text_span key = spelling_key(span_of(strings_get(names, n)), SPELLING_NAME, buffer);
        hints->numbers += header_looks_numeric(strings_get(names, n)) &&
                          word_table_find(&hints->names, key) == NO_WORD;
        TRY(word_table_add(&hints->names, key, (uint32_t)n, error));
    }
    return CLML_OK;
}

bool hints_match(const layout_hints *hints, const record_list *list, const record *row)
{
    size_t numbers = 0;
    uint32_t last = NO_WORD;
    for (size_t c = 0; hints->names.entries && c < row->count; c++) {
        const char *cell = records_cell(list, row, c);
        char buffer[SPELLING_BYTES];
        const uint32_t name =
            word_table_find(&hints->names, spelling_key(span_of(cell), SPELLING_NAME, buffer));
        if (name == NO_WORD || name == last) {
            continue;
        }
        if (!header_looks_numeric(cell)) {
            return true;
        }
        /* Small numbers in another order are more likely a row of data. */
        numbers += last == NO_WORD || name > last || strlen(cell) >= LONG_NUMBER_BYTES;
        last = name;
    }
    return numbers > 0 && numbers >= hints->numbers;
}

bool header_has_word_above_numbers(const record_list *list, size_t top, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        if (count_numbers_below_word(list, top, c) > 0) {
            return true;
        }
    }
    return false;
}

bool header_has_word_above_prose(const record_list *list, size_t top, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        const char *name = records_cell(list, records_get(list, top), c);
        size_t sentences = 0;
        for (size_t r = top + 1; r < records_sample_size(list); r++) {
            sentences += looks_like_prose(records_cell(list, records_get(list, r), c));
        }
        if (*name && !strchr(name, ' ') && 2 * sentences > records_sample_size(list) - top - 1) {
            return true;
        }
    }
    return false;
}

static bool comes_again(const record_list *list, size_t row, size_t column, size_t first)
{
    const char *cell = records_cell(list, records_get(list, row), column);
    for (size_t r = first; r < records_sample_size(list); r++) {
        if (r != row && strcmp(records_cell(list, records_get(list, r), column), cell) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_word_of_data(const record_list *list, size_t top, size_t column)
{
    const char *cell = records_cell(list, records_get(list, top), column);
    return looks_like_prose(cell) ||
           (!cell_lacks_number(cell) && comes_again(list, top, column, top));
}

bool header_has_data(const record_list *list, size_t top, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        if (header_looks_numeric(records_cell(list, records_get(list, top), c)) ||
            is_word_of_data(list, top, c)) {
            return true;
        }
    }
    return false;
}

static bool is_evident(const record_list *list, size_t top)
{
    const record *row = records_get(list, top);
    const size_t width = records_unpadded_width(list, row, 0);
    size_t rows = 0;
    size_t fuller = 0;
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        rows += records_get(list, r)->filled > 0;
        fuller += records_get(list, r)->filled > row->filled;
    }
    bool is_above_numbers = false;
    for (size_t c = 0; c < width && !is_above_numbers; c++) {
        const size_t numbers = count_numbers_below_word(list, top, c);
        is_above_numbers = numbers > 1 && 2 * numbers > rows;
    }
    return is_above_numbers && 2 * fuller < rows && row->filled == width &&
           !header_has_data(list, top, width);
}

size_t header_find_evident(const record_list *list)
{
    size_t fullest = 1;
    for (size_t r = 0; r < records_sample_size(list) && !list->is_aligned; r++) {
        const size_t filled = records_get(list, r)->filled;
        if (filled > fullest && is_evident(list, r)) {
            return r;
        }
        fullest = size_max(fullest, filled);
    }
    return SIZE_MAX;
}

static bool read_number(const char *cell, double *value)
{
    return cell_read_number(cell, '.', value) || cell_read_number(cell, ',', value);
}

/* The numbers of a row, as names might be. */
typedef struct series {
    size_t count;
    size_t periods; /* Cells such as 2024-01 or 15-64, which are not counted. */
    bool are_years; /* Rising or falling. */
    bool is_even;   /* In equal steps. */
    bool is_rising;
    bool counts_from_zero;
    bool has_fractions;
} series;

static series find_series(const record_list *list, const record *row)
{
    series found = {
        .are_years = true, .is_even = true, .is_rising = true, .counts_from_zero = true};
    double last = 0;
    double step = 0;
    for (size_t c = 0; c < row->count; c++) {
        const char *cell = records_cell(list, row, c);
        double value;
        if (!read_number(cell, &value)) {
            found.periods += header_looks_numeric(cell);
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

/* Whether the cell is a number, and further from those below than they are from each other. */
static bool is_far_from_column(const record_list *list, size_t top, size_t column)
{
    double low = INFINITY;
    double high = -INFINITY;
    double value;
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        if (read_number(records_cell(list, records_get(list, r), column), &value)) {
            low = fmin(low, value);
            high = fmax(high, value);
        }
    }
    return low <= high && read_number(records_cell(list, records_get(list, top), column), &value) &&
           (value > high + (high - low) || value < low - (high - low));
}

/* Rising numbers, such as wavelengths, of which none belongs to its column. */
static bool is_scale(const record_list *list, size_t top, series numbers)
{
    if (!numbers.is_rising || numbers.count < SHORT_SERIES) {
        return false;
    }
    size_t far = 0;
    for (size_t c = 0; c < records_get(list, top)->count; c++) {
        far += is_far_from_column(list, top, c);
    }
    return far == numbers.count;
}

/* A word that stands alone above repeated ones, an empty cell above full ones, or a number above
 * words, above fractions, or far from all those below. */
static bool is_unlike_column(const record_list *list, size_t top, size_t column)
{
    const char *name = records_cell(list, records_get(list, top), column);
    size_t rows = 0;
    size_t gaps = 0;
    size_t numbers = 0;
    size_t fractions = 0;
    double value;
    const bool is_number = read_number(name, &value);
    bool are_repeated = !is_number;
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        const char *cell = records_cell(list, records_get(list, r), column);
        double below;
        rows += records_get(list, r)->filled > 0;
        gaps += records_get(list, r)->filled && cell_lacks_number(cell);
        if (read_number(cell, &below)) {
            numbers++;
            fractions += strpbrk(cell, ".,") != NULL;
        }
        are_repeated = are_repeated && comes_again(list, r, column, top + 1);
    }
    if (!is_number) {
        return cell_lacks_number(name) ? column == 0 && gaps == 0 : are_repeated || numbers == rows;
    }
    return gaps < rows && (numbers == 0 || (!strpbrk(name, ".,") && 4 * fractions > 3 * numbers) ||
                           is_far_from_column(list, top, column));
}

/* Years, column numbers and the like are names if no other row has such numbers. */
static header_verdict judge_numbers(const record_list *list, size_t top)
{
    const record *row = records_get(list, top);
    const series numbers = find_series(list, row);
    const size_t unnamed = !*records_cell(list, row, 0);
    if (numbers.counts_from_zero && numbers.count + unnamed == row->count &&
        header_has_word_above_prose(list, top, row->count)) {
        return HEADER_YES;
    }
    if (!may_be_names(numbers) && !is_scale(list, top, numbers)) {
        return HEADER_NO;
    }
    size_t rows = 0;
    size_t alike = 0;
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        rows += records_get(list, r)->filled > 0;
        const series below = find_series(list, records_get(list, r));
        alike += may_be_names(below) && (below.is_even || !numbers.is_even);
    }
    if (rows < TELLING_ROWS || alike > rows / TELLING_ROWS) {
        return HEADER_NO;
    }
    bool is_unlike = numbers.count >= LONG_SERIES && numbers.is_even;
    for (size_t c = 0; c < row->count; c++) {
        if (!header_looks_numeric(records_cell(list, row, c)) && is_word_of_data(list, top, c)) {
            return HEADER_NO;
        }
        is_unlike = is_unlike || is_unlike_column(list, top, c);
    }
    /* A curve may start at the point 0, 1. */
    if (is_unlike) {
        return numbers.counts_from_zero && row->count == 2 ? HEADER_UNCLEAR : HEADER_YES;
    }
    const bool is_alone = alike == 0 || (numbers.are_years && numbers.is_even);
    return is_alone && numbers.count >= SHORT_SERIES && !numbers.has_fractions ? HEADER_UNCLEAR
                                                                               : HEADER_NO;
}

header_verdict header_judge(const record_list *list, size_t top, const layout_hints *hints)
{
    const record *row = records_get(list, top);
    if (hints->options->header != TABLE_HEADER_INFER) {
        return hints->options->header == TABLE_HEADER_YES ? HEADER_YES : HEADER_NO;
    }
    if (hints_match(hints, list, row) || header_has_word_above_numbers(list, top, row->count) ||
        !header_has_data(list, top, row->count)) {
        return HEADER_YES;
    }
    return hints->options->has_no_numbered_header ? HEADER_NO : judge_numbers(list, top);
}

header_verdict header_guess(const record_list *list, size_t top)
{
    return header_judge(list, top, &(layout_hints){.options = &(table_options){0}});
}
