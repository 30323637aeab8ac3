#include "mlp/io/pack.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "text/cell.h"
#include "text/number.h"

enum {
    DECIMAL_BASE = 10,
    LONGEST_SHORT_BYTES = 19, /* Fewer digits than overflow 64 bits. */
    LONG_FRACTION_BYTES = 17, /* A plain number of this length seldom fits a pattern. */
    RARE_SHARE = 8,   /* If at most one cell in so many needs 64 bits, texts take less memory. */
    TRIAL_TEXTS = 64, /* If a column starts with so many new texts, repeats are not looked for. */
    MOST_BLOCK_CELLS = 1 << 24, /* So that codes can number its texts. */
    FIRST_SLAB_BYTES = 1 << 18,
    SLAB_BYTES = 8 << 20,
};

/* An allocation for several blocks, which the last of them frees. */
typedef struct slab {
    atomic_size_t users;
    size_t used;
    size_t size;
    _Alignas(number_pattern) char bytes[];
} slab;

static void slab_release(slab *shared)
{
    if (shared && atomic_fetch_sub(&shared->users, 1) == 1) {
        free(shared);
    }
}

void block_release(row_block *block)
{
    slab_release(g_steal_pointer(&block->slab));
}

/* Gives the block room for its `bytes`. */
static char *allocate_block(packer *with, bool is_held, row_block *block)
{
    const size_t bytes = size_div_up(block->bytes, sizeof(double)) * sizeof(double);
    if (!with->slab || with->slab->size - with->slab->used < bytes) {
        const size_t usual_bytes = with->slab ? SLAB_BYTES : FIRST_SLAB_BYTES;
        const size_t size = size_max(bytes, is_held ? usual_bytes : 0);
        slab_release(with->slab);
        with->slab = memory_large(sizeof(slab) + size, 1);
        if (!with->slab) {
            return NULL;
        }
        atomic_init(&with->slab->users, 1);
        with->slab->size = size;
    }
    block->slab = with->slab;
    block->slab->users++;
    block->slab->used += bytes;
    return block->slab->bytes + block->slab->used - bytes;
}

static inline const char *read_digits(const char *at, uint64_t *digits)
{
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < DECIMAL_BASE; at++) {
        *digits = *digits * DECIMAL_BASE + digit;
    }
    return at;
}

/* The code of a short decimal, or 0. Each code has one spelling, so 007, +7 and .7 have none. */
static inline uint32_t pack_short(const char *cell)
{
    const bool is_negative = *cell == '-';
    const char *first = cell + is_negative;
    uint64_t digits = 0;
    const char *mark = read_digits(first, &digits);
    const char *end = mark;
    uint32_t form = FORM_WHOLE;
    if (*mark == '.' || *mark == ',') {
        end = read_digits(mark + 1, &digits);
        const size_t decimals = (size_t)(end - mark - 1);
        if (decimals == 0 || decimals > MOST_DECIMALS) {
            return 0;
        }
        form = (*mark == '.' ? FORM_POINT : FORM_COMMA) + (uint32_t)decimals;
    }
    if (*end || mark == first || (mark - first > 1 && *first == '0') ||
        end - first > LONGEST_SHORT_BYTES || digits > CODE_DIGITS) {
        return 0;
    }
    return form << CODE_FORM_SHIFT | (uint32_t)is_negative << CODE_DIGIT_BITS | (uint32_t)digits;
}

/* The decimal mark of a number as programs write it, if a fourth decimal settles that; else 0. */
static inline char read_plain_fraction(text_span cell, double *value)
{
    const char *at = cell.start + (*cell.start == '-');
    while (g_ascii_isdigit(*at)) {
        at++;
    }
    const bool is_plain = (*at == '.' || *at == ',') && g_ascii_isdigit(at[1]) &&
                          g_ascii_isdigit(at[2]) && g_ascii_isdigit(at[3]) &&
                          g_ascii_isdigit(at[4]) && span_length(cell) < CELL_LONGEST_NUMBER &&
                          number_read(cell.start, cell.end, *at, value) == cell.end &&
                          fabs(*value) <= FLT_MAX;
    return (char)(is_plain ? *at : 0);
}

