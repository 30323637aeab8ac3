/* What each column of a table holds, and which decimal mark its numbers have. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    THREE_DIGITS = 100,
    DECIMAL_BASE = 10,
    MOST_PARTIAL_BYTES = 32 << 20, /* For all threads' profiles together. */
};

static bool is_measure(const char *cell)
{
    const char *unit = cell + strspn(cell, "0123456789+-.,");
    const bool has_number = unit > cell && g_ascii_isdigit(unit[-1]);
    return has_number && !strpbrk(unit + (*unit == ' '), " 0123456789");
}

/* How a cell reads with each decimal mark. */
typedef struct number_cell {
    double value; /* With a point, or else with a comma. */
    double with_comma;
    char mark; /* Its first point or comma, or 0. */
    bool fits_point;
    bool fits_comma; /* Never without a mark. */
    bool ends_in_zero;
} number_cell;

static inline void merge_range(number_range *range, number_range other)
{
    range->whole += other.whole;
    range->low = other.low < range->low ? other.low : range->low;
    range->high = other.high > range->high ? other.high : range->high;
}

static inline number_range range_of(double value, size_t count)
{
    return (number_range){is_whole_number(value) ? count : 0, value, value};
}

static inline void add_number(column_profile *profile, number_cell cell, size_t count)
{
    merge_range(&profile->values, range_of(cell.value, count));
    merge_range(&profile->with_comma, range_of(cell.with_comma, count));
    profile->filled += count;
    profile->numbers += count;
    profile->point_votes += cell.mark && !cell.fits_comma ? count : 0;
    profile->comma_votes += cell.fits_point ? 0 : count;
    if (!cell.mark) {
        profile->largest_bare = MAX(profile->largest_bare, fabs(cell.value));
    } else if (cell.fits_point && cell.fits_comma) {
        profile->has_comma_group |= cell.mark == ',';
        profile->has_group |= cell.mark == '.';
        profile->has_padded_group |= cell.mark == '.' && cell.ends_in_zero;
    }
}

static number_cell read_grouped(uint32_t code)
{
    const bool has_point = code_mark(code) == '.';
    return (number_cell){.value = has_point ? code_value(code) : code_grouped_value(code),
                         .with_comma = has_point ? code_grouped_value(code) : code_value(code),
                         .mark = code_mark(code),
                         .fits_point = true,
                         .fits_comma = true,
                         .ends_in_zero = (code & CODE_DIGITS) % DECIMAL_BASE == 0};
}

static inline number_cell read_pattern(const number_pattern *pattern, uint64_t digits)
{
    const bool fits_point = !isnan(pattern->with_point.factor);
    const bool fits_comma = pattern->mark && !isnan(pattern->with_comma.factor);
    const double value = pattern_value(pattern, digits, fits_point ? '.' : ',');
    return (number_cell){.value = value,
                         .with_comma =
                             fits_point && fits_comma ? pattern_value(pattern, digits, ',') : value,
                         .mark = pattern->mark,
                         .fits_point = fits_point,
                         .fits_comma = fits_comma,
                         .ends_in_zero = digits % DECIMAL_BASE == 0};
}

/* The packed numbers. Nearly all have one value whatever the mark, and share one range here.
 * Returns whether there are texts as well. */