/* The double, or 0. A whole value gets none, since the spellings of whole numbers are counted. */
static inline packed_cell pack_double(text_span cell, column_layout *layout)
{
    double value = 0;
    const char mark = read_plain_fraction(cell, &value);
    if (!mark || is_whole_number(value) || (layout->double_mark && layout->double_mark != mark)) {
        return 0;
    }
    layout->double_mark = mark;
    packed_cell bits;
    memcpy(&bits, &value, sizeof bits);
    return ~bits;
}

/* Leaves `cell` alone if no pattern fits. */
static clml_status pack_pattern(packer *with, text_span text, packed_cell *cell, clml_error *error)
{
    number_pattern pattern = {0};
    uint64_t digits;
    if (!pattern_split(text, &pattern, &digits)) {
        return CLML_OK;
    }
    const text_span key = {pattern.text, pattern.text + span_length(text)};
    uint32_t number = word_table_find(&with->pattern_numbers, key);
    if (number == NO_WORD) {
        const bool is_of_use = with->patterns.count < MOST_PATTERNS && pattern_analyze(&pattern);
        if (is_of_use && !array_add(&with->patterns, &pattern, 1, sizeof pattern)) {
            return FAIL_MEMORY(error, "the rows");
        }
        number = is_of_use ? (uint32_t)with->patterns.count : 0;
        TRY(word_table_add(&with->pattern_numbers, key, number, error));
    }
    *cell = number ? (packed_cell)number << PATTERN_DIGIT_BITS | digits : 0;
    return CLML_OK;
}

/* The rows of one block. */
typedef struct row_source {
    const table *sheet;
    const table_packing *packing;
    size_t first;
    size_t count;
    clml_choice has_bare_cell[BLOCK_ROWS]; /* Found when it is first wanted. */
} row_source;

static bool may_be_listed(const packer *with, const table_packing *packing, packed_cell cell)
{
    double values[] = {NAN, NAN};
    if (packed_is_code(cell)) {
        values[0] = code_value((uint32_t)cell);
    } else if (packed_is_double(cell)) {
        values[0] = packed_double(cell);
    } else {
        const number_pattern *pattern = packed_pattern(cell, with->patterns.items);
        values[0] = pattern_value(pattern, packed_digits(cell), '.');
        values[1] = pattern_value(pattern, packed_digits(cell), ',');
    }
    for (size_t v = 0; v < packing->listed_count; v++) {
        if (packing->listed_values[v] == values[0] || packing->listed_values[v] == values[1]) {
            return true;
        }
    }
    return false;
}

static bool is_marked_as_text(row_source *from, size_t row, size_t column)
{
    if (!table_has_quotes(from->sheet, from->first + row, column)) {
        return false;
    }
    if (from->sheet->is_typed) {
        return true;
    }
    clml_choice *known = &from->has_bare_cell[row];
    if (*known == CLML_CHOICE_DEFAULT) {
        *known =
            table_has_bare_cell(from->sheet, from->first + row) ? CLML_CHOICE_YES : CLML_CHOICE_NO;
    }
    return *known == CLML_CHOICE_YES;
}

/* Gives the text's number in the block. With `may_repeat`, equal texts share one. */
static clml_status add_text(packer *with, text_span text, bool may_repeat, uint32_t *number,
                            clml_error *error)
{
    *number = may_repeat ? word_table_find(&with->text_numbers, text) : NO_WORD;
    if (*number != NO_WORD) {
        return CLML_OK;
    }
    *number = (uint32_t)strings_count(&with->texts);
    TRY(may_repeat ? word_table_add(&with->text_numbers, text, *number, error) : CLML_OK);
    return strings_add_span(&with->texts, text, error);
}

/* Leaves 0 for each cell that is no short decimal, and counts those. */
static size_t pack_short_cells(const row_source *from, size_t column, uint32_t *codes)
{
    const table_row *rows = table_get_row(from->sheet, from->first);
    const size_t *starts = (const size_t *)from->sheet->cells.starts.items + column;
    const char *texts = from->sheet->cells.text.items;
    const size_t count = from->count;
    size_t left = 0;
    for (size_t r = 0; r < count; r++) {
        codes[r] = pack_short(texts + starts[rows[r].first]);
        left += codes[r] == 0;
    }
    return left;
}

/* Packs the numbers that are left in 64 bits, and adds a plane for the upper halves. It does
 * nothing if they are rare. */
static clml_status pack_wide_cells(packer *with, const row_source *from, size_t column,
                                   clml_error *error)
{
    const bool allows_doubles = !from->packing->columns[column].keeps_spelling;
    const uint32_t *codes = (const uint32_t *)with->planes.items + column * from->count;
    column_layout layout = {.high_plane = (uint32_t)(with->planes.count / from->count)};
    packed_cell cells[BLOCK_ROWS];
    size_t wide = 0;
    for (size_t r = 0; r < from->count; r++) {
        const text_span text = table_cell_span(from->sheet, from->first + r, column);
        cells[r] = codes[r];
        if (!cells[r] && allows_doubles && span_length(text) >= LONG_FRACTION_BYTES) {
            cells[r] = pack_double(text, &layout);
        }
        TRY(cells[r] ? CLML_OK : pack_pattern(with, text, &cells[r], error));
        wide += !packed_is_code(cells[r]);
    }
    if (wide <= from->count / RARE_SHARE) {
        return CLML_OK;
    }
    uint32_t *high = array_extend(&with->planes, from->count, sizeof *high);
    if (!high) {
        return FAIL_MEMORY(error, "the rows");
    }
    uint32_t *low = (uint32_t *)with->planes.items + column * from->count;
    for (size_t r = 0; r < from->count; r++) {
        low[r] = (uint32_t)cells[r];
        high[r] = (uint32_t)(cells[r] >> CODE_BITS);
    }
    ((column_layout *)with->layouts.items)[column] = layout;
    return CLML_OK;
}

/* Packs the cells that are left, and the numbers that may be listed as missing. */
static clml_status pack_text_cells(packer *with, row_source *from, size_t column, clml_error *error)
{
    const size_t high_plane = ((const column_layout *)with->layouts.items)[column].high_plane;
    uint32_t *low = (uint32_t *)with->planes.items + column * from->count;
    uint32_t *high = high_plane ? (uint32_t *)with->planes.items + high_plane * from->count : NULL;
    const cell_run cells = {.count = from->count, .low = low, .high = high};
    const bool has_listed = from->packing->listed_count > 0;
    const size_t texts_before = strings_count(&with->texts);
    for (size_t r = 0, done = 0; r < cells.count; r++) {
        const packed_cell cell = cells_get(&cells, r);
        if (cell == 0 || (has_listed && may_be_listed(with, from->packing, cell))) {
            const bool may_repeat =
                done < TRIAL_TEXTS || strings_count(&with->texts) - texts_before < done;
            TRY(add_text(with, table_cell_span(from->sheet, from->first + r, column), may_repeat,
                         &low[r], error));
            low[r] |= is_marked_as_text(from, r, column) ? CODE_QUOTED : 0;
            done++;
            if (high) {
                high[r] = 0;
            }
        }
    }
    return CLML_OK;
}

static clml_status pack_column(packer *with, row_source *from, size_t column, clml_error *error)
{
    const size_t left =
        pack_short_cells(from, column, (uint32_t *)with->planes.items + column * from->count);
    TRY(left > from->count / RARE_SHARE ? pack_wide_cells(with, from, column, error) : CLML_OK);
    return left || from->packing->listed_count ? pack_text_cells(with, from, column, error)
                                               : CLML_OK;
}

static size_t line_of(const row_source *from, size_t row)
{
    return table_width(from->sheet) ? table_get_row(from->sheet, from->first + row)->line : row;
}