static bool add_packed_numbers(column_profile *profile, cell_run cells)
{
    number_range range = {0, INFINITY, -INFINITY};
    size_t bare = 0;
    size_t points = 0;
    size_t commas = 0;
    double largest_bare = profile->largest_bare;
    bool has_texts = false;
    for (size_t r = 0; r < cells.count; r++) {
        const packed_cell cell = cells_get(&cells, r);
        const uint32_t code = (uint32_t)cell;
        if (packed_is_double(cell)) {
            merge_range(&range, (number_range){0, packed_double(cell), packed_double(cell)});
            points += cells.double_mark == '.';
            commas += cells.double_mark == ',';
        } else if (!packed_is_code(cell)) {
            add_number(
                profile,
                read_pattern(packed_pattern(cell, cells.block->patterns), packed_digits(cell)), 1);
        } else if (packed_is_text(cell)) {
            has_texts = true;
        } else if (code_may_be_grouped(code)) {
            add_number(profile, read_grouped(code), 1);
        } else {
            const double value = code_value(code);
            merge_range(&range, (number_range){(double)(int32_t)value == value, value, value});
            if (code_form(code) == FORM_WHOLE) {
                bare++;
                largest_bare = MAX(largest_bare, fabs(value));
            } else {
                points += code_form(code) <= FORM_COMMA;
                commas += code_form(code) > FORM_COMMA;
            }
        }
    }
    merge_range(&profile->values, range);
    merge_range(&profile->with_comma, range);
    profile->filled += bare + points + commas;
    profile->numbers += bare + points + commas;
    profile->point_votes += points;
    profile->comma_votes += commas;
    profile->largest_bare = largest_bare;
    profile->has_doubles |= cells.double_mark != 0;
    return has_texts;
}

static bool read_number_text(const char *text, number_cell *cell)
{
    const char *mark = strpbrk(text, ".,");
    *cell = (number_cell){.mark = (char)(mark ? *mark : 0),
                          .ends_in_zero = mark && mark[strspn(mark + 1, "0123456789")] == '0'};
    cell->fits_point = cell_read_number(text, '.', &cell->value);
    cell->fits_comma = mark && cell_read_number(text, ',', &cell->with_comma);
    cell->value = cell->fits_point ? cell->value : cell->with_comma;
    cell->with_comma = cell->fits_comma ? cell->with_comma : cell->value;
    return cell->fits_point || cell->fits_comma;
}

static void add_filled_text(column_profile *profile, const char *text, size_t count)
{
    number_cell number;
    if (read_number_text(text, &number)) {
        add_number(profile, number, count);
        return;
    }
    const cell_date date = cell_find_date(text);
    profile->filled += count;
    profile->dates += date != CELL_NO_DATE ? count : 0;
    profile->sure_dates += date == CELL_DATE ? count : 0;
    profile->measures += is_measure(text) ? count : 0;
    profile->words += span_count_fields(span_of(text)) * count;
}

static bool is_quoted_word(const reader *in, const cell_view *cell)
{
    return !in->set->encoding.has_first_rules && cell->is_quoted &&
           span_length(span_trim(span_of(cell->text))) > 0;
}

bool profile_is_missing(const reader *in, size_t column, const cell_view *cell)
{
    return mlp_is_missing(&in->set->encoding, cell->text) &&
           !(in->profiles[column].has_quoted_missing && is_quoted_word(in, cell));
}

static void add_texts(const reader *in, column_profile *profile, const cell_run *cells)
{
    cell_groups groups;
    cells_group_texts(cells, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, cells, groups.first_row[g], &cell);
        if (!cell_lacks_number(cell.text)) {
            add_filled_text(profile, cell.text, groups.size[g]);
        } else if (!mlp_is_missing(&in->set->encoding, cell.text)) {
            profile->maybe_missing += groups.size[g];
        } else if (is_quoted_word(in, &cell)) {
            profile->maybe_missing += groups.size[g];
            profile->has_quoted_missing = true;
        }
    }
}

static clml_status profile_block(reader *in, const row_block *block, size_t thread, void *user,
                                 clml_error *error)
{
    (void)user;
    (void)error;
    const size_t width = table_width(&in->sheet);
    for (size_t c = 0; c < width; c++) {
        column_profile *profile = &in->profiles[thread * width + c];
        const cell_run cells = block_column(block, c);
        if (add_packed_numbers(profile, cells)) {
            add_texts(in, profile, &cells);
        }
    }
    return CLML_OK;
}