static bool are_lines_consecutive(const row_source *from)
{
    bool is_so = true;
    for (size_t r = 1; r < from->count; r++) {
        is_so &= line_of(from, r) == line_of(from, 0) + r;
    }
    return is_so;
}

/* Copies the list to `*at`, and moves that past it. */
static const void *put_array(char **at, const array *list, size_t item_bytes)
{
    char *start = *at;
    *at += list->count * item_bytes;
    return list->count ? memcpy(start, list->items, list->count * item_bytes) : start;
}

/* Copies what the packer has gathered to the block's own memory. */
static bool store_block(packer *with, const row_source *from, row_block *block)
{
    const size_t line_count = are_lines_consecutive(from) ? 0 : from->count;
    const size_t text_count = strings_count(&with->texts);
    block->bytes = with->patterns.count * sizeof(number_pattern) +
                   with->layouts.count * sizeof(column_layout) +
                   (with->planes.count + line_count + text_count) * sizeof(uint32_t) +
                   with->texts.text.count;
    char *at = allocate_block(with, from->packing->is_held, block);
    if (!at) {
        return false;
    }
    block->count = block->plane_size = from->count;
    block->patterns = put_array(&at, &with->patterns, sizeof(number_pattern));
    block->layouts = put_array(&at, &with->layouts, sizeof(column_layout));
    block->planes = put_array(&at, &with->planes, sizeof(uint32_t));
    uint32_t *lines = (void *)at;
    block->first_line = line_of(from, 0);
    block->lines = line_count ? lines : NULL;
    for (size_t r = 0; r < line_count; r++) {
        lines[r] = (uint32_t)(line_of(from, r) - block->first_line);
    }
    uint32_t *text_starts = lines + line_count;
    block->text_starts = text_starts;
    for (size_t t = 0; t < text_count; t++) {
        text_starts[t] = (uint32_t)((const size_t *)with->texts.starts.items)[t];
    }
    at = (char *)(text_starts + text_count);
    block->texts = put_array(&at, &with->texts.text, 1);
    return true;
}

static clml_status pack_block(packer *with, row_source *from, clml_error *error)
{
    const size_t width = table_width(from->sheet);
    with->planes.count = with->layouts.count = with->patterns.count = 0;
    word_table_free(&with->pattern_numbers);
    strings_truncate(&with->texts, 0);
    word_table_free(&with->text_numbers);
    row_block *block = array_append(&with->blocks, 1, sizeof *block);
    if (!block || !array_append(&with->layouts, width, sizeof(column_layout)) ||
        !array_extend(&with->planes, width * from->count, sizeof(uint32_t))) {
        return FAIL_MEMORY(error, "the rows");
    }
    for (size_t c = 0; c < width; c++) {
        TRY(from->packing->columns[c].is_skipped ? CLML_OK : pack_column(with, from, c, error));
    }
    return store_block(with, from, block) ? CLML_OK : FAIL_MEMORY(error, "the rows");
}

clml_status pack_rows(packer *with, const table_packing *packing, const table *sheet, size_t count,
                      clml_error *error)
{
    const size_t most_rows =
        size_min(BLOCK_ROWS, MOST_BLOCK_CELLS / size_max(table_width(sheet), 1));
    for (size_t first = 0; first < count; first += most_rows) {
        row_source from = {sheet, packing, first, size_min(most_rows, count - first), {0}};
        TRY(pack_block(with, &from, error));
    }
    return CLML_OK;
}

void packer_free(packer *with)
{
    for (size_t b = 0; b < with->blocks.count; b++) {
        block_release((row_block *)with->blocks.items + b);
    }
    free(with->blocks.items);
    free(with->planes.items);
    free(with->layouts.items);
    free(with->patterns.items);
    word_table_free(&with->pattern_numbers);
    strings_free(&with->texts);
    word_table_free(&with->text_numbers);
    slab_release(with->slab);
    *with = (packer){0};
}