static void merge_profile(column_profile *profile, const column_profile *part)
{
    profile->filled += part->filled;
    profile->numbers += part->numbers;
    merge_range(&profile->values, part->values);
    merge_range(&profile->with_comma, part->with_comma);
    profile->dates += part->dates;
    profile->sure_dates += part->sure_dates;
    profile->measures += part->measures;
    profile->words += part->words;
    profile->maybe_missing += part->maybe_missing;
    profile->largest_bare = MAX(profile->largest_bare, part->largest_bare);
    profile->has_doubles |= part->has_doubles;
    profile->has_group |= part->has_group;
    profile->has_padded_group |= part->has_padded_group;
    profile->has_comma_group |= part->has_comma_group;
    profile->has_quoted_missing |= part->has_quoted_missing;
    profile->point_votes += part->point_votes;
    profile->comma_votes += part->comma_votes;
}

/* Each thread has profiles of its own, and those of thread 0 take in the others. They hold counts
 * and extremes only, so it does not matter which thread had which rows. */
static clml_status profile_cells(reader *in)
{
    const size_t width = table_width(&in->sheet);
    const size_t affordable = MOST_PARTIAL_BYTES / size_max(width * sizeof *in->profiles, 1);
    const size_t threads = size_max(size_min(rows_threads(in), affordable), 1);
    in->profiles = arena_alloc(&in->memory, threads * width, sizeof *in->profiles);
    TRY(arena_check(&in->memory, "the columns", in->error));
    for (size_t p = 0; p < threads * width; p++) {
        in->profiles[p].values = in->profiles[p].with_comma =
            (number_range){0, INFINITY, -INFINITY};
    }
    TRY(rows_visit_blocks(in, threads, profile_block, NULL));
    for (size_t thread = 1; thread < threads; thread++) {
        for (size_t column = 0; column < width; column++) {
            merge_profile(&in->profiles[column], &in->profiles[thread * width + column]);
        }
    }
    return CLML_OK;
}

/* A column of numbers stays numeric despite stray words, unless it holds many different codes. */
bool profile_is_numeric(const column_profile *profile)
{
    const size_t others = profile->filled - profile->numbers;
    const bool has_codes = others > FEW_VALUES && 2 * profile->distinct > profile->filled &&
                           profile->values.whole == profile->numbers &&
                           !is_nearly_all((double)profile->numbers, (double)profile->filled);
    return (profile->numbers > others || (profile->numbers && others == 1)) && !has_codes &&
           !profile->is_text;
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
        if (reader_column_type(in, c) != TYPE_OPEN && !type_is_text(reader_column_type(in, c))) {
            profile->mark = '.';
        }
        in->set->info.has_decimal_comma |= profile->mark == ',' && profile_is_numeric(profile);
        profile->values = profile->mark == ',' ? profile->with_comma : profile->values;
        in->has_ambiguous_points |=
            !profile->mark && suggests_thousands(profile) && !in->set->encoding.has_first_rules;
    }
    /* Semicolons are the sign of a locale in which a point may separate thousands. */
    in->has_ambiguous_points |= in->sheet.delimiter == ';';
}

/* One blank, stray word or currency sign makes pandas keep a column of numbers as text, which would
 * become categories, or be lost as an identifier. Bare digits were made text on purpose. */
static bool may_be_unparsed(const column_profile *profile)
{
    return profile->distinct > FEW_VALUES &&
           (profile->values.whole != profile->filled || profile->has_comma_group ||
            profile->has_quoted_missing);
}

clml_status profile_sheet(reader *in)
{
    TRY(profile_cells(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_profile *profile = &in->profiles[c];
        profile->filled += profile->numbers || profile->dates ? 0 : profile->maybe_missing;
        profile->is_text = type_is_text(reader_column_type(in, c));
    }
    settle_marks(in);
    TRY(profile_count_distinct(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        column_profile *profile = &in->profiles[c];
        profile->is_text &= reader_column_type(in, c) != TYPE_TEXT || !may_be_unparsed(profile);
        profile->has_quoted_missing &= !profile_is_numeric(profile);
    }
    settle_marks(in);
    return CLML_OK;
}
